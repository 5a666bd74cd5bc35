"""How a character fares against three foes: an easy one, an even one and a hard one."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.emblems import emblem_of
from rules.fight.encounter.forecast import is_too_fast
from rules.fight.state import Combatant
from rules.names import capital
from rules.numbers import Number
from rules.sheet import Sheet
from rules.verdict.outcomes import Outcome, fought, tenths
from rules.verdict.style import main_attack

MARGIN, ROUGHLY = Fraction(5, 100), Fraction(15, 100)
EASY, DEADLY, DRAWN = "Easy", "Deadly", "A draw"
GRADES = ((6, EASY), (3, "Good odds"), (-2, "Even"), (-7, "Hard"), (-10, DEADLY))
WANTED = (0, -6, 8)  # the leads of an even, a hard and an easy fight


class Match(NamedTuple):
    key: str
    name: str
    emblem: str
    grade: str
    wins: int  # in 10
    words: str


def is_threat(sheet: Sheet) -> bool:
    """It can get about on land or in the air, attack, and be simulated."""
    moves = sheet.movement.ground.number or sheet.movement.air.number
    return bool(moves and main_attack(sheet)) and not is_too_fast(sheet)


def matches(
    who: Combatant, foes: Mapping[str, Sheet], distance: Number, shown: Sequence[str] = ()
) -> list[Match]:
    """Foes that are `shown` stay until it outgrows them, so that an edit's effect can be seen."""

    @cache
    def against(key: str) -> Match:
        foe = foes[key]
        outcome = fought(who, foe, distance, MARGIN)
        close = fought(who, foe, 0, MARGIN) if distance else None
        grade = DRAWN if tenths(outcome.draws) > 5 else outcome.graded(GRADES)
        words = f"{capital(outcome.told(distance, close))}."
        return Match(key, foe.name, emblem_of(foe), grade, tenths(outcome.wins), words)

    keys = [key for key in dict.fromkeys(shown) if key in foes]
    kept = [against(key) for key in keys] if len(keys) == min(len(WANTED), len(foes)) else []
    if kept and not _is_one_sided(kept):
        return kept
    trials = {key: fought(who, foe, distance, ROUGHLY) for key, foe in foes.items()}
    fresh = sorted(map(against, _chosen(trials, foes)), key=lambda each: -each.wins)
    return kept if kept and _is_one_sided(fresh) else fresh


def _is_one_sided(found: list[Match]) -> bool:
    return {each.grade for each in found} in ({EASY}, {DEADLY})


def _chosen(trials: Mapping[str, Outcome], foes: Mapping[str, Sheet]) -> list[str]:
    def misfit(key: str, wanted: int) -> tuple[int, Number]:
        """Of those that it always beats the dearest says most, and of its betters the cheapest."""
        trial, price = trials[key], foes[key].cp.total.number
        return abs(trial.lead - wanted) + tenths(trial.draws), -price if trial.lead > 0 else price

    keys: list[str] = []
    for wanted in WANTED[: len(trials)]:
        left = {key: misfit(key, wanted) for key in trials if key not in keys}
        keys.append(min(left, key=left.__getitem__))
    return keys
