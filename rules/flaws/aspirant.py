"""The least that a member of one template pays to meet an occupation's requirements."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import ceil, inf

from rules.abilities import Rating, Ratings, rate
from rules.flaws.helps import Help, abilities_asked
from rules.flaws.work import Work
from rules.game import Game
from rules.numbers import Number
from rules.occupation import Occupation, Requirement
from rules.scale import triangle
from rules.suggest.requirements import Need, Way, legal_levels, price_of
from rules.traits import Effects, Trait


class Aspirant:
    """The members of one template, who want one occupation."""

    def __init__(self, game: Game, name: str, price: Number, goal: Occupation, work: Work) -> None:
        self.game, self.rules, self.template = game, game.rules, game.template[name]
        self.price, self.goal, self.work = price, goal, work
        self.given = frozenset((*self.template.traits, *goal.traits))

    def cannot_buy(self, need: Requirement) -> bool:
        ratings = self._ratings([self.goal], self._effects(self.given))
        return self._needs([need], ratings).get(need) == () and not any(
            self._shortfalls(need, ratings)
        )

    def prices(self, helps: Sequence[Help], most: Number | float) -> Iterator[Number]:
        """Of ever cheaper members who qualify, down to the least. Branch and bound."""
        helps = [each for each in helps if self._may_take(each)]
        least: Number | float = inf
        trials: list[tuple[tuple[Help, ...], int]] = [((), 0)]
        while trials:
            chosen, decided = trials.pop()
            price = self.price_with(chosen, helps[decided:])
            if price is None or price > most or price >= least:
                continue
            if decided < len(helps):
                trials += [((*chosen, helps[decided]), decided + 1), (chosen, decided + 1)]
            else:
                least = price
                yield price

    def price_with(self, chosen: Sequence[Help] = (), hoped: Sequence[Help] = ()) -> Number | None:
        """None if it cannot qualify. The `hoped` count as free, and as having no drawback."""
        self.work.spend(1 + len(chosen) + len(hoped))
        held = [self.goal, *(each.occupation for each in chosen if each.occupation)]
        most = self.rules.max_occupations
        if most is not None and len(held) > max(1, most):
            return None
        traits = self.given.union(*(each.traits for each in chosen))
        others = {name for each in hoped for name in each.traits} - traits
        ratings = self._ratings(held, self._effects(traits, others))
        needs = self._needs((need for each in held for need in each.requires), ratings)
        bought = [each.bought for each in chosen if each.bought]
        totals = [
            self._total(unmet)
            for levels, unmet in self._ways_by_disability(needs, ratings)
            if all(unmet) and self._allows(levels, bought)
        ]
        return min(totals) + sum(max(0, each.points) for each in bought) if totals else None

    def _may_take(self, help: Help) -> bool:
        listed = help.occupation.templates if help.occupation else ()
        self.work.spend(1 + len(listed) // 100)
        return not (help.traits <= self.given or (listed and self.template.name not in listed))

    def _ways_by_disability(
        self, needs: dict[Requirement, Need], ratings: Ratings
    ) -> Iterator[tuple[dict[str, Number], list[Need]]]:
        """A requirement may name a disability: each choice of levels, and what it leaves unmet."""
        shortfalls = {need: dict(self._shortfalls(need, ratings)) for need in needs}
        choices: dict[str, set[Number]] = {}
        for short in shortfalls.values():
            for name, levels in short.items():
                choices.setdefault(name, {0}).add(levels)
        for chosen in product(*map(sorted, choices.values())):
            self.work.spend(1 + len(needs))
            floors = dict(zip(choices, chosen, strict=True))
            unmet = [
                ways
                for need, ways in needs.items()
                if all(floors[name] < levels for name, levels in shortfalls[need].items())
            ]
            yield floors, unmet

    def _allows(self, levels: dict[str, Number], bought: list[Trait]) -> bool:
        """Whether the disabilities among these are within the game's limits."""
        refunds = [triangle(n) for n in levels.values() if n]
        refunds += [-trait.points for trait in bought if trait.points < 0]
        if not refunds:
            return True
        inborn = sum(
            self.game.ability[row.ability].disability and not levels.get(row.ability)
            for row in self.template.abilities
            if row.modifier > 0
        )
        most, room = self.rules.max_disabilities, self.rules.max_disability_points
        few = most is None or len(refunds) + inborn <= most
        return few and (room is None or sum(refunds) <= room)

    def _effects(self, traits: Iterable[str], hoped: Iterable[str] = ()) -> Effects:
        named = [(name, each) for name in traits for each in self.game.trait[name].effects]
        named += [(n, e) for n in hoped for e in self.game.trait[n].effects if e.amount >= 0]
        self.work.spend(len(named))
        return Effects(named)

    def _ratings(self, occupations: Iterable[Occupation], effects: Effects) -> Ratings:
        inborn = {row.ability: row for row in self.template.abilities}
        ratings = Ratings(
            rate(self.game.ability[name], inborn.get(name), 0, effects.on(ability=name))
            for name in abilities_asked(occupations)
        )
        self.work.spend(1 + len(inborn) // 10 + len(ratings))
        return ratings

    def _needs(self, needs: Iterable[Requirement], ratings: Ratings) -> dict[Requirement, Need]:
        """Those that are unmet, with the levels that could be paid for to meet each."""
        return {
            need: tuple(
                Way(rating.ability.name, levels, rating.price_of_reaching(levels))
                for rating, short in self._gaps(need, ratings)
                if (levels := legal_levels(rating, short, self.rules))
            )
            for need in needs
            if not need.is_met(ratings)
        }

    def _shortfalls(self, need: Requirement, ratings: Ratings) -> Iterator[tuple[str, Number]]:
        """The levels of each disability that would meet it."""
        for rating, short in self._gaps(need, ratings):
            if rating.ability.disability:
                gain = short if self.rules.fractions else ceil(short)
                if levels := rating.levels_to_gain(gain, self.rules.max_level):
                    yield rating.ability.name, levels

    def _gaps(self, need: Requirement, ratings: Ratings) -> Iterator[tuple[Rating, Number]]:
        self.work.spend(len(need.any_of))
        for rating in map(ratings.__getitem__, need.any_of):
            if rating.available and not rating.ability.retired:
                yield rating, need.level - (rating.modifier.number or 0)

    def _total(self, needs: list[Need]) -> Number:
        """The template, and the cheapest levels that meet these."""
        if not self.goal.starting:  # Any price will do, so none is searched for.
            return self.price
        plan = self.work.cheapest(needs)
        self.work.spend()
        return self.price + price_of(plan)
