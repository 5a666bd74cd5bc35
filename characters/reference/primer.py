"""How to play, and the exchange of blows that follows it. Its address holds all its state."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from characters.models import Game
from characters.operations.starter import load_starter
from characters.reference.fighters import Fighter, fighters, foe_for
from characters.reference.telling import YOU, tell, the
from characters.storage.catalogue import catalogue_for, catalogue_of
from characters.storage.fights import throw_dice
from characters.storage.sheets import sheet_of
from characters.web import access, lists
from rules.fight.strikes import Dice
from rules.reference.primer import lessons
from rules.reference.sparring import spar
from rules.sheet import Sheet, untrained

BLOWS = 2


@require_safe
def starter(request: HttpRequest) -> HttpResponse:
    return _in_game(request, load_starter(), {"rules_url": reverse("reference:starter")})


@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    stored = access.visible_game(request, pk)
    context = {"tab": "primer", "runs": stored.is_run_by(request.user)}
    return _in_game(request, stored, context | {"rules_url": reverse("reference:game", args=[pk])})


@require_safe
def shared_character(request: HttpRequest, token: str) -> HttpResponse:
    sheet = sheet_of(access.shared_character(token))
    return _by_link(request, sheet, reverse("reference:shared_character", args=[token]))


@require_safe
def shared_template(request: HttpRequest, token: str) -> HttpResponse:
    template = access.shared_template(token)
    catalogue = catalogue_for(template)
    member = untrained(catalogue.game, catalogue.entry("templates", template.pk))
    return _by_link(request, member, reverse("reference:shared_template", args=[token]))


def _in_game(request: HttpRequest, stored: Game, context: dict[str, Any]) -> HttpResponse:
    catalogue = catalogue_of(stored)
    offered = fighters(request, stored, catalogue)
    asked = request.GET.get("character")
    own = next((each for each in offered if str(each.pk) == asked), offered[0])
    foe = foe_for(own.sheet, catalogue.game)
    return _page(request, own, foe, context | {"game": stored, "fighters": offered})


def _by_link(request: HttpRequest, sheet: Sheet, rules_url: str) -> HttpResponse:
    """Someone who has only a share link learns nothing of the game, so the foe is a sample."""
    foe = foe_for(sheet, catalogue_of(load_starter()).game)
    return _page(request, Fighter(sheet), foe, {"rules_url": rules_url})


def _throws(request: HttpRequest) -> list[Dice]:
    """Those that were made already, and a new one if it is asked for."""
    pairs = re.findall("([1-6])([1-6])", request.GET.get("dice", ""))[:BLOWS]
    throws = [(int(attacker), int(defender)) for attacker, defender in pairs]
    return [*throws, throw_dice()][:BLOWS] if "roll" in request.GET else throws


def _page(request: HttpRequest, own: Fighter, foe: Sheet, context: dict[str, Any]) -> HttpResponse:
    throws, them = _throws(request), the(foe.name)
    swings = spar(own.sheet, foe, throws)
    voices = (YOU, them), (them, YOU)
    told = [tell(swing, *pair) for swing, pair in zip(swings, voices, strict=False)]
    rolled = [place for place, swing in enumerate(swings) if swing.dice]
    context |= {
        "lessons": lessons(own.sheet.rules),
        "own": own,
        "foe": foe,
        "blows": told,
        "dice": "".join(f"{attacker}{defender}" for attacker, defender in throws),
        "latest": rolled[-1] if rolled else None,
        "over": not told[-1].waits,
    }
    response = lists.render_list(request, "reference/primer.html", context)
    add_never_cache_headers(response)  # The same address rolls anew.
    return response
