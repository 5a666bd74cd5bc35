"""Spends points on levels, as a player with an aim might."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from math import floor
from random import Random

from rules.character import Character
from rules.numbers import Number, exact, ratio
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, MISSILE, TOUGH, TRADE, fighting_abilities
from rules.suggest.requirements import legal_levels

# Levels end up roughly in proportion to these weights. A list gives one to each of the likeliest.
WEIGHTS: dict[str, dict[str, tuple[int, ...]]] = {
    MELEE: {"arms": (100, 35), "athletic": (72, 58), "trade": (40,), "other": (32, 26)},
    MISSILE: {"arms": (110, 38), "athletic": (56, 44), "trade": (45,), "other": (42, 30)},
    TOUGH: {"arms": (58, 25), "athletic": (100, 88), "trade": (35,), "other": (30, 24)},
    TRADE: {"arms": (34, 25), "athletic": (48, 32), "trade": (100, 80), "other": (60, 50, 40)},
}
SPARE, UNFITTING = 16, 4  # for the rest, and for what this character has no use for


class Trainer:
    """Raises a sheet's levels while its points last."""

    def __init__(self, sheet: Sheet, points: Number) -> None:
        self.sheet, self.points = sheet, points
        self.levels = dict(sheet.character.abilities)

    @property
    def character(self) -> Character:
        return replace(self.sheet.character, abilities=dict(self.levels))

    def next_level(self, name: str, steps: int = 1) -> Number | None:
        rating, rules = self.sheet.ratings[name], self.sheet.rules
        held = self.levels.get(name, 0)
        if allowed := rating.ability.allowed_levels:
            wanted = min((level for level in allowed if level > held), default=None)
        else:
            wanted = (held if rules.fractions else floor(held)) + steps
        return None if wanted is None else legal_levels(rating, wanted, rules)

    def price(self, name: str, levels: Number) -> Number:
        ability = self.sheet.ratings[name].ability
        return ability.price(levels) - ability.price(self.levels.get(name, 0))

    def buy(self, name: str, levels: Number | None) -> bool:
        """Raises it to these levels, if that is a rise and the points allow."""
        if levels is None or not 0 < (price := self.price(name, levels)) <= self.points:
            return False
        self.levels[name], self.points = exact(levels), self.points - price
        return True

    def begin(self, name: str | None) -> None:
        """Buys a first level, unless it has one."""
        if name and not self.levels.get(name):
            self.buy(name, self.next_level(name))

    def spend(self, weights: Mapping[str, int]) -> None:
        """Always buys the level that is lowest for its weight, until none is affordable."""
        queue = [(0.0, place, name) for place, name in enumerate(weights)]
        queue = [(self._turn(name, weights), place, name) for _, place, name in queue]
        heapify(queue)
        while queue:
            _, place, name = heappop(queue)
            # Several levels at a time once there are many, so that a vast budget is soon spent.
            stride = max(1, self.levels.get(name, 0) // 8)
            while stride and not self.buy(name, self.next_level(name, stride)):
                stride //= 2
            if stride:
                heappush(queue, (self._turn(name, weights), place, name))

    def _turn(self, name: str, weights: Mapping[str, int]) -> float:
        return float(ratio(self.next_level(name) or 0, weights[name]))


def _drawn(odds: Mapping[str, Number], random: Random) -> list[str]:
    """All the names in a random order, in which those with better odds tend to come first."""
    return sorted(odds, key=lambda name: -odds[name] * random.randint(30, 100))


def _commonness(sheet: Sheet) -> Counter[str]:
    """How many of the game's occupations, and of its templates like this one, have each ability."""
    handed = bool(sheet.body.hands)
    found = Counter(
        row.ability
        for template in sheet.game.templates
        if any(limb.dexterity is not None for limb in template.natural_weapons) <= handed
        for row in template.abilities
        if row.modifier > 0
    )
    for occupation in sheet.game.occupations if handed else ():
        found.update(name for each in occupation.requires for name in each.any_of)
    return found


def _named(sheet: Sheet, occupations: Iterable[str]) -> set[str]:
    requires = (each for name in occupations for each in sheet.game.occupation[name].requires)
    return {name for each in requires for name in each.any_of}


def interests(sheet: Sheet, aim: str, arms: Sequence[str], random: Random) -> dict[str, int]:
    """A weight for every ability that can rise. `arms` are those that it fights with.

    Abilities have no meaning but their flags, so what goes with what is read from the game: the
    template's gifts, what related occupations ask for, and what is common.
    """
    game, character, trainer = sheet.game, sheet.character, Trainer(sheet, 0)
    ratings = {name: r for name, r in sheet.ratings.items() if trainer.next_level(name)}
    fighting, common = fighting_abilities(game, character), _commonness(sheet)
    own = _named(sheet, character.occupations)
    related: set[str] = set()
    for occupation in game.occupations:
        if (theirs := _named(sheet, [occupation.name])) & own - fighting.keys():
            related |= theirs
    modifier = {name: rating.modifier.number or 0 for name, rating in ratings.items()}

    def odds(name: str) -> Number:
        leaning = 4 * (name in own) + 4 * (name in related) + 4 * bool(ratings[name].levels)
        return max(0, min(common[name], 3) + leaning + 3 * modifier[name])

    civil = [name for name in ratings if name not in fighting]
    practised = [name for name in civil if name in own and modifier[name] > 0]
    others = [name for name in civil if name not in practised]
    ranks = {
        "arms": [name for name in dict.fromkeys(arms) if name in ratings],
        "athletic": _drawn({n: odds(n) for n in ratings if ratings[n].ability.athletic}, random),
        "trade": _drawn({name: modifier[name] for name in practised}, random),
        "other": _drawn({n: odds(n) for n in others if not ratings[n].ability.athletic}, random),
    }
    ranks["other"] = [name for name in ranks["other"] if odds(name) or sheet.body.hands]
    if aim == TRADE and natural_fighter(own, fighting, arms):
        ranks["trade"].append(arms[0])
    if not ranks["trade"] and aim == TRADE:
        ranks["trade"], ranks["other"] = ranks["other"][:1], ranks["other"][1:]

    weights = {
        name: SPARE if name not in fighting and odds(name) else UNFITTING for name in ratings
    }
    for group, names in ranks.items():
        scale = WEIGHTS[aim][group]
        if group == "trade":
            scale += scale[-1:] * len(names)
        for name, weight in zip(names, scale, strict=False):
            if name in weights:
                weights[name] = max(weights[name], weight)
    return {name: weight * random.randint(85, 115) for name, weight in weights.items()}


def natural_fighter(own: set[str], fighting: Mapping[str, str], arms: Sequence[str]) -> bool:
    return bool(arms) and arms[0] in own
