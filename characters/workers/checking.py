"""The check of a setting, cut to what one page shows."""

from typing import NamedTuple

from rules.flaws import Flaw, flaws_of
from rules.flaws.outclassed import Outclassed, compare_equipment
from rules.game import Game

MOST_SHOWN = 100


class Findings(NamedTuple):
    flaws: list[Flaw]
    more_flaws: int
    outclassed: list[Outclassed]
    more_outclassed: int
    all_compared: bool


def check_setting(game: Game) -> Findings:
    flaws = flaws_of(game)
    outclassed, complete = compare_equipment(game)
    return Findings(
        flaws=flaws[:MOST_SHOWN],
        more_flaws=len(flaws[MOST_SHOWN:]),
        outclassed=outclassed[:MOST_SHOWN],
        more_outclassed=len(outclassed[MOST_SHOWN:]),
        all_compared=complete,
    )
