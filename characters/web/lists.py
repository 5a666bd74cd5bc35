"""Lists that search as you type."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from characters.models import Anyone, Tracked
from characters.web.search import matching
from characters.web.searchable import words_of
from rules.kinds import Text
from rules.names import NAME_LENGTH

T = TypeVar("T", bound=Tracked)
PAGE_SIZE = 24
FEW = 6  # so many are taken in at a glance, and need no search box


def query_in(typed: str) -> str:
    return str(Text("Search").read(typed[:NAME_LENGTH]))


def search_text(request: HttpRequest) -> str:
    return query_in(request.GET.get("q", ""))


def ranked(query: str, things: QuerySet[T], user: Anyone) -> list[int]:
    """The ids of the things that match: the best first, otherwise in their order."""
    return matching(query, words_of(things, user))


def fetched(things: QuerySet[T], ids: Iterable[int]) -> list[T]:
    """In the order of the ids, less any that has just gone."""
    by_id = things.order_by().in_bulk(ids := list(ids))
    return [by_id[pk] for pk in ids if pk in by_id]


def page_of(
    things: QuerySet[T], ids: list[int] | QuerySet[T, int], number: str | None, size: int
) -> Page[Any]:
    page: Page[Any] = Paginator(ids, size).get_page(number)
    page.object_list = fetched(things, page.object_list)
    return page


def searched(
    things: QuerySet[T], query: str, user: Anyone, number: str | None, size: int = PAGE_SIZE
) -> Page[Any]:
    if not query:
        return page_of(things, things.values_list("pk", flat=True), number, size)
    return page_of(things, ranked(query, things, user), number, size)


def found(request: HttpRequest, things: QuerySet[T], size: int = PAGE_SIZE) -> Page[Any]:
    """The page of matches that a request asks for."""
    return searched(things, search_text(request), request.user, request.GET.get("page"), size)


def render_list(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for a search only its `results` partial."""
    searching = request.htmx  # type: ignore[attr-defined]
    response = render(request, f"{template}#results" if searching else template, context)
    patch_vary_headers(response, ["HX-Request"])
    return response
