"""The game's tables. Masses are kilograms."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from rules.numbers import Number, clamp, exact

GRAM = Fraction(1, 1000)


class PowerRow(NamedTuple):
    weapon_mass: Number
    capacity: Number
    like: str


POWER = (
    PowerRow(1 * GRAM, 1 * GRAM, "bug"),
    PowerRow(2 * GRAM, 3 * GRAM, "shrew"),
    PowerRow(5 * GRAM, 10 * GRAM, "mouse"),
    PowerRow(10 * GRAM, 30 * GRAM, "rat"),
    PowerRow(20 * GRAM, 100 * GRAM, "rabbit"),
    PowerRow(50 * GRAM, 300 * GRAM, "cat"),
    PowerRow(100 * GRAM, 1, "dog"),
    PowerRow(200 * GRAM, 3, "big dog"),
    PowerRow(500 * GRAM, 10, "human"),
    PowerRow(1, 30, "cow"),
    PowerRow(3, 100, "moose"),
    PowerRow(10, 200, "giraffe"),
    PowerRow(30, 500, "hippo"),
    PowerRow(100, 1000, "elephant"),
    PowerRow(300, 2000, "brachiosaurus"),
    PowerRow(1000, 5000, "fin whale"),
    PowerRow(3000, 10000, "blue whale"),
)


class SizeRow(NamedTuple):
    mass: Number
    powers: tuple[int, ...]
    absorption: int
    agility: int


SIZE_GUIDE = (
    SizeRow(0, (0,), 0, 10),
    SizeRow(GRAM, (1,), 1, 9),
    SizeRow(10 * GRAM, (2,), 2, 8),
    SizeRow(100 * GRAM, (3,), 3, 7),
    SizeRow(1, (4, 5), 4, 6),
    SizeRow(10, (6, 7), 5, 5),
    SizeRow(40, (8,), 6, 4),
    SizeRow(200, (9, 10), 7, 3),
    SizeRow(1000, (11, 12, 13), 8, 2),
    SizeRow(10_000, (14, 15), 9, 1),
    SizeRow(100_000, (16,), 10, 0),
)


class Material(NamedTuple):
    mass_percent: int
    absorption: int


MATERIALS = {
    "Padded": Material(1, 1),
    "Leather": Material(2, 2),
    "Scale": Material(4, 3),
    "Chainmail": Material(3, 3),
    "Brigandine": Material(5, 4),
    "Lamellar": Material(4, 4),
    "Plate": Material(5, 5),
}

SPEED_WORDS = {
    -1: "extremely slow, like a plant or snail",
    0: "very slow, like a turtle or sloth",
    1: "slow, like a python",
    2: "medium, like a horse or an ordinary person",
    3: "fast, like a dog or a trained fighter",
    4: "very fast, like a cat",
    5: "extremely fast, like a shrew",
}

_WEAPON_MASSES = [row.weapon_mass for row in POWER]
_CAPACITIES = [row.capacity for row in POWER]


def _along(column: list[Number], power: Number) -> Number:
    power = clamp(power, 0, len(column) - 1)
    whole = floor(power)
    if whole == power:
        return column[whole]
    return exact(column[whole] + (column[whole + 1] - column[whole]) * (power - whole))


def capacity_at(power: Number) -> Number:
    return _along(_CAPACITIES, power)


def weapon_mass_at(power: Number) -> Number:
    """Weapon mass per strength point."""
    return _along(_WEAPON_MASSES, power)


def creature_at(power: Number) -> str:
    """Such as "an elephant"."""
    like = POWER[int(clamp(round(power), 0, len(POWER) - 1))].like
    return f"{'an' if like[0] in 'aeiou' else 'a'} {like}"


def size_row(mass: Number) -> SizeRow:
    return next(row for row in reversed(SIZE_GUIDE) if mass >= row.mass)
