"""A duel's result, and one duel's timeline, as the page shows them."""

from collections import Counter
from typing import Any, NamedTuple

from characters.display.log import harm_words
from characters.panels.lanes import share
from rules.fight import clock
from rules.fight.duel import DuelEvent, duel, timeline
from rules.fight.encounter.forecast import MOST_ROUNDS
from rules.fight.offense import Offense
from rules.names import listed
from rules.numbers import Number, count, percent, rounded, show
from rules.ruleset import Ruleset
from rules.sheet import Sheet

MARKED = (clock.HIT, clock.INTERRUPTED, clock.OUT)


class ChanceBar(NamedTuple):
    style: str  # its CSS class
    words: str
    chance: str
    x: str
    width: str


def _plan(sheet: Sheet, foe: Sheet, tactic: str) -> str:
    actions, turns = Offense(sheet, foe).opening(tactic)
    times = Counter(action.name for action in actions)
    when = "turn" if turns == 1 else f"{show(turns)} turns"
    what = listed(f"{n}\xa0×\xa0{name}" for name, n in times.items()) or "no attack"
    return f"in the first {when}: {what}"


def _length(turns: Number, rules: Ruleset) -> str:
    return f"{rounded(rules.turn * turns, 1)} s" if rules.real_time else count(turns, "turn")


def duel_context(pair: tuple[Sheet, Sheet], tactics: tuple[str, str], seed: int) -> dict[str, Any]:
    one, two = pair
    names = (one.name, two.name if two.name != one.name else f"The other {two.name}")
    result = duel(one, two, tactics, seed)
    chances = [
        ("one", f"{names[0]} wins", result.wins[0]),
        ("both", "Both are out", result.both_out),
        ("neither", f"Nobody is out after {MOST_ROUNDS} turns", result.undecided),
        ("two", f"{names[1]} wins", result.wins[1]),
    ]
    endings = []
    start: Number = 0
    for style, words, chance in chances:
        if chance or style in ("one", "two"):
            endings.append(
                ChanceBar(style, words, percent(chance), share(start, 1), share(chance, 1))
            )
        start += chance
    plans = _plan(one, two, tactics[0]), _plan(two, one, tactics[1])
    context: dict[str, Any] = {
        "endings": endings,
        "duels": f"{result.duels:,}" if result.duels else "",
        "margin": rounded(100 * result.margin, 1),
        "turns": [_length(turns, one.rules) for turns in result.turns or ()],
        "sides": list(zip(names, plans, result.harmless, strict=True)),
    }
    if one.rules.real_time and result.duels:
        context["timeline"] = _timeline(*timeline(one, two, tactics, seed), names)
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
