"""What a character has room for, and how one thing is picked from those that fit."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeVar

from rules.attacks import HANDY
from rules.character import MOST_ITEMS, WIELDED, Character, InventoryEntry
from rules.equipment import Gear, Weapon
from rules.load import next_limit
from rules.numbers import Number
from rules.sheet import Sheet

T = TypeVar("T")

MOST_JUDGED = 200  # of a long list, a sample stands for the rest


class Room(NamedTuple):
    """What is left for more equipment."""

    points: Number
    mass: Number | None  # before it slows; None if nothing does
    hands: int
    rows: int

    def bears(self, mass: Number) -> bool:
        return self.mass is None or mass <= self.mass

    def holds(self, price: Number, mass: Number) -> bool:
        return self.rows > 0 and price <= self.points and self.bears(mass)

    def less(self, price: Number, mass: Number, hands: int) -> "Room":
        left = None if self.mass is None else self.mass - mass
        return Room(self.points - price, left, self.hands - hands, self.rows - 1)


def funds(sheet: Sheet, budget: Number) -> Number:
    return budget if sheet.allowance is None else sheet.allowance


def room_of(sheet: Sheet, budget: Number) -> Room:
    limit = next_limit(sheet.load.number, sheet.carrying_capacity.number, sheet.rules)
    mass = None if limit is None else limit - sheet.load.number
    in_hand = sum(
        held.item.hands
        for held in sheet.holdings
        if held.state in (*WIELDED, "worn") and not isinstance(held.item, Gear)
    )
    points = funds(sheet, budget) - sheet.allowance_spent.number
    rows = 0 if sheet.character.must_pay else MOST_ITEMS - len(sheet.holdings)
    return Room(points, mass, max(0, sheet.body.hands - in_hand), rows)


def weapons_of(sheet: Sheet) -> list[Weapon]:
    """The usable ones that it has with it, the wielded first."""
    attacks = sorted(sheet.attacks, key=lambda each: (each.state not in WIELDED, each.state))
    return [
        each.weapon
        for each in attacks
        if isinstance(each.weapon, Weapon) and (each.usability.grade in HANDY or each.ready)
    ]


def from_kits(sheet: Sheet) -> list[int]:
    """The places in the inventory of what its occupations issued."""
    issued = {row.item for name in sheet.character.kits for row in sheet.game.occupation[name].kit}
    rows = enumerate(sheet.character.inventory)
    return [place for place, row in rows if row.found and row.item in issued]


def with_rows(character: Character, rows: Iterable[InventoryEntry]) -> Character:
    return replace(character, inventory=(*character.inventory, *rows))


def near_best(choices: list[T], worth: Callable[[T], Number], share: Number) -> list[T]:
    worths = [worth(each) for each in choices]
    best = max(worths)
    enough = min(best, best * share)
    return [each for each, n in zip(choices, worths, strict=True) if n >= enough]


def sample(items: list[T], random: Random) -> list[T]:
    return items if len(items) <= MOST_JUDGED else random.sample(items, MOST_JUDGED)


def only(items: list[T], wanted: Callable[[T], object]) -> list[T]:
    """Those that are wanted, or all if none is."""
    return [item for item in items if wanted(item)] or items
