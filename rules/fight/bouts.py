"""One duel, fought to its end: by turns on the tabletop, or on the real-time clock."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import ceil, floor, lcm
from typing import NamedTuple, TypeVar

from rules.fight.clock import Clock, Event
from rules.fight.effort import Effort, effort
from rules.fight.encounter.choices import EFFECT_AT
from rules.fight.encounter.forecast import MOST_ROUNDS, Skirmish
from rules.fight.fighters import Fighter, Move
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Dice
from rules.fight.tactics import Offense, Volley
from rules.fight.wounds import Hit, WoundChart, Wounds
from rules.numbers import Number, exact, ratio

MOST_TURNS = MOST_ROUNDS

T = TypeVar("T")
Table = dict[Dice, Hit | None]


class Ending(NamedTuple):
    out: tuple[bool, bool]
    time: Number  # in the ticks of its bout


class Side:
    """A duelist, who keeps to one tactic."""

    def __init__(self, offense: Offense, tactic: str) -> None:
        self.offense, self.tactic, self.sheet = offense, tactic, offense.sheet
        self.unhurt = WoundChart(self.sheet.health.number, self.sheet.rules).at(0, 0)
        self._volleys: dict[Effort, Volley] = {}
        self._by_damage: dict[Number, Volley] = {}

    def volley(self, damage: Number) -> Volley:
        if damage not in self._by_damage:
            if (room := effort(self.sheet, damage)) not in self._volleys:
                self._volleys[room] = self.offense.volley(self.tactic, damage)
            self._by_damage[damage] = self._volleys[room]
        return self._by_damage[damage]


class _Plans(dict[Wounds, T]):
    """What a side does at each state of its wounds, worked out once for each volley."""

    def __init__(self, side: Side, plan: Callable[[Volley], T]) -> None:
        self.side, self.plan = side, cache(plan)

    def __missing__(self, wounds: Wounds) -> T:
        plan = self[wounds] = self.plan(self.side.volley(wounds.total))
        return plan


class TabletopBout:
    ticks_a_turn: Number = 1

    def __init__(self, sides: tuple[Side, Side], dice: Callable[[], Dice]) -> None:
        one, two = ([Combatant(side.sheet, Play())] for side in sides)
        self._skirmish = Skirmish((one, two), (sides[0].tactic, sides[1].tactic), dice)

    def fight(self, number: int) -> Ending:
        return Ending(*self._skirmish.fight()[:2])


class RealTimeBout:
    def __init__(self, sides: tuple[Side, Side], dice: Callable[[], Dice]) -> None:
        self.sides, self.dice = sides, dice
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
        self.plans = [_Plans(side, self._cycle) for side in sides]
        self.fighters = Fighter(sides[0].sheet), Fighter(sides[1].sheet)

    def _cycle(self, volley: Volley) -> list[Move]:
        """The moves that repeat, with a secondary weapon's spread among the lead's."""
        if not volley.parts:
            return []
        duration = _duration(volley, self.ticks_a_turn)
        effect = exact(duration * EFFECT_AT)
        lead, *second = (Move(option.strike, duration, effect) for option, _ in volley.parts)
        if not second:
            return [lead]
        total = sum(rate for _, rate in volley.parts)
        share = Fraction(volley.parts[1][1], total)
        length = min(share.denominator, ceil(total * MOST_TURNS) + 1)
        return [
            second[0] if floor((n + 1) * share) > floor(n * share) else lead for n in range(length)
        ]

    def fight(self, number: int, log: list[Event] | None = None) -> Ending:
        one, two = self.fighters
        one.wounds, two.wounds = (side.unhurt for side in self.sides)
        clock = Clock(self.fighters, self.dice, self.ticks, log is not None)
        limit = MOST_TURNS * self.ticks_a_turn
        pairs = ((0, one, two, self.plans[0]), (1, two, one, self.plans[1]))
        begun = [0, 0]
        while clock.now < limit:
            now, stop = clock.now, limit
            for place, me, foe, plans in pairs:
                if me.free_at <= now:
                    if not (cycle := plans[me.wounds]):
                        continue
                    clock.begin(me, cycle[begun[place] % len(cycle)], foe)
                    begun[place] += 1
                if me.free_at < stop:
                    stop = me.free_at
            if clock.run_to(stop):
                break
        if log is not None:
            log += clock.events
        return Ending((one.out, two.out), clock.now)


def _duration(volley: Volley, turn: Number) -> Number:
    return ratio(turn, sum(rate for _, rate in volley.parts))
