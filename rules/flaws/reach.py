"""Whether any legal character can hold an occupation.

Most occupations are settled by levels alone. Only for the rest are traits and refunds searched.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from math import inf

from rules.abilities import Rating, Ratings, rate
from rules.flaws.helps import Help, abilities_asked, helps_in, helps_toward
from rules.flaws.refunds import Disability, best_refunds, refund_ceiling
from rules.flaws.work import Work
from rules.game import Game
from rules.names import some_of
from rules.numbers import Number
from rules.occupation import Occupation, Requirement
from rules.suggest.requirements import Need, Way, legal_levels, price_of
from rules.template import Template
from rules.traits import Effects


class Reach:
    """What the searches of one game share."""

    def __init__(self, game: Game) -> None:
        self.game = game
        playable = (each for each in game.templates if each.playable and not each.retired)
        self.price = {each.name: game.price_of(each).number for each in playable}
        self._cheapest_first = sorted(self.price, key=self.price.__getitem__)
        self.disabilities = [a.name for a in game.abilities if a.disability and not a.retired]
        self._ceilings: dict[str, Number | None] = {}

    @cached_property
    def helps(self) -> list[Help]:
        return helps_in(self.game)

    def ceiling(self, template: Template) -> Number | None:
        if template.name not in self._ceilings:
            self._ceilings[template.name] = refund_ceiling(template, self.game.rules)
        return self._ceilings[template.name]

    def obstacle(self, occupation: Occupation, work: Work) -> str | None:
        """Why nobody can hold it. Raises `TooMuchWork` rather than guess."""
        if not (occupation.requires or occupation.templates):
            return None
        names = occupation.templates or self._cheapest_first
        if not (names := [name for name in names if name in self.price]):
            if occupation.templates:
                return f"It is only for {some_of(occupation.templates)}, which no player can be."
            return "The game has no playable template to meet its requirements."
        aspirants = []
        for name in names:
            aspirants.append(Aspirant(self, self.game.template[name], occupation, work))
            if aspirants[-1].qualifies_plainly():
                return None
        helps = helps_toward(self.game, occupation, self.helps, work)
        if any(each.qualifies_somehow(helps) for each in aspirants):
            return None
        return self._words(occupation, aspirants)

    def _words(self, occupation: Occupation, aspirants: list["Aspirant"]) -> str:
        rules = self.game.rules
        totals = [(a.plain_total, a.template.name) for a in aspirants if a.plain_total is not None]
        if totals:
            total, name = min(totals)
            return (
                f"The cheapest template for it is {name}, which with the levels needed costs "
                f"{rules.show_cp(total)}. The budget is {rules.show_cp(rules.budget)}, and no "
                "disability or lower build closes the gap."
            )
        who = "template that it is open to" if occupation.templates else "playable template"
        for need in occupation.requires:
            if all(need in each.beyond_it for each in aspirants):
                return f"It needs {need.brief}, and no {who} can buy that much."
        return f"No {who} can meet all of its requirements."


class Aspirant:
    """The members of one template, who want one occupation."""

    def __init__(self, reach: Reach, template: Template, goal: Occupation, work: Work) -> None:
        self.reach, self.game, self.rules = reach, reach.game, reach.game.rules
        self.template, self.goal, self.work = template, goal, work
        self.price = reach.price[template.name]
        self.budget = self.rules.budget if goal.starting else inf
        self.given = frozenset((*template.traits, *goal.traits))
        # With nothing but levels bought:
        needs = self._needs(goal.requires, self._ratings([goal], self._effects(self.given)))
        self.beyond_it = [requirement for requirement, ways in needs.items() if not ways]
        self.plain_total = self._total(needs.values())

    def qualifies_plainly(self) -> bool:
        return self.plain_total is not None and self.plain_total <= self.budget

    def qualifies_somehow(self, helps: Sequence[Help]) -> bool:
        helps = [each for each in helps if self._may_take(each)]
        if not self._has_hope(helps):
            return False
        weighed = {each.bought.name for each in helps if each.bought}
        choices = (chosen for n in range(len(helps) + 1) for chosen in combinations(helps, n))
        return any(self._qualifies_with(chosen, weighed) for chosen in choices)

    def _may_take(self, help: Help) -> bool:
        listed = help.occupation.templates if help.occupation else ()
        self.work.spend(1 + len(listed) // 100)
        return not (help.traits <= self.given or (listed and self.template.name not in listed))

    def _has_hope(self, helps: Sequence[Help]) -> bool:
        """Whether it would qualify if all that helps were free, and had no drawback."""
        hoped = frozenset[str]().union(*(each.traits for each in helps)) - self.given
        ratings = self._ratings([self.goal], self._effects(self.given, hoped))
        needs = self._needs(self.goal.requires, ratings)
        total = self._total(
            ways for need, ways in needs.items() if not any(self._shortfalls(need, ratings))
        )
        return total is not None and self._within_ceiling(total)

    def _within_ceiling(self, total: Number) -> bool:
        ceiling = self.reach.ceiling(self.template)
        return ceiling is None or total - ceiling <= self.budget

    def _qualifies_with(self, chosen: Sequence[Help], weighed: set[str]) -> bool:
        """`weighed` are the traits that are bought only if chosen, for their effects matter."""
        self.work.spend(1 + len(chosen))
        held = [self.goal, *(each.occupation for each in chosen if each.occupation)]
        most = self.rules.max_occupations
        if most is not None and len(held) > max(1, most):
            return False
        bought = [each.bought for each in chosen if each.bought]
        ratings = self._ratings(held, self._effects(self.given.union(*(h.traits for h in chosen))))
        needs = self._needs((need for each in held for need in each.requires), ratings)
        refunding = [Disability.of_trait(each, required=True) for each in bought if each.points < 0]
        for floors, unmet in self._ways_by_disability(needs, ratings):
            if (total := self._total(unmet)) is None:
                continue
            total += sum(max(0, each.points) for each in bought)
            if not self._within_ceiling(total):
                continue
            disabilities = [*refunding, *self._disabilities(floors, weighed)]
            refunds = best_refunds(self.game, self.template, disabilities, self.work)
            if any(total - refund <= self.budget for refund in refunds):
                return True
        return False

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

    def _disabilities(self, floors: dict[str, Number], weighed: set[str]) -> Iterator[Disability]:
        self.work.spend(len(self.reach.disabilities) + len(self.game.traits))
        for rating in self._rated(self.reach.disabilities, Effects(())).values():
            if rating.available:
                yield Disability.of_ability(rating, floors.get(rating.ability.name, 0), self.rules)
        for trait in self.game.traits:
            closed = trait.restricted or trait.retired or trait.name in self.template.traits
            if trait.points < 0 and not closed and trait.name not in weighed:
                yield Disability.of_trait(trait, required=False)

    def _effects(self, traits: Iterable[str], hoped: Iterable[str] = ()) -> Effects:
        named = [(name, each) for name in traits for each in self.game.trait[name].effects]
        named += [(n, e) for n in hoped for e in self.game.trait[n].effects if e.amount >= 0]
        self.work.spend(len(named))
        return Effects(named)

    def _ratings(self, occupations: Iterable[Occupation], effects: Effects) -> Ratings:
        return self._rated(abilities_asked(occupations), effects)

    def _rated(self, names: Iterable[str], effects: Effects) -> Ratings:
        inborn = {row.ability: row for row in self.template.abilities}
        ratings = Ratings(
            rate(self.game.ability[name], inborn.get(name), 0, effects.on(ability=name))
            for name in names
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
        gaps = self._gaps(need, ratings)
        return ((rating.ability.name, short) for rating, short in gaps if rating.ability.disability)

    def _gaps(self, need: Requirement, ratings: Ratings) -> Iterator[tuple[Rating, Number]]:
        self.work.spend(len(need.any_of))
        for rating in map(ratings.__getitem__, need.any_of):
            if rating.available and not rating.ability.retired:
                yield rating, need.level - (rating.modifier.number or 0)

    def _total(self, unmet: Iterable[Need]) -> Number | None:
        """The template, and the cheapest levels that meet these."""
        needs = list(unmet)
        if not all(needs):
            return None
        if not self.goal.starting:  # Any price will do, so none is searched for.
            return self.price
        plan = self.work.cheapest(needs)
        self.work.spend()
        return self.price + price_of(plan)
