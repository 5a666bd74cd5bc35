"""The admin's search box, which matches as the app's do."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpRequest

from characters.web.lists import query_in
from characters.web.search import matching


class Searching:
    def words_of(self, request: HttpRequest, things: QuerySet[Any]) -> dict[int, str]:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (query := query_in(search_term)):
            return queryset, False
        ids = matching(query, self.words_of(request, queryset))
        # Written out, since there may be more than the parameters that SQLite takes.
        listed = RawSQL(", ".join(f"{pk:d}" for pk in [0, *ids]), ())
        return queryset.filter(pk__in=listed), False
