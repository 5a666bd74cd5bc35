"""Spends points on levels, as a player with an aim might."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from math import floor
from random import Random

from rules.character import Character
from rules.numbers import Number, exact, ratio
from rules.occupation import Occupation
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, MISSILE, TOUGH, TRADE, is_beast
from rules.suggest.calling import Calling, named_by
from rules.suggest.requirements import legal_levels

# Levels end up roughly in proportion to these weights, which go to the likeliest of each group.
WEIGHTS: dict[str, dict[str, tuple[int, ...]]] = {
    MELEE: {"arms": (112, 35), "athletic": (76, 52), "trade": (56,), "other": (30, 22)},
    MISSILE: {"arms": (96, 32), "athletic": (52, 36), "trade": (60,), "other": (30, 22)},
    TOUGH: {"arms": (58, 25), "athletic": (100, 88), "trade": (35,), "other": (30,)},
    TRADE: {"arms": (34, 20), "athletic": (46, 17), "trade": (100, 70, 50), "other": (44, 34)},
}
NEXT_LIKELIEST = (15, 14, 13, 12)  # which only a large budget reaches
SPARE, UNFITTING = 5, 2  # for the rest, and for what this character has no use for
# The odds of an ability being taken up.
COMMON, FITTING, LIKELY = 1, 4, 12
MOVING = ("running", "swimming", "flying")
HORSEMANSHIP = ("riding", "handling", "driving")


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

    def begin(self, name: str, levels: Number = 1) -> None:
        """Buys up to so many levels, as far as the points go."""
        while self.levels.get(name, 0) < levels:
            if not self.buy(name, self.next_level(name)):
                return

    def harden(self, weights: Mapping[str, int], levels: int) -> None:
        """Begins the athletic ability that adds most to health, but for the ways of moving."""
        ratings = self.sheet.ratings
        sports = [
            name
            for name in weights
            if ratings[name].ability.athletic and ratings[name].ability.role not in MOVING
        ]
        if sports:
            best = max(sports, key=lambda n: (ratings[n].modifier.number or 0, weights[n]))
            self.begin(best, levels)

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


def _mark_of(job: Occupation) -> tuple[str, ...]:
    """The abilities of its highest minimum, which is what it is known for."""
    return max(job.requires, key=lambda each: each.level).any_of if job.requires else ()


def _trade(sheet: Sheet, calling: Calling, arms: Sequence[str], random: Random) -> list[str]:
    """The abilities by which it meets its occupations, the chief first, and then their options."""
    ratings = sheet.ratings
    needs = [each for job in calling.jobs for each in job.requires]
    names = dict.fromkeys(name for each in needs for name in each.any_of)

    def rank(name: str) -> tuple[object, ...]:
        need = max((each for each in needs if name in each.any_of), key=lambda each: each.level)
        unmet = (ratings[name].modifier.number or 0) < need.level
        return unmet, -need.level, len(need.any_of), ratings[name].ability.athletic, random.random()

    trade = sorted((n for n in names if n not in calling.fighting or n in arms[:1]), key=rank)
    if calling.gentle and "riding" in ratings.by_role:
        trade.append(ratings.by_role["riding"].ability.name)
    return trade


def _pastimes(sheet: Sheet, calling: Calling) -> Counter[str]:
    """The odds of each ability that is neither athletic nor for fighting."""
    jobs = sheet.game.occupations
    if is_beast(sheet):
        return Counter(calling.instincts)
    marks = {name for job in jobs for name in _mark_of(job)} if calling.jobs else set()
    kindred = named_by(job for job in jobs if named_by([job]) & calling.skills)
    roles = {sheet.game.ability[name].role for name in calling.asked}
    horsey = calling.gentle or not roles.isdisjoint(HORSEMANSHIP)
    odds = Counter(dict.fromkeys(named_by(jobs) - marks, COMMON))
    odds.update({name: FITTING if name in marks else LIKELY for name in kindred})
    for name, rating in sheet.ratings.items():
        if calling.instincts[name] and name not in marks:
            odds[name] += LIKELY if calling.wild else FITTING
        if rating.ability.role in HORSEMANSHIP:
            hounds = calling.wild and rating.ability.role == "handling"
            odds[name] += FITTING if horsey or hounds else COMMON
    return odds


def _sports(sheet: Sheet, calling: Calling) -> Counter[str]:
    """The odds of each athletic ability. Cheap health is no reason to be a sprinter."""
    if is_beast(sheet):
        return Counter(dict.fromkeys(calling.instincts, COMMON))
    jobs = sheet.game.occupations
    martial = (job for job in jobs if calling.fighting.keys() & _mark_of(job))
    odds = Counter(dict.fromkeys(named_by(martial), LIKELY))
    for name, rating in sheet.ratings.items():
        if rating.ability.role == "strength":
            fights = MELEE in (calling.aim, calling.natural) or calling.aim == TOUGH
            odds[name] += LIKELY if fights else COMMON
        elif calling.instincts[name] and rating.ability.role not in MOVING:
            odds[name] += LIKELY if calling.wild and not odds[name] else COMMON
    return odds


def interests(
    sheet: Sheet, calling: Calling, arms: Sequence[str], random: Random
) -> dict[str, int]:
    """A weight for every ability that can rise. `arms` are those that it fights with."""
    trainer, aim, beast = Trainer(sheet, 0), calling.aim, is_beast(sheet)
    ratings = {name: r for name, r in sheet.ratings.items() if trainer.next_level(name)}
    pastimes, sports = _pastimes(sheet, calling), _sports(sheet, calling)
    odds: dict[str, Number] = {}
    for name, rating in ratings.items():
        # What it was born to or has begun is worth going on with.
        start = rating.modifier.number or 0
        if rating.ability.role in MOVING and not beast:
            start = rating.levels
        usual = sports[name] if rating.ability.athletic else pastimes[name]
        odds[name] = max(0, usual + FITTING * start + LIKELY * bool(rating.levels))

    def likeliest(names: list[str]) -> list[str]:
        """Then the rest, for a game that gives little to go by. Ways of moving come last."""
        rest = _drawn({name: not (odds[name] or beast) for name in names}, random)
        rest.sort(key=lambda name: ratings[name].ability.role in MOVING)
        return _drawn({name: odds[name] for name in names}, random) + rest

    trade = [name for name in _trade(sheet, calling, arms, random) if name in ratings]
    athletic = [name for name in ratings if ratings[name].ability.athletic]
    others = [n for n in ratings if not (n in calling.fighting or n in trade or n in athletic)]
    ranks = {
        "arms": [name for name in dict.fromkeys(arms) if name in ratings],
        "athletic": likeliest(athletic),
        "trade": trade,
        "other": likeliest(others),
    }
    if aim == TRADE and not trade:
        ranks["trade"], ranks["other"] = ranks["other"][:2], ranks["other"][2:]

    weights = {n: SPARE if odds[n] and n not in calling.fighting else UNFITTING for n in ratings}
    for group, names in ranks.items():
        scale = WEIGHTS[aim][group]
        if group == "trade":
            scale += scale[-1:] * len(names)
        else:
            scale += NEXT_LIKELIEST[: max(0, sum(bool(odds[name]) for name in names) - len(scale))]
        for name, weight in zip(names, scale, strict=False):
            weights[name] = max(weights[name], weight)
    return {name: weight * random.randint(80, 120) for name, weight in weights.items()}
