"""A duel's result, and one duel's timeline, as the page shows them."""

from collections import Counter
from typing import Any, NamedTuple

from characters.display.log import harm_words
from characters.panels.lanes import share
from rules.emblems import emblem_of
from rules.fight import clock
from rules.fight.duel import Duel, DuelEvent, duel, timeline
from rules.fight.encounter.distance import DISTANCE, attack_range, melee_reach, pace
from rules.fight.encounter.forecast import MOST_ROUNDS
from rules.fight.offense import Offense
from rules.names import capital, listed
from rules.numbers import Number, count, percent, rounded, show_in
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.verdict.style import shooting_distance

MARKED = (clock.HIT, clock.INTERRUPTED, clock.OUT)


class ChanceBar(NamedTuple):
    style: str  # its CSS class
    words: str
    chance: str
    x: str
    width: str


class Side(NamedTuple):
    style: str
    name: str
    emblem: str
    chance: str
    plan: str
    harmless: bool


def _opening(offense: Offense, tactic: str, gap: Number) -> str:
    actions, turns = offense.opening(tactic, gap)
    times = Counter(action.name for action in actions)
    what = listed(f"{n}\xa0×\xa0{name}" for name, n in times.items()) or "no attack"
    when = "turn" if turns == 1 else f"{rounded(turns)} turns"
    return f"in the first {when}: {what}"


def _plan(sheet: Sheet, foe: Sheet, tactic: str, distance: Number) -> str:
    offense = Offense(sheet, foe)
    who, close = offense.who, _opening(offense, tactic, 0)
    if distance <= melee_reach(who):
        return f"{capital(close)}."
    steps = []
    gap = min(distance, attack_range(who, offense.foe))
    if gap < distance:
        metres = pace(who)
        steps.append(f"Closes {show_in(metres, 'm')} a turn." if metres else "Cannot close.")
    if gap > melee_reach(who):
        steps.append(f"From {show_in(gap, 'm')}, {_opening(offense, tactic, gap)}.")
    return " ".join([*steps, f"Up close, {close}."])


def _length(turns: Number, rules: Ruleset) -> str:
    return f"{rounded(rules.turn * turns, 1)} s" if rules.real_time else count(turns, "turn")


def _bars(result: Duel) -> list[ChanceBar]:
    chances = [
        ("one", "", result.wins[0]),
        ("both", "Both are out", result.both_out),
        ("neither", f"Nobody is out after {MOST_ROUNDS} turns", result.undecided),
        ("two", "", result.wins[1]),
    ]
    bars = []
    start: Number = 0
    for style, words, chance in chances:
        if chance:
            bars.append(ChanceBar(style, words, percent(chance), share(start, 1), share(chance, 1)))
        start += chance
    return bars


def duel_context(
    pair: tuple[Sheet, Sheet], tactics: tuple[str, str], seed: int, distance: Number
) -> dict[str, Any]:
    one, two = pair
    names = (one.name, two.name if two.name != one.name else f"The other {two.name}")
    result = duel(one, two, tactics, seed, distance=distance)
    sides = [
        Side(
            style,
            names[n],
            emblem_of(pair[n]),
            percent(result.wins[n]),
            _plan(pair[n], pair[1 - n], tactics[n], distance),
            result.harmless[n],
        )
        for n, style in enumerate(("one", "two"))
    ]
    context: dict[str, Any] = {
        "sides": sides,
        "endings": _bars(result),
        "duels": f"{result.duels:,}" if result.duels else "",
        "margin": rounded(100 * result.margin, 1),
        "turns": [_length(turns, one.rules) for turns in result.turns or ()],
        "distance": show_in(distance, "m") if distance else "",
    }
    if not distance and (wished := max(map(shooting_distance, pair))):
        context["wished"] = f"{DISTANCE.typed(wished)} m"
    if one.rules.real_time and result.turns:
        context["timeline"] = _timeline(*timeline(one, two, tactics, seed, distance), names)
    return context


def _told(moment: DuelEvent) -> str:
    move = moment.move
    harm = harm_words(moment.harm)
    return {
        clock.HIT: f"{move} does {harm}",
        clock.MISSED: f"{move} does no harm",
        clock.INTERRUPTED: f"{move} is interrupted",
        clock.LIMITED: f"{move} is held to a half success",
        clock.RECOVERED: "Recovers stun",
        clock.OUT: "Is out",
    }[moment.kind]


def _timeline(moments: list[DuelEvent], seconds: Number, names: tuple[str, str]) -> dict[str, Any]:
    ends = (moment.time + moment.duration for moment in moments if moment.kind == clock.BEGAN)
    span = max(ends, default=seconds)
    lanes = []
    for side, name in enumerate(names):
        own = [moment for moment in moments if moment.side == side]
        begun = (moment for moment in own if moment.kind == clock.BEGAN)
        bars = [(share(each.time, span), share(each.duration, span)) for each in begun]
        marks = [(share(each.time, span), each.kind) for each in own if each.kind in MARKED]
        lanes.append((name, bars, marks))
    rows = [
        (rounded(moment.time), names[moment.side], _told(moment))
        for moment in moments
        if moment.kind != clock.BEGAN
    ]
    return {"lanes": lanes, "rows": rows, "end": rounded(span), "seconds": rounded(seconds)}
