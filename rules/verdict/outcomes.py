"""A duel, cut short at the precision that words need, and its result as people say it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.fight.encounter.forecast import forecast
from rules.fight.state import Combatant, Play
from rules.numbers import Number, ratio, show_in
from rules.sheet import Sheet

MOST_STEPS = 12_000  # of each duel
# Each word with the least lead that earns it: in ten fights, those won less those lost.
Grades = Sequence[tuple[int, str]]


def tenths(chance: Number) -> int:
    return round(10 * chance)


def how_often(chance: Number) -> str:
    """Never "always" or "never", which a few hundred fights cannot show."""
    times = tenths(chance)
    special = {0: "hardly ever", 1: "1 time in 10", 10: "almost always"}
    return special.get(times, f"{times} times in 10")


class Outcome(NamedTuple):
    wins: Number
    losses: Number

    @property
    def draws(self) -> Number:
        return 1 - self.wins - self.losses

    @property
    def lead(self) -> int:
        return tenths(self.wins) - tenths(self.losses)

    def graded(self, grades: Grades) -> str:
        return next(word for least, word in grades if self.lead >= least)

    def told(self, distance: Number = 0, close: "Outcome | None" = None) -> str:
        """Such as "from 30 m, you win 7 times in 10; up close, 2 times in 10"."""
        often = how_often(self.wins)
        words = f"you {often} win" if tenths(self.wins) in (0, 10) else f"you win {often}"
        if tenths(self.draws) > 1:
            words += f" and draw {how_often(self.draws)}"
        if not distance:
            return words
        afar = f"from {show_in(distance, 'm')}".replace(" m", "\xa0m")
        if close is None:
            return f"{afar}, {words}"
        if tenths(close.wins) == tenths(self.wins):
            return f"{words}, {afar} or up close"
        return f"{afar}, {words}; up close, {how_often(close.wins)}"


def fought(who: Combatant, foe: Sheet, distance: Number, margin: Number) -> Outcome:
    sides = [who], [Combatant(foe, Play())]
    result = forecast(sides, margin=margin, distance=distance, most_steps=MOST_STEPS)
    return Outcome(result.party, result.foes)


def pooled(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome(*(ratio(sum(shares), len(outcomes)) for shares in zip(*outcomes, strict=True)))
