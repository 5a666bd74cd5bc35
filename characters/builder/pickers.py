"""Searches for a template or an item, each shown by what it would do for this character."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.models import Character, Item, Template
from characters.panels.cards import template_cards
from characters.storage.drafts import load
from characters.web.access import editable_character
from characters.web.lists import found
from rules import equipment
from rules.advice import fit
from rules.attacks import UNUSABLE
from rules.numbers import show, show_in, show_mass, signed
from rules.sheet import Sheet

ITEMS_SHOWN = 12
RELATIONS = {"weapons": "weapon", "armor": "armor", "gear": "gear"}  # from an Item, by list


class Offer(NamedTuple):
    pk: int
    item: equipment.Item
    facts: list[str]
    usability: str
    burden: str
    ready: tuple[str, str] | None  # the state that puts it to use, and the verb for it


def _on_offer(request: HttpRequest, model: Any, character: Character) -> Any:
    owner = character.owner_id if character.owner_id == request.user.pk else None
    return model.objects.in_catalogue(character.game_id, owner).filter(retired=False)


def _offer(pk: int, item: equipment.Item, sheet: Sheet) -> Offer:
    would, ready = fit(sheet, item), None
    facts = [sheet.rules.show_cp(item.price.number), show_mass(would.mass)]
    if isinstance(item, equipment.Weapon):
        facts += [f"reach {show_in(item.reach, 'm')}", f"power {signed(item.power)}"]
        armed = any(held.state == "primary" for held in sheet.holdings)
        ready = ("secondary", "Off hand") if armed else ("primary", "Wield")
    elif isinstance(item, equipment.Armor):
        facts += [f"cover {show(item.cover)}", f"absorption {show(item.absorption)}"]
        ready = "worn", "Wear"
    burden = "would slow you" if would.slowed else ""
    if would.encumbrance != sheet.encumbrance.number:
        burden = f"encumbrance {show(sheet.encumbrance.number)} → {show(would.encumbrance)}"
    if would.usability and would.usability.grade in UNUSABLE:
        ready = None
    return Offer(pk, item, facts, would.usability.label if would.usability else "", burden, ready)


@require_safe
def items(request: HttpRequest, pk: int) -> HttpResponse:
    character = editable_character(request, pk)
    offered = _on_offer(request, Item, character).only("pk").order_by("key")
    if relation := RELATIONS.get(request.GET.get("kind", "")):
        offered = offered.filter(**{f"{relation}__isnull": False})
    page, (draft,) = found(request, offered, ITEMS_SHOWN), load([character])
    sheet, catalogue = draft.sheet, draft.catalogue
    ids = catalogue.fetch_items(item.pk for item in page)
    offers = [_offer(pk, catalogue.entry("items", pk), sheet) for pk in ids]
    return render(request, "builder/offers.html", {"offers": offers, "results": page})


@require_safe
def templates(request: HttpRequest, pk: int) -> HttpResponse:
    character = editable_character(request, pk)
    offered = _on_offer(request, Template, character).select_related("game", "owner")
    page = found(request, offered.order_by("-playable", "pk"))
    context = {"cards": template_cards(page), "results": page}
    return render(request, "builder/template_offers.html", context)
