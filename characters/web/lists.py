"""Lists that search as you type."""

from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from characters.models import Tracked
from rules.kinds import Text
from rules.names import NAME_LENGTH, name_key

T = TypeVar("T", bound=Tracked)
PAGE_SIZE = 24


def search_text(request: HttpRequest) -> str:
    return str(Text("Search").read(request.GET.get("q", "")[:NAME_LENGTH]))


def found(request: HttpRequest, things: QuerySet[T], size: int = PAGE_SIZE) -> Page[Any]:
    """One page of the things whose names hold every word searched for."""
    for word in name_key(search_text(request)).split():
        things = things.filter(key__contains=word)
    return Paginator(things, size).get_page(request.GET.get("page"))


def render_list(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The page, or for a search only its `results` partial."""
    searching = request.htmx  # type: ignore[attr-defined]
    response = render(request, f"{template}#results" if searching else template, context)
    patch_vary_headers(response, ["HX-Request"])
    return response
