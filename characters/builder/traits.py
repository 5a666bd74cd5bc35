"""The traits that a character has bought, and the picker of the rest."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.display.traits import TraitLine, trait_line
from characters.live.page import Page
from characters.storage.drafts import CharacterDraft
from characters.storage.recent import draft_for
from characters.web.access import editable_character
from characters.web.lists import search_text
from characters.web.search import matching
from rules.at_work import is_inborn, purchase_price
from rules.folding import alphabetical
from rules.names import some_of
from rules.sheet import Sheet
from rules.traits import Trait

SHOWN = 8


class TraitChoice(NamedTuple):
    pk: int
    line: TraitLine
    price: str
    disability: bool
    inborn: bool
    bought: bool
    planned: bool
    remark: str


def _choice(sheet: Sheet, pk: int, trait: Trait) -> TraitChoice:
    game, character = sheet.game, sheet.character
    points = purchase_price(game, character, trait)
    inborn = is_inborn(game, character, trait)
    if points < 0:
        price = f"{sheet.rules.show_cp(-points)} back"
    else:
        price = sheet.rules.show_cp(points) if points else "Free"
    if inborn:
        remark = f"Every {sheet.template.name} has it."
    elif trait.restricted:
        remark = "It is restricted, so buying it does nothing."
    elif trait.retired:
        remark = "It is retired: once given up, it cannot be bought again."
    elif (held := sheet.traits.get(trait.name)) and held.givers:
        remark = f"You have it from {some_of([each.name for each in held.givers], 3)}."
    else:
        remark = ""
    bought = trait.name in character.traits
    planned = any(goal.trait == trait.name for goal in character.plan)
    return TraitChoice(pk, trait_line(trait), price, points < 0, inborn, bought, planned, remark)


def draw_bought(page: Page, draft: CharacterDraft) -> None:
    """The step is hidden while there is nothing to buy or to give up."""
    sheet = draft.sheet
    names = sorted(sheet.character.traits, key=alphabetical)
    ids = {name: draft.catalogue.id_of("traits", name) for name in names}
    rows = {str(pk): _choice(sheet, pk, sheet.game.trait[name]) for name, pk in ids.items()}
    page.rows("group.traits", "builder/trait.html", rows)
    page.figure("traits.price", "Traits", sheet.cp.traits)
    of_use = rows or any(trait.on_sale for trait in sheet.game.traits)
    page.words("traits.mark", "yes" if of_use else "")
    page.words("traits.step", "Traits" if of_use else "")


def _words(trait: Trait) -> str:
    kind = "disability disabilities" if trait.points < 0 else ""
    return f"{trait.name}\n{kind} {trait_line(trait).effects} {trait.description}"


@require_safe
def offers(request: HttpRequest, pk: int) -> HttpResponse:
    """The order does not depend on the character, so no row moves as one is bought."""
    character = editable_character(request, pk)
    draft: CharacterDraft = draft_for(character)
    offered = draft.catalogue.on_offer("traits", private=character.owner_id == request.user.pk)
    ids = [pk for pk, trait in offered.items() if trait.on_sale]
    ids.sort(key=lambda pk: (offered[pk].points < 0, alphabetical(offered[pk].name)))
    if query := search_text(request):
        ids = matching(query, {pk: _words(offered[pk]) for pk in ids})
    page = Paginator(ids, SHOWN).get_page(request.GET.get("page"))
    choices = [_choice(draft.sheet, pk, offered[pk]) for pk in page]
    return render(request, "builder/trait_offers.html", {"choices": choices, "results": page})
