"""The abilities that a template has, and the search for those that it could have."""

from functools import partial
from typing import NamedTuple

from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from characters import models
from characters.live.page import Page
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.web.lists import found
from rules.abilities import (
    BODY_ROLES,
    Ability,
    TemplateAbility,
    modifier_for,
    template_ability_price,
)
from rules.explain import Term, Value
from rules.numbers import signed
from rules.parts import kinds_of
from rules.template import Template

FIRST_MODIFIER = 1
SHOWN = 6
DOES = {
    "running": "lengthens its stride",
    "swimming": "moves it in water",
    "flying": "lets it fly",
    "strength": "wields heavier weapons",
    "lame": "shortens its stride",
}


class AbilityOnOffer(NamedTuple):
    pk: int
    name: str
    does: str
    price: str


def _does(ability: Ability) -> str:
    words = [
        "a disability" if ability.disability else "",
        DOES.get(ability.role or "", ""),
        "counts toward health" if ability.athletic else "",
    ]
    return ", ".join(filter(None, words)).capitalize()


def draw_abilities(page: Page, template: Template, catalogue: Catalogue) -> None:
    kinds, rows = kinds_of(TemplateAbility), {}
    for row in template.abilities:
        ability, path = catalogue.game.ability[row.ability], f"abilities.{row.number}"
        price, buys = partial(template_ability_price, ability), partial(modifier_for, ability)
        page.stepper(
            f"{path}.modifier",
            kinds["modifier"],
            row.modifier,
            ability.name,
            price=price,
            buys=buys,
        )
        page.control(f"{path}.limit", kinds["limit"], row.limit)
        term = Term(f"{ability.name} {signed(row.modifier)}", price(row.modifier))
        note = f"Includes a surcharge of {page.rules.show_cp(ability.surcharge)}."
        priced = Value("templates", [term], "points", note if ability.surcharge else "")
        page.figure(f"{path}.cost", ability.name, priced)
        page.words(f"{path}.does", _does(ability))
        rows[str(row.number)] = ability.name
    page.rows("group.abilities", "catalogue/designer/ability.html", rows)


@require_safe
def offers(request: HttpRequest, pk: int) -> HttpResponse:
    """Those that shape a body come first."""
    template = get_object_or_404(models.Template.objects.editable_by(request.user), pk=pk)
    usable = models.Ability.objects.in_catalogue(template.game_id, template.owner_id)
    others = usable.filter(retired=False).exclude(pk__in=template.abilities.values("ability"))
    shaping = Case(When(role__in=BODY_ROLES, then="role"))
    order = "disability", shaping.asc(nulls_last=True), "-athletic", "sort_key"
    page = found(request, others.order_by(*order), SHOWN)
    catalogue = catalogue_for(template)
    listed = []
    for stored in page:
        if stored.pk in catalogue.stored["abilities"]:  # unless it was added this very moment
            ability = catalogue.entry("abilities", stored.pk)
            price = catalogue.rules.cp(template_ability_price(ability, FIRST_MODIFIER))
            does = _does(ability) or ability.description
            listed.append(AbilityOnOffer(stored.pk, ability.name, does, f"{signed(price)} CP"))
    context = {"offers": listed, "results": page}
    return render(request, "catalogue/designer/ability_offers.html", context)
