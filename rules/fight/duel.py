"""Who wins a duel, and how soon: the forecast of one against one."""

from math import ceil
from typing import NamedTuple

from rules.fight.bouts import Duelist, bout
from rules.fight.encounter import forecast
from rules.fight.offense import Offense
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Harm
from rules.fight.tactics import BEST
from rules.numbers import Number
from rules.sheet import Sheet


class Duel(NamedTuple):
    wins: tuple[Number, Number]
    both_out: Number
    undecided: Number  # nobody is out after the forecast's MOST_ROUNDS
    margin: Number  # of each chance, at 95% confidence; 0 if the result is certain
    duels: int
    turns: tuple[Number, Number, Number] | None  # a tenth, half and nine tenths end by these
    harmless: tuple[bool, bool]  # whether each side cannot hurt the other with its tactic


class DuelEvent(NamedTuple):
    """An event of a real-time duel, in seconds."""

    time: Number
    side: int
    kind: str
    move: str
    duration: Number
    harm: Harm


def duel(
    one: Sheet,
    two: Sheet,
    tactics: tuple[str, str] = (BEST, BEST),
    seed: int = 0,
    margin: Number = forecast.MARGIN,
    distance: Number = 0,
) -> Duel:
    """Both start unhurt and standing. Duels are fought until the margin is met."""
    openings = Offense(one, two).opening(tactics[0]), Offense(two, one).opening(tactics[1])
    harmless = not openings[0].actions, not openings[1].actions
    if all(harmless):
        return Duel((0, 0), 0, 1, 0, 0, None, harmless)
    sides = [Combatant(one, Play())], [Combatant(two, Play())]
    result = forecast.forecast(sides, tactics, seed, margin, distance)
    times = sorted(ending.turns for ending in result.endings if any(ending.out))

    def ended_by(tenths: int) -> Number:
        return times[ceil(len(times) * tenths / 10) - 1]

    return Duel(
        wins=(result.party, result.foes),
        both_out=result.share(True, True),
        undecided=result.share(False, False),
        margin=result.margin,
        duels=len(result.endings),
        turns=(ended_by(1), ended_by(5), ended_by(9)) if times else None,
        harmless=harmless,
    )


def timeline(
    one: Sheet,
    two: Sheet,
    tactics: tuple[str, str] = (BEST, BEST),
    seed: int = 0,
    distance: Number = 0,
) -> tuple[list[DuelEvent], Number]:
    """One duel on an engine's real-time clock, where blows can be interrupted, and its seconds."""
    forecast.check_speed(one, two)
    duelists = Duelist(one, two, tactics[0]), Duelist(two, one, tactics[1])
    clock = bout(*duelists, forecast.seeded_dice(seed), distance)
    events = [
        DuelEvent(
            time,
            clock.fighters.index(fighter),
            kind,
            move.strike.blow.name if move else "",
            move.duration if move else 0,
            harm,
        )
        for time, kind, fighter, move, harm in clock.events
    ]
    return events, clock.now
