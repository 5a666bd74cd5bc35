"""Spends points on levels, as a player with an aim might."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from math import floor
from random import Random

from rules.character import Character
from rules.numbers import Number, exact, ratio
from rules.occupation import Occupation
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, MISSILE, TOUGH, TRADE, fighting_abilities, is_beast
from rules.suggest.requirements import legal_levels

# Levels end up roughly in proportion to these weights, which go to the likeliest of each group.
WEIGHTS: dict[str, dict[str, tuple[int, ...]]] = {
    MELEE: {"arms": (100, 35), "athletic": (72, 58), "trade": (40,), "other": (32, 26)},
    MISSILE: {"arms": (96, 38), "athletic": (60, 48), "trade": (45,), "other": (42,)},
    TOUGH: {"arms": (58, 25), "athletic": (100, 88), "trade": (35,), "other": (30,)},
    TRADE: {"arms": (34, 20), "athletic": (56, 26), "trade": (100, 80), "other": (62, 52)},
}
NEXT_LIKELIEST = (21, 18, 15, 12)  # which only a large budget reaches
SPARE, UNFITTING = 5, 2  # for the rest, and for what this character has no use for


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

    def could_raise(self, name: str) -> bool:
        levels = self.next_level(name)
        return levels is not None and self.price(name, levels) <= self.points

    def begin(self, name: str) -> None:
        """Buys a first level, unless it has one."""
        if not self.levels.get(name):
            self.buy(name, self.next_level(name))

    def spend(self, weights: Mapping[str, int]) -> None:
        """Buys whichever level is lowest for its weight, until none is affordable."""
        queue = [(self._turn(name, weights), place, name) for place, name in enumerate(weights)]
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
    """Those with any odds, in a random order in which better odds tend to come first."""
    return sorted(filter(odds.get, odds), key=lambda name: -odds[name] * random.randint(20, 100))


def _named(occupations: Iterable[Occupation]) -> set[str]:
    return {name for job in occupations for each in job.requires for name in each.any_of}


def _likelihood(sheet: Sheet, fighting: Collection[str]) -> Counter[str]:
    """How well each ability goes with this character.

    Its name means nothing here, so this is read from the game: what creatures like it are born
    with, and what its own occupations, related ones and any others ask for.
    """
    game, handed = sheet.game, not is_beast(sheet)
    born = Counter(
        row.ability
        for template in game.templates
        if handed or all(limb.dexterity is None for limb in template.natural_weapons)
        for row in template.abilities
        if row.modifier > 0
    )
    found = Counter({name: min(2, times // 2) for name, times in born.items()})
    own = _named(game.occupation[name] for name in sheet.character.occupations)
    peaceful = own.difference(fighting)
    related = _named(job for job in game.occupations if _named([job]) & peaceful)
    for name, rating in sheet.ratings.items():
        found[name] += 4 * (name in own) + 2 * (name in related) + 3 * bool(rating.levels)
        found[name] += 3 * floor(rating.modifier.number or 0)
    found.update(dict.fromkeys(_named(game.occupations if handed else ()), 2))
    return +found


def interests(sheet: Sheet, aim: str, arms: Sequence[str], random: Random) -> dict[str, int]:
    """A weight for every ability that can rise. `arms` are those that it fights with."""
    game = sheet.game
    character = sheet.character
    trainer = Trainer(sheet, 0)
    ratings = {name: r for name, r in sheet.ratings.items() if trainer.next_level(name)}
    fighting = fighting_abilities(game, character)
    likely = _likelihood(sheet, fighting)
    own = _named(game.occupation[name] for name in character.occupations)
    modifier = {name: rating.modifier.number or 0 for name, rating in ratings.items()}
    athletic = [name for name in ratings if ratings[name].ability.athletic]
    trade = [name for name in ratings if name in own and modifier[name] > 0]
    trade = [name for name in trade if name not in fighting or name in arms[:1]]
    others = [n for n in ratings if not (n in fighting or n in trade or n in athletic)]
    ranks = {
        "arms": [name for name in dict.fromkeys(arms) if name in ratings],
        "athletic": _drawn({name: 1 + 4 * likely[name] for name in athletic}, random),
        "trade": _drawn({name: modifier[name] for name in trade}, random),
        "other": _drawn({name: likely[name] for name in others}, random),
    }
    if aim != TRADE:
        # Health is cheapest where the template already gives it a start.
        gift = max(athletic, key=lambda name: modifier[name] - ratings[name].levels, default="")
        ranks["athletic"].sort(key=lambda name: name != gift or modifier[name] <= 0)
    if not is_beast(sheet):
        ranks["other"] += _drawn({name: not likely[name] for name in others}, random)
    if aim == TRADE and not trade:
        ranks["trade"], ranks["other"] = ranks["other"][:1], ranks["other"][1:]

    weights = {
        name: UNFITTING if name in fighting or not likely[name] else SPARE for name in ratings
    }
    for group, names in ranks.items():
        scale = WEIGHTS[aim][group]
        scale += scale[-1:] * len(names) if group == "trade" else NEXT_LIKELIEST
        for name, weight in zip(names, scale, strict=False):
            weights[name] = max(weights[name], weight)
    return {name: weight * random.randint(80, 120) for name, weight in weights.items()}
