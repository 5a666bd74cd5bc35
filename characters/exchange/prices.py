"""The price columns of a list: one may hold money, and CP may repeat what another gives."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from characters.exchange.cells import CURRENCY_SIGNS, Cell, SpreadsheetRow
from characters.exchange.coins import coin_key, is_known_coin
from characters.exchange.columns import CP, SpreadsheetColumn, place_of
from characters.exchange.questions import Questions, Reading
from characters.exchange.values import ValueReader
from rules.equipment import Gear, Item
from rules.game import Game
from rules.kinds import Points, is_blank
from rules.names import some_of
from rules.numbers import Number
from rules.spelling import Refused, Spelling, quoted

_WORD = re.compile(rf"[^\W\d]+(?:\.[^\W\d])?|[{CURRENCY_SIGNS}]")
_COPPER = re.compile(r"(?<![^\W\d])(?!CP)(?i:cp)\b")  # in any case but capitals


@dataclass
class _WorkedOut:
    """Unlike gear's, the price of a weapon with penalties can be below 0."""

    points: Annotated[Number, Points("Price", least=None)]


def money_error(column: SpreadsheetColumn, cells: Iterable[Cell], currency: str) -> str:
    """Why a whole column cannot be read as points, if it cannot."""

    def is_money(text: str) -> bool:
        words = set(map(coin_key, _WORD.findall(text))) - {"cp"}
        return any(is_known_coin(word) or word == coin_key(currency) for word in words)

    texts = dict.fromkeys(str(cell)[:60] for cell in cells)
    priced = [text for text in texts if any(map(str.isdigit, text))]
    if sample := next(filter(is_money, [column.unit, *priced]), ""):
        return (
            f"These are money ({quoted(sample)}), and prices here are character points. "
            "To read them as coins, make this the “Cost” column."
        )
    if not column.says_points and (sample := next(filter(_COPPER.search, priced), "")):
        return (
            f"{quoted(sample)} could be copper pieces or character points. "
            "Make this the “Cost” column for money, or “Price (CP)” for points."
        )
    return ""


class Prices:
    """Gear's price is what `points` says, or where that is empty, what CP says."""

    def __init__(
        self, columns: dict[int, SpreadsheetColumn], game: Game, spelling: Spelling
    ) -> None:
        self.columns, self.game = columns, game
        self.numbers = {column.field: number for number, column in columns.items()}
        # A CP that cannot be read is only a warning, so nothing is asked about it.
        self.values = ValueReader(game, _WorkedOut, spelling, Questions(Reading()))
        self.unread: list[str] = []
        self.unreadable: list[str] = []

    def _cell(self, row: SpreadsheetRow, field: str) -> Cell:
        return row.cells.get(self.numbers.get(field, 0), "")

    def settled(self, row: SpreadsheetRow, old: Item | None, new: Item) -> Item:
        if is_blank(self._cell(row, CP)):
            return new
        read = self.values.read(SpreadsheetColumn("points", "", CP), self._cell(row, CP))
        price = read if isinstance(read, Refused) else read["points"]
        if price == self.game.price_of(new).number:
            return new
        if not isinstance(new, Gear):
            # Their price follows their values, so the CP of an export is simply out of date.
            if old is None or price != self.game.price_of(old).number:
                self.unread.append(new.name)
        elif not is_blank(self._cell(row, "points")):
            self.unread.append(new.name)
        elif isinstance(price, Refused):
            self._not_read(row, new, price)
        else:
            try:
                return self.game.gear_priced_at(new, price)
            except Refused as refusal:
                self._not_read(row, new, refusal)
        return new

    def _not_read(self, row: SpreadsheetRow, gear: Gear, refusal: Refused) -> None:
        place = place_of(row.number, self.numbers[CP], self.columns[self.numbers[CP]])
        self.unreadable.append(f"{place}: CP was not read for {gear.name}. {refusal}")

    def warnings(self) -> list[str]:
        said, rules = [], self.game.rules
        why = (
            "the price of weapons and armor is worked out from their other values. "
            "To set it, make this the “Set price (CP)” column."
        )
        for column in self.columns.values():
            heading = quoted(column.heading)
            if column.field == "points":
                why = f"{heading} disagrees, and gives the price. To go by CP, empty or remove it."
            is_price = column.field in ("points", "fixed_points")
            if is_price and rules.cp_unit != 1 and not _is_plainly_points(column):
                said.append(
                    f"A bare number under {heading} is in points of {rules.show_cp(1)}. "
                    f"If you mean CP, call the column “{column.heading} (CP)”."
                )
        if self.unread:
            said.append(f"CP was not read for {some_of(self.unread)}: {why}")
        return said + self.unreadable


def _is_plainly_points(column: SpreadsheetColumn) -> bool:
    return column.says_points or "points" in column.heading.lower()
