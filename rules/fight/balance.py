"""What each design gets for its price, against one opponent."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.fight.offense import Offense
from rules.numbers import Number, exact
from rules.sheet import Sheet


class Trade(NamedTuple):
    """Mean harm in a turn, each way."""

    points: Number
    dealt: Number
    taken: Number

    @property
    def net(self) -> Number:
        return exact(self.dealt - self.taken)


def trade(sheet: Sheet, opponent: Sheet) -> Trade:
    offenses = Offense(sheet, opponent), Offense(opponent, sheet)
    dealt, taken = (each.harm(each.opening()).number for each in offenses)
    return Trade(sheet.cp.total.number, dealt, taken)


def bargains(trades: Iterable[Trade]) -> set[Trade]:
    """Those that nothing beats for the same price or less."""
    found: list[Trade] = []
    for each in sorted(trades, key=lambda each: (each.points, -each.net)):
        best = found[-1] if found else None
        if not best or each.net > best.net or (each.points, each.net) == (best.points, best.net):
            found.append(each)
    return set(found)
