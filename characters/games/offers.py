"""A player's entry is private until they offer it and the game master accepts."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from characters.models import LISTS, Entry, Game, User
from characters.models.entry import touch_catalogue
from characters.operations.entries import address_of
from characters.operations.notices import tell
from characters.operations.offers import (
    DECLINE,
    OFFER,
    accept_entry,
    offer_address,
    private_needs,
    take_notices_down,
    version_of,
)
from characters.storage.record import locked, record_event
from characters.web.visitors import author
from rules.names import some_of


def _locked(listed_in: str, pk: int, whose: Q) -> Entry:
    """Checks again under the lock, since it may have changed hands meanwhile."""
    if listed_in not in LISTS:
        raise Http404
    entries = LISTS[listed_in].objects.filter(whose, pk=pk, game__starter=False)
    locked(entries.model, get_object_or_404(entries).pk)
    return get_object_or_404(entries.select_related("game", "owner"))


def _to_answer(request: HttpRequest, listed_in: str, pk: int) -> Entry:
    """A private entry that was never offered does not exist for its game master."""
    entry = _locked(listed_in, pk, Q(game__in=Game.objects.run_by(request.user)))
    known = entry.offered or entry.owner_id in (None, request.user.pk)
    if not (known or entry.changes.filter(press=OFFER).exists()):
        raise Http404
    return entry


def _too_late(request: HttpRequest, entry: Entry) -> HttpResponse:
    words = "That is no longer on offer." if entry.owner_id else f"{entry} is in the game already."
    messages.info(request, words)
    return redirect(entry.game)


def _mark(entry: Entry, offered: bool, user: User, words: str, press: str = "") -> None:
    type(entry).objects.filter(pk=entry.pk).update(offered=offered)
    record_event(entry, user, words, press)
    touch_catalogue(entry.game, entry.owner)
    take_notices_down(entry.game, [entry])


@require_POST
@transaction.atomic
def offer(request: HttpRequest, listed_in: str, pk: int, offered: bool) -> HttpResponse:
    entry, user = _locked(listed_in, pk, Q(owner_id=request.user.pk or 0)), author(request)
    if offered and not entry.offered:
        _mark(entry, True, user, "Offered to the game master", OFFER)
        words = f"{user} offers the {entry.noun} {entry} to {entry.game}."
        for master in entry.game.game_masters():
            tell(master, user, words, offer_address(entry), "Look it over")
    elif entry.offered and not offered:
        _mark(entry, False, user, "Offer withdrawn")
    return redirect(entry)


@require_POST
@transaction.atomic
def decline(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    entry, master = _to_answer(request, listed_in, pk), author(request)
    if not entry.offered:
        return _too_late(request, entry)
    _mark(entry, False, master, "Declined by the game master", DECLINE)
    words = f"{master} declined {entry}. It stays private, and you can offer it again."
    tell(entry.owner, master, words, entry.get_absolute_url(), f"Open {entry}")
    messages.success(request, f"{entry} stays private to its player, who can offer it again.")
    return redirect(entry.game)


@require_POST
@transaction.atomic
def accept(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    entry, master = _to_answer(request, listed_in, pk), author(request)
    owner, needs = entry.owner, private_needs(entry)
    if entry.retired or not (entry.offered or owner == master):
        return _too_late(request, entry)
    if owner != master and request.POST.get("seen") != version_of([entry, *needs]):
        words = f"{owner} has changed {entry} since you looked, so it is not accepted yet."
        messages.error(request, words)
        return redirect(offer_address(entry))
    accept_entry(entry, needs, master)
    take_notices_down(entry.game, [entry, *needs])
    if owner:
        words = f"{master} accepted {entry} into {entry.game}, for everyone to choose."
        tell(owner, master, words, address_of(entry, owner), f"Open {entry}")
    along = f", and with it {some_of([each.name for each in needs])}" if needs else ""
    messages.success(request, f"{entry} is now in the game{along}.")
    return redirect(entry.game)
