"""Fights, simulated or worked out in bulk."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.character import Character
from rules.fight.balance import Trade, trade
from rules.fight.encounter.forecast import forecast
from rules.fight.engine import engine_json
from rules.fight.state import Combatant, Play
from rules.game import Game
from rules.numbers import Number
from rules.sheet import Sheet, make_sheet

Side = Iterable[tuple[Sheet, Play]]


class Outlook(NamedTuple):
    party: Number
    foes: Number
    undecided: Number
    margin: Number
    rounds: Number
    someone_falls: Number
    fights: int


def outlook(party: Side, foes: Side, distance: Number) -> Outlook:
    """A forecast without its thousands of endings, which would be slow to send back."""
    sides = [Combatant(*one) for one in party], [Combatant(*one) for one in foes]
    result = forecast(sides, distance=distance)
    *shares, _ = Outlook._fields
    return Outlook._make([*(getattr(result, name) for name in shares), len(result.endings)])


def trades_with(opponent: Sheet, sheets: dict[str, Sheet], templates: bool) -> dict[str, Trade]:
    return {key: trade(sheet, opponent, of_template=templates) for key, sheet in sheets.items()}


def engine_file(game: Game, builds: Iterable[tuple[Game, Character]]) -> str:
    return engine_json(game, (make_sheet(*each) for each in builds))
