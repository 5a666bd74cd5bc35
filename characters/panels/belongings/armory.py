"""The equipment picker: each item by what it would do for this character."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.display.items import Brief, item_in_brief, price_figure
from characters.display.presentation import Presentation
from characters.display.traits import IN_USE, TraitLine, trait_line
from characters.display.vitals import moved, readings_of
from characters.models import MODELS, Character
from characters.storage.cache import StampedCache, weight
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import CharacterDraft, load, stamp_of
from characters.web.access import editable_character
from characters.web.forms import whole_number
from characters.web.lists import search_text
from characters.web.search import matching
from characters.web.searchable import item_words
from rules import equipment, trade
from rules.character import COINS, IDLE
from rules.numbers import count, show, show_in, show_mass, signed
from rules.sheet import Sheet, make_sheet
from rules.suggest.offers import Trial, best_first, rivals_of, try_on

SHOWN = 8
VERBS = {"primary": "Wield", "secondary": "Off hand", "worn": "Wear"}
HINDRANCES = ("actions", "effective-speed", "ground")
# The order is the slow part in a long list, and each key press of a search needs it again.
_RANKED: StampedCache[dict[int, str]] = StampedCache(weight)


class ItemOnOffer(NamedTuple):
    pk: int
    item: equipment.Item
    price: str  # in CP, or in coins once play has begun
    cost: str | None  # as a press posts it; None if it has to be typed
    mass: str
    usability: str
    numbers: Brief
    drawbacks: list[str]
    uses: list[tuple[str, str]]  # each state that puts it to use, and the verb for it
    held: int
    traits: list[TraitLine]
    in_use: str  # when those work
    private: bool
    rival: tuple[str, str] | None  # the name of what it would replace, and their comparison


def _numbers(item: equipment.Item, trial: Trial) -> Brief:
    if not (attack := trial.attack):
        return item_in_brief(item, trial.sheet.rules)
    sharpness, far = attack.weapon.sharpness, attack.max_range.number
    return (
        ("Attack", show(attack.attack.number)),
        ("Damage", show(attack.damage.number)),
        ("Sharpness", "none" if sharpness is None else show(sharpness)),
        ("Per turn", show(attack.attacks.number)),
        ("Reach", show_in(attack.reach.number, "m"))
        if far is None
        else ("Range", show_in(far, "m")),
    )


def _has_one_to_hand(sheet: Sheet, item: equipment.Item) -> bool:
    """Whether one has been bought, and is still to be wielded or worn."""
    own = [each for each in sheet.holdings if each.item == item]
    return all(each.state in IDLE for each in own) and any(each.quantity == 1 for each in own)


def _rival(catalogue: Catalogue, pk: int, sheet: Sheet, player: bool) -> tuple[str, str] | None:
    for own in rivals_of(sheet, catalogue.entry("items", pk)):
        own_pk = catalogue.id_of("items", own.name)
        if player or not catalogue.stored["items"][own_pk].private:
            letter = MODELS[type(own)].letter
            pair = {"one": f"{letter}{own_pk}", "two": f"{letter}{pk}"}
            return own.name, reverse("compare:page", query=pair)
    return None


def _offer(
    catalogue: Catalogue, pk: int, sheet: Sheet, now: dict[str, str], player: bool
) -> ItemOnOffer:
    item: equipment.Item = catalogue.entry("items", pk)
    trial = try_on(sheet, item)
    changes = moved(now, readings_of(Presentation(trial.sheet), HINDRANCES))
    drawbacks = [f"{what} {was} → {then}" for what, was, then in changes][:1]
    if trial.too_few_hands:
        drawbacks.append(f"Takes {count(getattr(item, 'hands', 0), 'hand')}")
    if trial.over_allowance:
        drawbacks.append("Over the allowance")
    held = sum(each.quantity for each in sheet.holdings if each.item == item)
    if held and not isinstance(item, equipment.Gear):
        drawbacks = []  # They would be those of a second one.
    price, states = price_figure("price", sheet.game.price_of(item), sheet.rules).text, trial.states
    if sheet.character.in_play:
        price = "No set cost" if item.cost is None else sheet.rules.show_coins(item.cost)
        if short := trade.shortfall(sheet.character.coins, item.cost or 0):
            drawbacks.append(f"{sheet.rules.show_coins(short)} short")
        states = states if _has_one_to_hand(sheet, item) else ()
    usability = ""
    if attack := trial.attack:
        skill = sheet.ratings.term(attack.weapon.ability)
        usability = f"{attack.usability.label.capitalize()} · {skill.label}"
        usability += f" {signed(skill.amount)}" if attack.weapon.ability else ""
    return ItemOnOffer(
        pk=pk,
        item=item,
        price=price,
        cost=None if item.cost is None else COINS.typed(item.cost),
        mass=show_mass(trial.mass),
        usability=usability,
        numbers=_numbers(item, trial),
        drawbacks=drawbacks,
        uses=[(state, VERBS[state]) for state in states],
        held=held,
        traits=[trait_line(sheet.game.trait[name]) for name in item.traits],
        in_use=IN_USE[type(item)],
        private=catalogue.stored["items"][pk].private,
        rival=_rival(catalogue, pk, sheet, player),
    )


def _offers(draft: CharacterDraft, ids: list[int], player: bool) -> dict[str, Any]:
    catalogue = draft.catalogue
    sheet = make_sheet(catalogue.game_with({*draft.item_ids, *ids}), draft.frozen)
    now = readings_of(Presentation(sheet), HINDRANCES)
    offers = [_offer(catalogue, pk, sheet, now, player) for pk in ids]
    return {"offers": offers, "buying": draft.in_play}


def _ranked(character: Character, draft: CharacterDraft, player: bool) -> dict[int, str]:
    """The words that each item is found by, the best item first."""
    key, stamp = (character.pk, player), stamp_of(character)
    if (ranked := _RANKED.get(key, stamp)) is None:
        items = draft.catalogue.on_offer("items", private=player)
        ranked = {
            pk: " ".join([item_words(items[pk]), *items[pk].traits])
            for pk in best_first(draft.sheet, items)
        }
        _RANKED.put(key, stamp, ranked)
    return ranked


@require_safe
def items(request: HttpRequest, pk: int) -> HttpResponse:
    character = editable_character(request, pk)
    (draft,), player = load([character]), character.owner_id == request.user.pk
    catalogue = draft.catalogue
    if "shown" in request.GET:
        # After an edit, the same rows have new numbers. A new order would move them under a finger.
        asked = catalogue.fetch_items(map(whole_number, request.GET.getlist("shown")[:SHOWN]))
        stored = catalogue.stored["items"]
        ids = [pk for pk in asked if not stored[pk].retired and (player or not stored[pk].private)]
        return render(request, "panels/belongings/offers.html#rows", _offers(draft, ids, player))
    words = _ranked(character, draft, player)
    if kind := equipment.ITEM_TYPES.get(request.GET.get("kind", "")):
        listed = catalogue.entries("items")
        words = {pk: text for pk, text in words.items() if type(listed.get(pk)) is kind}
    query = search_text(request)
    ids = matching(query, words) if query else list(words)
    page = Paginator(ids, SHOWN).get_page(request.GET.get("page"))
    context = _offers(draft, list(page), player) | {"results": page}
    return render(request, "panels/belongings/offers.html", context)
