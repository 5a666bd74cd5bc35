"""The rules reference, worked out for one game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.models import Armor, Game, Weapon
from characters.operations.starter import load_starter
from characters.reference.contents import chapters_of, search
from characters.storage.catalogue import catalogue_of
from characters.web import access, lists
from rules import game as frozen
from rules.reference import Reference
from rules.reference.passages import STANDINGS

CANDIDATES = 5  # for each example


@require_safe
def starter(request: HttpRequest) -> HttpResponse:
    context = {"games": access.open_games(request), "primer_url": reverse("reference:primer")}
    return _with_examples(request, load_starter(), context)


@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    stored = access.visible_game(request, pk)
    primer_url = reverse("reference:game_primer", args=[pk])
    context = {"tab": "rules", "runs": stored.is_run_by(request.user), "primer_url": primer_url}
    return _with_examples(request, stored, context)


@require_safe
def shared_character(request: HttpRequest, token: str) -> HttpResponse:
    primer_url = reverse("reference:shared_character_primer", args=[token])
    return _rules_only(request, access.shared_character(token).game, primer_url)


@require_safe
def shared_template(request: HttpRequest, token: str) -> HttpResponse:
    primer_url = reverse("reference:shared_template_primer", args=[token])
    return _rules_only(request, access.shared_template(token).game, primer_url)


def _with_examples(request: HttpRequest, stored: Game, context: dict[str, Any]) -> HttpResponse:
    """The examples price one weapon and one piece of armor, so only the first few are read."""
    shared = (model.objects.in_catalogue(stored.pk, None) for model in (Weapon, Armor))
    priced = (items.filter(retired=False, fixed_points=None).order_by("pk") for items in shared)
    ids = [each.pk for items in priced for each in items[:CANDIDATES]]
    reference = Reference(catalogue_of(stored).game_with(ids))
    return _page(request, reference, context | {"game": stored})


def _rules_only(request: HttpRequest, stored: Game, primer_url: str) -> HttpResponse:
    """Someone who has only a share link learns nothing of the game's catalogue."""
    has_traits = bool(catalogue_of(stored).names["traits"])
    reference = Reference(frozen.Game(name="", rules=stored.ruleset), has_traits=has_traits)
    return _page(request, reference, {"primer_url": primer_url})


def _page(request: HttpRequest, reference: Reference, context: dict[str, Any]) -> HttpResponse:
    query = lists.search_text(request).strip()
    shown = {
        "reference": reference,
        "chapters": chapters_of(reference),
        "standings": STANDINGS,
        "query": query,
        "matches": search(query, reference) if query else [],
    }
    return lists.render_list(request, "reference/rules.html", context | shown)
