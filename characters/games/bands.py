"""A band: several game master's characters of one kind, made in one form."""

import secrets
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters.games.band_form import MOST_MEMBERS, BandForm
from characters.models import Character, Game, User
from characters.operations.bands import add_band, trash_band
from characters.panels.cards import Card, character_cards
from characters.storage.catalogue import catalogue_of
from characters.web import access
from characters.web.forms import whole_number
from characters.web.heavy import heavy_when_posted
from characters.web.visitors import author, creator
from rules.attacks import Attack, in_slot
from rules.numbers import count, show
from rules.spelling import Refused

ASKED = ("template", "occupation", "aim", "budget", "size", "name")


class BandMember(NamedTuple):
    """What tells one of a band from the rest."""

    card: Card

    @property
    def attack(self) -> Attack | None:
        attacks = self.card.shown.sheet.attacks
        hardest = max(attacks, key=lambda each: each.damage.number, default=None)
        return in_slot(attacks, "primary") or hardest

    @property
    def numbers(self) -> list[tuple[str, str]]:
        sheet = self.card.shown.sheet
        values = {"Health": sheet.health, "Actions": sheet.actions, "Defense": sheet.melee_defense}
        if attack := self.attack:
            values |= {"Attack": attack.attack, "Damage": attack.damage}
        return [(label, show(value.number)) for label, value in values.items()]

    @property
    def arms(self) -> list[str]:
        held = (each.title for each in self.card.shown.sheet.holdings)
        return [*dict.fromkeys([*([self.attack.name] if self.attack else []), *held])]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@heavy_when_posted
def band(request: HttpRequest, pk: int) -> HttpResponse:
    game = _game_taking_bands(request, pk)
    if request.method != "POST" and (made := _members(request, game, request.GET)):
        members = [*map(BandMember, character_cards(made))]
        context = {"game": game, "members": members, "again": urlencode(_asked(request.GET))}
        return render(request, "games/band_made.html", context)
    catalogue = catalogue_of(game, request.user if isinstance(request.user, User) else None)
    data = request.POST if request.method == "POST" else None
    form = BandForm(catalogue, data, _asked(request.GET))
    if suggested := form.band(seed=secrets.randbits(32)):
        try:
            added = add_band(game, suggested.members, form.recruit().name, creator(request))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            for note in suggested.notes[:3]:
                messages.info(request, note)
            return _back(request.POST, game, [each.pk for each in added])
    # On a phone, the field at fault may be below the first screen.
    if at_fault := next((field for field in form if field.errors), None):
        at_fault.field.widget.attrs["autofocus"] = True
    return render(request, "games/band.html", {"game": game, "form": form})


@require_POST
def disband(request: HttpRequest, pk: int) -> HttpResponse:
    game = _game_taking_bands(request, pk)
    if members := list(_members(request, game, request.POST)):
        trash_band(members, author(request))
        messages.success(request, f"{count(len(members), 'character')} went to the trash.")
    return _back(request.GET, game, [])


def _game_taking_bands(request: HttpRequest, pk: int) -> Game:
    """In the starter game, anyone may have game master's characters."""
    game = access.visible_game(request, pk)
    if not (game.starter or game.is_run_by(request.user)):
        raise Http404
    return game


def _members(request: HttpRequest, game: Game, query: QueryDict) -> QuerySet[Character]:
    ids = map(whole_number, query.getlist("made")[:MOST_MEMBERS])
    own = Character.objects.filter(game=game, owner_id=request.user.pk or 0, npc=True)
    return own.filter(pk__in=ids, trashed=False).select_related("game", "owner").order_by("pk")


def _asked(query: QueryDict) -> dict[str, str]:
    """What the form held, which the address carries on so that the next band starts from it."""
    return {name: text[:100] for name in ASKED if isinstance(text := query.get(name), str)}


def _back(query: QueryDict, game: Game, made: list[int]) -> HttpResponse:
    address = reverse("games:band", args=[game.pk])
    return redirect(f"{address}?{urlencode({**_asked(query), 'made': made}, doseq=True)}")
