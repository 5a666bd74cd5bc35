"""The equipment on offer, in the order that suits one character, and what each piece would do."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rules import load
from rules.attacks import EASY, HANDY, UNUSABLE, Attack, usability
from rules.character import Inventory, InventoryEntry
from rules.equipment import Armor, Item, Weapon
from rules.numbers import Number
from rules.sheet import Sheet, make_sheet
from rules.suggest.room import room_of
from rules.suggest.worth import Worth, without_primary

K = TypeVar("K")


def best_first(sheet: Sheet, items: Mapping[K, Item]) -> list[K]:
    """Weapons, armor and then gear. Within each, what fits leads, by harm dealt or stopped."""
    worth = Worth(sheet)
    room = room_of(sheet, 0)
    allowance = sheet.allowance

    def place(key: K) -> tuple[bool, int, bool, bool, float]:
        item = items[key]
        if isinstance(item, Weapon):
            shelf = 0
            handy = _grade(sheet, item) in HANDY
            harm = worth.dealt(item)
        elif isinstance(item, Armor):
            shelf = 1
            handy = True
            harm = worth.stopped(item)
        else:
            shelf, handy, harm = 2, True, 0
        mass = load.item_mass(item, sheet.template).number if item.mass is None else item.mass
        slows = not room.bears(mass)
        # Against the whole allowance, since it may be wanted in place of something else.
        dear = allowance is not None and sheet.game.price_of(item).number > allowance
        return not handy or _too_few_hands(sheet, item), shelf, slows, dear, -float(harm)

    return sorted(items, key=place)


def rivals_of(sheet: Sheet, item: Item) -> Iterator[Item]:
    """What it would replace: the weapon in hand, or the shield or other armor that is worn."""
    for held in sheet.holdings:
        if held.state in ("primary", "worn") and held.item != item and _alike(held.item, item):
            yield held.item


def _alike(one: Item, other: Item) -> bool:
    if isinstance(one, Armor) and isinstance(other, Armor):
        return bool(one.hands) == bool(other.hands)
    return isinstance(one, Weapon) and isinstance(other, Weapon)


def _grade(sheet: Sheet, weapon: Weapon) -> str:
    return usability(weapon, sheet.template.power, sheet.wielder.strength, sheet.rules).grade


def _too_few_hands(sheet: Sheet, item: Item) -> bool:
    return isinstance(item, Weapon | Armor) and item.hands > sheet.body.hands


class Trial(NamedTuple):
    """A character with one more of an item."""

    sheet: Sheet
    mass: Number
    attack: Attack | None
    states: tuple[str, ...]  # in which it could be put to use
    too_few_hands: bool
    over_allowance: bool


def _with_one_more(rows: Inventory, item: Item) -> Inventory:
    """One with traits is put to use, so that they count."""
    state = item.states[0] if item.traits else "carried"
    if state == "primary":
        rows = without_primary(rows)
    return (*rows, InventoryEntry(item=item.name, state=state))


def try_on(sheet: Sheet, item: Item) -> Trial:
    """The sheet's game must have the item."""
    rows = _with_one_more(sheet.character.inventory, item)
    after = make_sheet(sheet.game, replace(sheet.character, inventory=rows))
    handless = _too_few_hands(sheet, item)
    states = tuple[str, ...]()
    if isinstance(item, Armor) and not handless:
        states = ("worn",)
    elif isinstance(item, Weapon) and not handless and _grade(sheet, item) not in UNUSABLE:
        armed = any(held.state == "primary" for held in sheet.holdings)
        spare = armed and _grade(sheet, item) == EASY and item.hands <= room_of(sheet, 0).hands
        states = ("secondary", "primary") if spare else ("primary",)
    # One that is owned adds nothing to the load, so it strikes as it does now.
    attacks = after.attacks if item.traits else (*sheet.attacks, *after.attacks)
    attack = next((each for each in attacks if each.weapon == item), None)
    allowance = sheet.allowance
    is_free = sheet.game.price_of(item).number <= 0
    over = not is_free and allowance is not None and after.allowance_spent.number > allowance
    return Trial(after, after.holdings[-1].mass, attack, states, handless, over)
