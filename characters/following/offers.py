"""“3 changes in edition 4”: what a game's master is told of the editions that it has not taken."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.models import Edition, Following, Game, Publication
from characters.operations import updates
from characters.operations.publishing import latest, latest_if_made
from characters.storage.cache import StampedCache
from characters.storage.editions import unpacked
from characters.storage.keyed import stamp_of_follower
from characters.web import access
from characters.web.forms import whole_number
from characters.web.heavy import heavy
from rules.spelling import Refused


class Count(NamedTuple):
    changes: int = 0
    refused: bool = False  # Its preview says why.


class Offer(NamedTuple):
    following: Following
    edition: Edition | None = None
    counted: Count | None = None  # None if it is yet to be worked out

    @property
    def is_empty(self) -> bool:
        return self.counted == Count()


_COUNTS: StampedCache[Count] = StampedCache(lambda count: 0)


def sources_of(followings: Iterable[Following]) -> dict[str, Publication]:
    """By identity, those of these settings that are published on this site."""
    found = Publication.objects.in_print().select_related("game")
    return found.in_bulk([each.identity for each in followings], field_name="identity")


def offers_to(game: Game) -> list[Offer]:
    """For the game's own page, which does not repeat what has been put off."""
    followings = [] if game.archived else list(game.followings.defer("links"))
    sources = sources_of(followings)
    offers = (
        known_offer(game, each, sources[each.identity], after=each.put_off)
        for each in followings
        if each.identity in sources
    )
    return [each for each in offers if not each.is_empty]


def known_offer(game: Game, following: Following, source: Publication, after: int = 0) -> Offer:
    """It compares nothing and makes no edition, so no page waits for it."""
    edition = latest_if_made(source)
    return _offer_of(game, following, edition, after) if edition else Offer(following)


def _offer_of(game: Game, following: Following, edition: Edition, after: int) -> Offer:
    if edition.number <= max(following.number, after):
        return Offer(following, edition, Count())
    return Offer(following, edition, _COUNTS.get(following.pk, _stamp(game, edition)))


def _stamp(game: Game, edition: Edition) -> str:
    return f"{stamp_of_follower(game)} {edition.digest}"


def _counted(game: Game, following: Following, edition: Edition) -> Count:
    stamp = _stamp(game, edition)
    try:
        count = Count(len(updates.plan(game, unpacked(edition)).update.lines))
    except Refused:
        count = Count(refused=True)
    return _COUNTS.put(following.pk, stamp, count)


@require_safe
@heavy
def offer(request: HttpRequest, pk: int, following: int) -> HttpResponse:
    """Fills the room that a page has kept for it."""
    game = access.run_game(request, pk)
    followed = get_object_or_404(game.followings.defer("links"), pk=following)
    in_list = "list" in request.GET
    found = Offer(followed, counted=Count())
    if source := sources_of([followed]).get(followed.identity):
        edition = latest(source)
        found = _offer_of(game, followed, edition, 0 if in_list else followed.put_off)
        if found.counted is None:
            found = Offer(followed, edition, _counted(game, followed, edition))
    context = {"game": game, "offer": found, "in_list": in_list}
    return render(request, "following/offer.html", context)


@require_POST
def put_off(request: HttpRequest, pk: int, following: int) -> HttpResponse:
    """It names the edition that was offered, so a late press does not hide a newer one."""
    game = access.run_game(request, pk)
    number = whole_number(request.POST.get("edition"))
    there = Publication.objects.in_print().filter(editions__number__gte=number).values("identity")
    offered = game.followings.filter(pk=following, identity__in=there, number__lt=number)
    if offered.filter(put_off__lt=number).update(put_off=number):
        messages.info(request, f"Edition {number} will wait under World, Setting.")
    return redirect(game)
