"""The weapons and armor that nobody would choose, since another beats them in every way."""

from collections.abc import Hashable
from operator import ge
from typing import NamedTuple

from rules.equipment import BONUS_PRICES, DAMAGE_KINDS, Armor, Weapon
from rules.game import Game
from rules.numbers import Number

MOST_COMPARISONS = 2_000_000

Merits = dict[str, Number]  # by the words for having more of each


class Outclassed(NamedTuple):
    listed_in: str
    name: str
    by: str
    ways: tuple[str, ...]  # in which the other is better. In the rest they are equal.


class Comparison(NamedTuple):
    outclassed: list[Outclassed]
    complete: bool


def _of_weapon(weapon: Weapon) -> tuple[Hashable, Merits]:
    """What must be the same for a fair comparison, and the figures that are compared."""
    # Without a size, the strength that it needs depends on its wielder, and follows its mass.
    sized = weapon.size is not None
    strength = weapon.strength_requirement(weapon.size or 0).number if sized else weapon.strength
    alike = (
        *(weapon.kind, weapon.ability, weapon.size, weapon.damage_kind, weapon.ammunition),
        *(weapon.pull, weapon.sharpness is None, weapon.shots is None, strength is None),
    )
    return alike, {
        "longer reach": weapon.reach,
        "sharper": -(weapon.sharpness or 0),
        **{f"more {bonus}": getattr(weapon, bonus) for bonus in BONUS_PRICES},
        "lighter": -weapon.mass,
        "needs less strength": -(strength or 0),
        "quicker to reload": -weapon.reload_turns,
        "more shots": weapon.shots or 0,
    }


def _of_armor(armor: Armor, special: bool) -> tuple[Hashable, Merits]:
    return armor.mass is None, {
        "more cover": armor.cover,
        **{
            f"absorbs more {kind} damage": armor.absorption_against(kind, special)
            for kind in DAMAGE_KINDS
        },
        "lighter": -armor.mass_for(None).number,
    }


def _classes(game: Game) -> list[list[tuple[Weapon | Armor, Merits]]]:
    """The items that can be compared, each class with the best first."""
    classes: dict[Hashable, list[tuple[Weapon | Armor, Merits]]] = {}
    items: tuple[Weapon | Armor, ...] = (*game.weapons, *game.armor)
    for item in items:
        if item.retired:
            continue
        special = game.rules.special_armor
        alike, merits = _of_weapon(item) if isinstance(item, Weapon) else _of_armor(item, special)
        merits["lower price"] = -game.price_of(item).number
        merits["lower cost"] = -(item.cost or 0)
        key = isinstance(item, Weapon), alike, item.hands, frozenset(item.traits), item.cost is None
        classes.setdefault(key, []).append((item, merits))
    for members in classes.values():
        members.sort(key=lambda member: tuple(member[1].values()), reverse=True)
    return sorted(classes.values(), key=len)


def compare_equipment(game: Game) -> Comparison:
    """Whatever beats an item sorts before it, so it need only meet the unbeaten so far."""
    found: list[Outclassed] = []
    comparisons = 0
    for members in _classes(game):
        unbeaten: dict[tuple[Number, ...], str] = {}
        for item, merits in members:
            figures = tuple(merits.values())
            if figures in unbeaten:
                continue
            comparisons += len(unbeaten)
            if comparisons > MOST_COMPARISONS:
                return Comparison(found, complete=False)
            if better := next((each for each in unbeaten if all(map(ge, each, figures))), None):
                ways = (way for way, n in zip(merits, better, strict=True) if n > merits[way])
                listed_in = "weapons" if isinstance(item, Weapon) else "armor"
                found.append(Outclassed(listed_in, item.name, unbeaten[better], tuple(ways)))
            else:
                unbeaten[figures] = item.name
    return Comparison(found, complete=True)
