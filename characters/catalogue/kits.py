"""An occupation's kit in its editor, and the search for items to put in it."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from characters import models
from characters.live.page import Page
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.drafts import Draft
from characters.web.lists import found
from rules.emblems import emblem_of
from rules.numbers import show_mass
from rules.occupation import QUANTITY, KitItem, Occupation
from rules.spelling import Refused
from rules.steps import added

SHOWN = 6


class ItemLine(NamedTuple):
    pk: int
    name: str
    emblem: str
    figures: str
    retired: bool


def _line(catalogue: Catalogue, pk: int) -> ItemLine:
    item = catalogue.entry("items", pk)
    mass = show_mass(item.mass) if item.mass else ""
    cost = "" if item.cost is None else catalogue.rules.show_coins(item.cost)
    figures = " · ".join(filter(None, [mass, cost]))
    return ItemLine(pk, item.name, emblem_of(item), figures, item.retired)


def draw_kit(page: Page, draft: Draft[Occupation]) -> None:
    lines = {}
    for number, row in draft.values()["kit"].items():
        line = lines[f"kit.{number}"] = _line(draft.catalogue, row["item"])
        label = f"{line.name} quantity"
        page.stepper(f"kit.{number}.quantity", QUANTITY, row["quantity"], label, empty=None)
    page.rows("group.kit", "catalogue/kit_item.html", lines)


def with_one_more(draft: Draft[Occupation], pk: int) -> Draft[Occupation]:
    """A shared occupation's catalogue has no private item."""
    catalogue = draft.catalogue
    if not catalogue.fetch_items([pk]) or (item := catalogue.entry("items", pk)).retired:
        raise Refused("That is not on offer in this game.")
    for row in draft.frozen.kit:
        if row.item == item.name:
            more = added(QUANTITY, row.quantity, 1)
            return draft.with_values({f"kit.{row.number}.quantity": more})
    return draft.with_row(KitItem(item=item.name))


@require_safe
def offers(request: HttpRequest, pk: int) -> HttpResponse:
    occupation = get_object_or_404(models.Occupation.objects.editable_by(request.user), pk=pk)
    usable = models.Item.objects.in_catalogue(occupation.game_id, occupation.owner_id)
    page = found(request, usable.filter(retired=False).order_by("sort_key"), SHOWN)
    catalogue = catalogue_for(occupation)
    lines = [_line(catalogue, each) for each in catalogue.fetch_items(item.pk for item in page)]
    return render(request, "catalogue/kit_offers.html", {"offers": lines, "results": page})
