"""One duel, fought to its end on the real-time clock."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import ceil, floor, lcm
from typing import NamedTuple

from rules.fight.clock import Clock
from rules.fight.encounter.choices import EFFECT_AT
from rules.fight.encounter.forecast import MOST_ROUNDS
from rules.fight.fighters import Fighter, Move
from rules.fight.strikes import Dice
from rules.fight.tactics import Offense, Volley
from rules.numbers import Number, exact, ratio
from rules.sheet import Sheet


class Side(NamedTuple):
    """A duelist, who keeps to one tactic."""

    offense: Offense
    tactic: str

    @property
    def sheet(self) -> Sheet:
        return self.offense.sheet

    def volley(self, damage: Number) -> Volley:
        return self.offense.volley(self.tactic, damage)


class RealTimeBout:
    def __init__(self, sides: tuple[Side, Side], dice: Callable[[], Dice]) -> None:
        self.dice = dice
        rules = sides[0].sheet.rules
        # Whole ticks keep the clock exact and quick. Volleys change only at this threshold.
        times = [
            EFFECT_AT * _duration(volley, rules.turn)
            for side in sides
            for damage in (0, side.sheet.health.number * rules.out_above)
            if (volley := side.volley(damage)).parts
        ]
        self.ticks = lcm(*(time.denominator for time in [rules.turn, *times]))
        self.ticks_a_turn = exact(rules.turn * self.ticks)
        self.sides = sides
        self.fighters = Fighter(sides[0].sheet), Fighter(sides[1].sheet)

    def _cycle(self, side: Side, damage: Number) -> list[Move]:
        """The moves that repeat, with a secondary weapon's spread among the lead's."""
        volley = side.volley(damage)
        if not volley.parts:
            return []
        duration = _duration(volley, self.ticks_a_turn)
        effect = exact(duration * EFFECT_AT)
        lead, *second = (Move(option.strike, duration, effect) for option, _ in volley.parts)
        if not second:
            return [lead]
        total = sum(rate for _, rate in volley.parts)
        share = Fraction(volley.parts[1][1], total)
        length = min(share.denominator, ceil(total * MOST_ROUNDS) + 1)
        return [
            second[0] if floor((n + 1) * share) > floor(n * share) else lead for n in range(length)
        ]

    def fight(self) -> Clock:
        """Returns the clock as it stopped, with its events."""
        one, two = self.fighters
        clock = Clock(self.fighters, self.dice, self.ticks)
        limit = MOST_ROUNDS * self.ticks_a_turn
        cycle_of = cache(self._cycle)
        begun = [0, 0]
        while clock.now < limit:
            now, stop = clock.now, limit
            for place, (me, foe) in enumerate([(one, two), (two, one)]):
                if me.free_at <= now:
                    cycle = cycle_of(self.sides[place], me.damage)
                    if not cycle:
                        continue
                    clock.begin(me, cycle[begun[place] % len(cycle)], foe)
                    begun[place] += 1
                if me.free_at < stop:
                    stop = me.free_at
            if clock.run_to(stop):
                break
        return clock


def _duration(volley: Volley, turn: Number) -> Number:
    return ratio(turn, sum(rate for _, rate in volley.parts))
