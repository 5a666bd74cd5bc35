"""What each design gets for its price, against one opponent."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.fight.tactics import Offense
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
    dealt, taken = Offense(sheet, opponent).volley(), Offense(opponent, sheet).volley()
    return Trade(sheet.cp.total.number, dealt.harm, taken.harm)


def bargains(trades: Iterable[Trade]) -> set[Trade]:
    """Those that nothing beats for the same price or less."""
    found: list[Trade] = []
    for each in sorted(trades, key=lambda each: (each.points, -each.net)):
        best = found[-1] if found else None
        if not best or each.net > best.net or (each.points, each.net) == (best.points, best.net):
            found.append(each)
    return set(found)
