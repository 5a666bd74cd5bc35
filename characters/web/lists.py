"""Lists that search as you type."""

from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from characters.models import Tracked
from characters.web.search import matching
from characters.web.searchable import words_of
from rules.kinds import Text
from rules.names import NAME_LENGTH

T = TypeVar("T", bound=Tracked)
PAGE_SIZE = 24


def search_text(request: HttpRequest) -> str:
    return str(Text("Search").read(request.GET.get("q", "")[:NAME_LENGTH]))


def found(request: HttpRequest, things: QuerySet[T], size: int = PAGE_SIZE) -> Page[Any]:
    """One page of the things that match the search: the best first, otherwise in their order."""
    number = request.GET.get("page")
    if not (query := search_text(request)):
        return Paginator(things, size).get_page(number)
    ids = matching(query, words_of(things, request.user))
    page: Page[Any] = Paginator(ids, size).get_page(number)
    fetched = things.in_bulk(page.object_list)
    page.object_list = [fetched[pk] for pk in page.object_list if pk in fetched]
    return page


def render_list(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for a search only its `results` partial."""
    searching = request.htmx  # type: ignore[attr-defined]
    response = render(request, f"{template}#results" if searching else template, context)
    patch_vary_headers(response, ["HX-Request"])
    return response
