"""A check's chances, which its dialog shows before the roll."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import QueryDict

from characters.panels.lanes import share
from characters.play.forms import CheckForm
from rules.fight.difficulty import DIFFICULTIES, Chances
from rules.fight.encounter.checks import Check, check_named
from rules.numbers import percent
from rules.ruleset import Ruleset
from rules.spelling import Refused


class Gauge(NamedTuple):
    success: str
    half: str
    failure: str
    widths: tuple[str, str]  # of success, and of all that is not failure


def gauge_of(chances: Chances) -> Gauge:
    widths = share(chances.success, 1), share(1 - chances.failure, 1)
    return Gauge(percent(chances.success), percent(chances.half), percent(chances.failure), widths)


def chances_for(
    checks: Iterable[Check], key: str, rules: Ruleset, data: QueryDict
) -> dict[str, Any]:
    """For `play/chances.html`: at each difficulty, and at the one that is chosen."""
    try:
        check = check_named((each for each in checks if each.has_difficulty), key)
        asked = CheckForm(rules, data).terms().challenge
    except Refused as refusal:
        return {"refusal": refusal, "gauges": dict.fromkeys(DIFFICULTIES)}
    chosen = gauge_of(check.chances(asked))
    gauges = {
        difficulty: gauge_of(check.chances(asked._replace(difficulty=difficulty)))
        for difficulty in DIFFICULTIES
    }
    return {"chosen": chosen, "gauges": gauges}
