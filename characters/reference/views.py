"""The rules reference, worked out for one game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.models import Armor, Game, Weapon
from characters.operations.starter import load_starter
from characters.storage.catalogue import catalogue_of
from characters.web import access
from rules import game as frozen
from rules.reference import Reference
from rules.reference.passages import STANDINGS


@require_safe
def starter(request: HttpRequest) -> HttpResponse:
    return _with_examples(request, load_starter(), {"games": access.open_games(request)})


@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    stored = access.visible_game(request, pk)
    return _with_examples(request, stored, {"tab": "rules", "runs": stored.is_run_by(request.user)})


@require_safe
def shared_character(request: HttpRequest, token: str) -> HttpResponse:
    return _rules_only(request, access.shared_character(token).game)


@require_safe
def shared_template(request: HttpRequest, token: str) -> HttpResponse:
    return _rules_only(request, access.shared_template(token).game)


def _with_examples(request: HttpRequest, stored: Game, context: dict[str, Any]) -> HttpResponse:
    """The examples price one weapon and one piece of armor, so only those are read."""
    shared = (model.objects.in_catalogue(stored.pk, None) for model in (Weapon, Armor))
    ids = [each.pk for items in shared for each in items.filter(retired=False).order_by("pk")[:1]]
    return _page(request, catalogue_of(stored).game_with(ids), context | {"game": stored})


def _rules_only(request: HttpRequest, stored: Game) -> HttpResponse:
    """Someone who has only a share link learns nothing of the game's catalogue."""
    return _page(request, frozen.Game(name="", rules=stored.ruleset), {})


def _page(request: HttpRequest, game: frozen.Game, context: dict[str, Any]) -> HttpResponse:
    shown = {"reference": Reference(game), "standings": STANDINGS}
    return render(request, "reference/rules.html", context | shown)
