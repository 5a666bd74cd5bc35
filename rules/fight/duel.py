"""Who wins a duel, and how soon: many seeded duels, with the margin of their result."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import chain, count
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from rules.fight.bouts import Ending, RealTimeBout, Side, TabletopBout
from rules.fight.clock import Event
from rules.fight.strikes import THROWS, Dice, Harm
from rules.fight.tactics import BEST, Offense
from rules.numbers import Number, ratio
from rules.sheet import Sheet
from rules.spelling import Refused

MARGIN = Fraction(2, 100)
BATCH = 50  # even, so that each side goes first equally often
MOST_ACTIONS = 20
MOST_BLOWS = 1_000_000  # in all the duels together; past it, the margin is left wider
_Z = 1.96  # 95% confidence


class Duel(NamedTuple):
    wins: tuple[Number, Number]
    both_out: Number
    undecided: Number  # nobody is out after MOST_TURNS
    margin: Number  # of each chance, at 95% confidence; 0 if the result is certain
    duels: int
    turns: tuple[Number, Number, Number] | None  # a tenth, half and nine tenths end by these
    harmless: tuple[bool, bool]  # whether each side cannot hurt the other with its tactic


class Moment(NamedTuple):
    """An event of a real-time duel, in seconds."""

    time: Number
    side: int
    kind: str
    move: str
    duration: Number
    harm: Harm


def seeded_dice(seed: int) -> Callable[[], Dice]:
    random = Random(seed)
    return chain.from_iterable(random.choices(THROWS, k=256) for _ in count()).__next__


def _sides(one: Sheet, two: Sheet, tactics: tuple[str, str]) -> tuple[Side, Side]:
    for sheet in (one, two):
        if sheet.actions.number > MOST_ACTIONS:
            raise Refused(f"{sheet.name} has over {MOST_ACTIONS} actions a turn: too many to duel.")
    return Side(Offense(one, two), tactics[0]), Side(Offense(two, one), tactics[1])


def duel(
    one: Sheet,
    two: Sheet,
    tactics: tuple[str, str] = (BEST, BEST),
    seed: int = 0,
    margin: Number = MARGIN,
) -> Duel:
    """Both start unhurt, standing and in reach. Duels are fought until the margin is met."""
    sides = _sides(one, two, tactics)
    harmless = not sides[0].volley(0).harm, not sides[1].volley(0).harm
    if all(harmless):
        return Duel((0, 0), 0, 1, 0, 0, None, harmless)
    bout = (RealTimeBout if one.rules.real_time else TabletopBout)(sides, seeded_dice(seed))
    endings: list[Ending] = []
    tally: Counter[tuple[bool, bool]] = Counter()
    blows_a_turn = one.actions.number + two.actions.number + 2
    ticks_left = ratio(MOST_BLOWS * bout.ticks_a_turn, blows_a_turn)
    while not endings or (_margin(tally) > margin and ticks_left > 0):
        batch = [bout.fight(number) for number in range(BATCH)]
        endings += batch
        ticks_left -= sum(ending.time for ending in batch)
        tally.update(ending.out for ending in batch)
    times = sorted(ending.time for ending in endings if any(ending.out))

    def share(*out: bool) -> Number:
        return ratio(tally[out[0], out[1]], len(endings))

    def ended_by(tenths: int) -> Number:
        return ratio(times[ceil(len(times) * tenths / 10) - 1], bout.ticks_a_turn)

    return Duel(
        wins=(share(False, True), share(True, False)),
        both_out=share(True, True),
        undecided=share(False, False),
        margin=_margin(tally),
        duels=len(endings),
        turns=(ended_by(1), ended_by(5), ended_by(9)) if times else None,
        harmless=harmless,
    )


def _margin(tally: Counter[tuple[bool, bool]]) -> Fraction:
    """The farthest that any share's Wilson interval reaches from it, rounded up."""
    n = tally.total()

    def reach(p: float) -> float:
        spread = _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
        return (spread + abs(0.5 - p) * _Z**2 / n) / (1 + _Z**2 / n)

    return Fraction(ceil(10_000 * max(reach(times / n) for times in tally.values())), 10_000)


def timeline(
    one: Sheet, two: Sheet, tactics: tuple[str, str] = (BEST, BEST), seed: int = 0
) -> tuple[list[Moment], Number]:
    """The first of the real-time duels that `duel` fights with this seed, and its seconds."""
    bout = RealTimeBout(_sides(one, two, tactics), seeded_dice(seed))
    events: list[Event] = []
    ending = bout.fight(0, events)
    moments = [
        Moment(
            ratio(time, bout.ticks),
            bout.fighters.index(fighter),
            kind,
            move.strike.blow.name if move else "",
            ratio(move.duration, bout.ticks) if move else 0,
            harm,
        )
        for time, kind, fighter, move, harm in events
    ]
    return moments, ratio(ending.time, bout.ticks)
