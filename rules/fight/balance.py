"""What each design gets for its price, against one opponent."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.at_work import purchase_price
from rules.fight.offense import Offense
from rules.numbers import Number, exact
from rules.sheet import Sheet

FEWEST_JUDGED = 3


class Trade(NamedTuple):
    """Mean harm in a turn, each way."""

    points: Number
    dealt: Number
    taken: Number
    for_words: Number = 0  # of its points, those for traits that no figure shows
    equipment: Number = 0  # paid from the allowance, and so not among its points
    barred: str = ""  # why no player could choose it

    @property
    def net(self) -> Number:
        return exact(self.dealt - self.taken)

    def outdoes(self, other: "Trade") -> bool:
        """It is cheaper or stronger, and neither dearer nor weaker."""
        ours, theirs = (
            (each.points - each.for_words, each.equipment, -each.net) for each in (self, other)
        )
        return ours != theirs and all(a <= b for a, b in zip(ours, theirs, strict=True))


def trade(sheet: Sheet, opponent: Sheet, *, of_template: bool) -> Trade:
    offenses = Offense(sheet, opponent), Offense(opponent, sheet)
    dealt, taken = (each.harm(each.opening()).number for each in offenses)
    barred = _template_barred(sheet) if of_template else _character_barred(sheet)
    cp = sheet.cp
    return Trade(cp.total.number, dealt, taken, _for_words(sheet), cp.equipment.number, barred)


def _template_barred(member: Sheet) -> str:
    if not member.template.playable:
        return "not playable"
    return "over budget" if member.cp.remaining.number < 0 else ""


def _character_barred(sheet: Sheet) -> str:
    """A ruling is a favor to one character, and no price that others could pay."""
    if sheet.character.npc:
        return "game master’s"
    if sheet.cp.remaining.number < 0:
        return "over budget"
    if sheet.findings:
        return "breaks a limit"
    return "adjusted" if sheet.character.adjustments else ""


def _for_words(sheet: Sheet) -> Number:
    game, character = sheet.game, sheet.character
    paid = [(name, game.trait[name].points) for name in sheet.template.traits]
    paid += [(name, purchase_price(game, character, game.trait[name])) for name in character.traits]
    return sum(price for name, price in paid if not game.trait[name].effects)


def bargains(trades: Iterable[Trade]) -> set[Trade]:
    """Those that outdo another, and that none outdoes.

    So nothing is a bargain just for being the cheapest, the strongest or alone.
    """
    judged = [each for each in trades if not each.barred]
    if len(judged) < FEWEST_JUDGED:
        return set()
    armed = [each for each in judged if each.dealt]
    return {
        each
        for each in armed
        if not any(other.outdoes(each) for other in armed) and any(map(each.outdoes, judged))
    }
