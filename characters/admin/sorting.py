"""Lists that sort by figures which the database cannot: fractions, prices and counts of uses."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.contrib.admin.views.main import ORDER_VAR, ChangeList
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest

from rules.kinds import Amount
from rules.numbers import Number

MOST_WORKED_OUT = 20_000  # rows, for a figure that is not stored
Figures = Callable[[QuerySet[Any]], Mapping[int, Number | None]]  # by the id of each row


class FigureList(ChangeList):
    """Sorts by one column at a time. Its admin's `figures` work out those that are not stored."""

    model_admin: Any

    def get_ordering_field_columns(self) -> dict[int, Any]:
        for index, direction in super().get_ordering_field_columns().items():
            if index < len(self.list_display):
                return {index: direction}
        return {}

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        """Rows that tie are in the order of their names."""
        self.figure, self.descending = "", False
        by_name = list(self.model_admin.ordering)
        if ORDER_VAR not in self.params:
            return by_name
        for index, direction in self.get_ordering_field_columns().items():
            name, self.descending = str(self.list_display[index]), direction == "desc"
            if name in self.model_admin.figures or name in self._amounts():
                self.figure = name
            elif field := self.get_ordering_field(name):
                return [f"-{field}" if self.descending else field, *by_name]
        return by_name

    def _amounts(self) -> set[str]:
        """The stored figures. Even of whole numbers, each database puts the empty elsewhere."""
        return {
            name
            for name, kind in self.model_admin.model.kinds().items()
            if isinstance(kind, Amount)
        }

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not self.figure:
            return
        work_out: Figures | None = self.model_admin.figures.get(self.figure)
        if work_out and self.result_count > MOST_WORKED_OUT:
            words = f"That sorts at most {MOST_WORKED_OUT:,} rows. Choose a game, or search, first."
            messages.warning(request, words)
            return
        ids = self._sorted(work_out)
        if self.multi_page and not (self.show_all and self.can_show_all):
            page = self.paginator.page(self.page_num)
            ids = ids[page.start_index() - 1 : page.end_index()]
        places = Case(*(When(pk=pk, then=place) for place, pk in enumerate(ids)), default=0)
        self.result_list = self.root_queryset.filter(pk__in=ids).order_by(places)

    def _sorted(self, work_out: Figures | None) -> list[int]:
        """Those that have no value come last, whichever way."""
        rows = self.queryset
        values: Any = work_out(rows) if work_out else dict(rows.values_list("pk", self.figure))
        ids = list(rows.values_list("pk", flat=True))
        valued = (pk for pk in ids if values.get(pk) is not None)
        blank = [pk for pk in ids if values.get(pk) is None]
        return sorted(valued, key=values.__getitem__, reverse=self.descending) + blank
