"""A list as rows, searched, filtered and sorted as its address says."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest

from characters.web import lists
from characters.web.search import matching
from characters.web.searchable import words_of
from rules.folding import alphabetical
from rules.names import name_key

R = TypeVar("R")
ROWS_SHOWN = 50
MOST_OPTIONS = 200


class Column(NamedTuple):
    """`by` sorts it: the name of a stored text, or a function of a row that may give None."""

    key: str
    label: str
    by: str | Callable[[Any], Any] | None = None
    number: bool = False

    @property
    def orders(self) -> dict[str, str]:
        """Its values of `sort` in words, the likelier first."""
        key, label = self.key, self.label
        if self.number:
            return {f"-{key}": f"{label}, most first", key: f"{label}, least first"}
        return {key: f"{label}, A to Z", f"-{key}": f"{label}, Z to A"} if self.by else {}


class Heading(NamedTuple):
    column: Column
    direction: str  # for `aria-sort`
    press: str  # the order that pressing it gives


NAME = Column("name", "Name", "name")


class Filter:
    """`rows` say what falls under what: (an id or several, a value for the address, in words)."""

    def __init__(
        self, key: str, label: str, rows: Iterable[tuple[int | list[int], Any, str]]
    ) -> None:
        self.key, self.label = key, label
        ids, words = defaultdict[Any, set[int]](set), {}
        for pk, value, text in rows:
            ids[value].update(pk if isinstance(pk, list) else [pk])
            words[value] = text
        self.ids = {str(value): each for value, each in ids.items()}
        self.words = {str(value): text for value, text in words.items()}

    def options(self, chosen: str) -> list[tuple[str, str]]:
        common = sorted(self.ids, key=lambda value: (value != chosen, -len(self.ids[value])))
        pairs = [(value, self.words[value]) for value in common[:MOST_OPTIONS]]
        return sorted(pairs, key=lambda pair: alphabetical(pair[1]))


@dataclass
class ListTable(Generic[R]):
    """`rows_of` works out the rows of some things. Sorting by such a figure needs every row, so
    it is done only for `most_compared` of them, and by `compared_of` if that is quicker."""

    request: HttpRequest
    things: QuerySet[Any]
    rows_of: Callable[[Sequence[Any]], list[R]]
    columns: Sequence[Column]
    filters: Sequence[Filter]
    most_compared: int = 500
    usual_order: str = "Sort by…"
    compared_of: Callable[[Sequence[Any]], list[R]] | None = None

    @cached_property
    def every(self) -> list[int]:
        return list(self.things.values_list("pk", flat=True))

    @cached_property
    def words(self) -> dict[int, str]:
        """What each is found by, in the order of `every`."""
        words = words_of(self.things.order_by(), self.request.user)
        return {pk: words[pk] for pk in self.every if pk in words}

    @cached_property
    def chosen(self) -> dict[str, str]:
        """A choice that nothing falls under, as in an old bookmark, is dropped."""
        asked = ((each, name_key(self.request.GET.get(each.key, ""))) for each in self.filters)
        return {each.key: value for each, value in asked if value in each.ids}

    @property
    def narrowed(self) -> bool:
        return bool(self.chosen or lists.search_text(self.request))

    @property
    def menus(self) -> list[tuple[Filter, str, list[tuple[str, str]]]]:
        """The filters that would leave something out, each with its choice and its options."""
        return [
            (each, chosen, each.options(chosen))
            for each in self.filters
            if (chosen := self.chosen.get(each.key, ""))
            or any(len(ids) < len(self.every) for ids in each.ids.values())
        ]

    @cached_property
    def ids(self) -> list[int]:
        searched = lists.search_text(self.request)
        ids = matching(searched, self.words) if searched else self.every
        for each in self.filters:
            if each.key in self.chosen:
                kept = each.ids[self.chosen[each.key]]
                ids = [pk for pk in ids if pk in kept]
        return ids

    @cached_property
    def keys(self) -> set[str]:
        return {each.key for each in self.columns}

    @cached_property
    def orders(self) -> dict[str, str]:
        return {order: words for each in self.columns for order, words in each.orders.items()}

    @property
    def order(self) -> str:
        return asked if (asked := self.request.GET.get("sort", "")) in self.orders else ""

    @cached_property
    def sorted_by(self) -> Column | None:
        return next((each for each in self.columns if self.order in each.orders), None)

    @property
    def too_long(self) -> bool:
        """To sort as was asked."""
        by = self.sorted_by and self.sorted_by.by
        return callable(by) and len(self.ids) > self.most_compared

    @property
    def headings(self) -> list[Heading]:
        direction = "descending" if self.order.startswith("-") else "ascending"
        return [
            Heading(
                each,
                direction if each == self.sorted_by and not self.too_long else "",
                next((order for order in each.orders if order != self.order), ""),
            )
            for each in self.columns
        ]

    def _values(self, by: str | Callable[[R], Any]) -> dict[int, Any]:
        if isinstance(by, str):
            return {pk: alphabetical(text) for pk, text in self.things.values_list("pk", by)}
        things = lists.fetched(self.things, self.ids)
        rows = (self.compared_of or self.rows_of)(things)
        return {each.pk: by(row) for each, row in zip(things, rows, strict=True)}

    @cached_property
    def page(self) -> Page[Any]:
        ids = self.ids
        if self.sorted_by and self.sorted_by.by and not self.too_long:
            values = self._values(self.sorted_by.by)
            blank = [pk for pk in ids if values.get(pk) is None]
            valued = (pk for pk in ids if values.get(pk) is not None)
            ids = sorted(valued, key=values.__getitem__, reverse=self.order[0] == "-") + blank
        return lists.page_of(self.things, ids, self.request.GET.get("page"), ROWS_SHOWN)

    @cached_property
    def rows(self) -> list[R]:
        return self.rows_of(list(self.page))
