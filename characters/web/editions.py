"""What is behind a setting's link. Whoever has it may read, and nobody can guess it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from characters.models import Edition, Publication
from characters.operations.publishing import latest
from characters.storage.editions import unpacked
from characters.web.access import unlisted
from rules.character import Character

T = TypeVar("T")
View = Callable[..., HttpResponse]
LATEST = -1  # for an address without a number
EDITION = "settings/<slug:identity>/<int:number>"  # how the address of each of its pages starts
TEMPLATE = f"{EDITION}/templates/<int:place>"
READY_MADE = f"{EDITION}/ready-mades/<int:place>"


def by_link(view: View) -> View:
    """Gives the view the `Edition` that its address names: without a number, the latest.

    Nothing may be kept by the browser, so that withdrawing a setting ends every address at once.
    """

    @wraps(view)
    @never_cache
    def found(
        request: HttpRequest, identity: str, number: int = LATEST, **more: Any
    ) -> HttpResponse:
        publication = get_object_or_404(Publication.objects.in_print(), identity=identity)
        try:
            newest = latest(publication)
        except Edition.DoesNotExist:
            raise Http404 from None
        if number in (LATEST, newest.number):
            return unlisted(view(request, newest, **more))
        if edition := publication.editions.filter(number=number).first():
            return unlisted(view(request, edition, **more))
        if not 0 < number < newest.number:
            raise Http404
        messages.info(request, f"Edition {number} is no longer kept. This is the latest.")
        return unlisted(redirect(publication))

    return found


def ready_mades(edition: Edition) -> tuple[Character, ...]:
    """A sample's characters belong to its secret chapters, and are for its game master alone."""
    return () if edition.publication.sample else unpacked(edition).characters


def at(place: int, things: Sequence[T]) -> T:
    """An edition never changes, so an address can name a thing by its place, counted from 1."""
    if not 1 <= place <= len(things):
        raise Http404
    return things[place - 1]
