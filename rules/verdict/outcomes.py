"""A duel, cut short at the precision that words need, and its result as people say it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.fight.encounter.forecast import forecast
from rules.fight.state import Combatant, Play
from rules.numbers import Number, ratio, show_in
from rules.sheet import Sheet

STEPS = 600  # over its margin, is the most that a duel may take: 12,000 at 5 points
# Each word with the least lead that earns it: in ten fights, those won less those lost.
Grades = Sequence[tuple[int, str]]
CLEAR = 3  # the least lead of a fight that is not close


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
        """From the figures as they are told, so that the same words always get the same grade."""
        losses = 10 - tenths(self.wins) - self.told_draws
        return tenths(self.wins) - losses

    def graded(self, grades: Grades) -> str:
        return next(word for least, word in grades if self.lead >= least)

    @property
    def told_draws(self) -> int:
        """In 10. They are told as soon as they would otherwise be taken for losses."""
        return min(tenths(self.draws), 10 - tenths(self.wins))

    def _record(self) -> str:
        wins, draws, often = tenths(self.wins), self.told_draws, how_often(self.wins)
        if draws == 10:
            return "it is almost always a draw"
        if draws and not wins:
            return f"you draw {how_often(self.draws)} and hardly ever win"
        if draws:
            return f"you win {often} and draw {draws}"
        return f"you {often} win" if wins in (0, 10) else f"you win {often}"

    def told(self, distance: Number = 0, close: "Outcome | None" = None) -> str:
        """Such as "from 30 m, you win 7 times in 10; up close, 2 times in 10"."""
        words = self._record()
        if not distance:
            return words
        afar = f"from {show_in(distance, 'm')}".replace(" m", "\xa0m")
        if close is None:
            return f"{afar}, {words}"
        if close._record() == words:
            return f"{words}, {afar} or up close"
        near = close._record() if self.told_draws or close.told_draws else how_often(close.wins)
        return f"{afar}, {words}; up close, {near}"


def fought(who: Combatant, foes: Sequence[Sheet], distance: Number, margin: Fraction) -> Outcome:
    sides = [who], [Combatant(foe, Play()) for foe in foes]
    result = forecast(sides, margin=margin, distance=distance, most_steps=STEPS // margin)
    return Outcome(result.party, result.foes)


def pooled(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome(*(ratio(sum(shares), len(outcomes)) for shares in zip(*outcomes, strict=True)))
