"""The price columns of a list: one may hold money, and CP may repeat what another gives."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from characters.exchange.cells import CURRENCY_SIGNS, Cell, SpreadsheetRow
from characters.exchange.columns import CP, SpreadsheetColumn, place_of
from characters.exchange.tables import SpreadsheetTable
from characters.exchange.values import ValueReader
from rules.equipment import Gear, Item
from rules.game import Game
from rules.kinds import Points, is_blank
from rules.names import some_of
from rules.numbers import Number
from rules.spelling import Refused, Spelling, quoted

_COINS = (
    "[gsep]p|gc|gold|silver|copper|platinum|coin|crown|mark|florin|ducat|shilling|penny|pence"
    "|credit|cr|dollar|euro|usd|eur|gbp"
)
_COPPER = re.compile(r"(?<![^\W\d])(?!CP)(?i:cp)\b")  # in any case but capitals


@dataclass
class _WorkedOut:
    """Unlike gear's, the price of a weapon with penalties can be below 0."""

    points: Annotated[Number, Points("Price", least=None)]


class Prices:
    """Gear's price is what `points` says, or where that is empty, what CP says."""

    def __init__(self, table: SpreadsheetTable, game: Game, part: type, spelling: Spelling) -> None:
        self.table, self.rules, self.columns = table, game.rules, table.headings.columns
        self.numbers = {column.field: number for number, column in self.columns.items()}
        self.values = ValueReader(game, Gear if part is Gear else _WorkedOut, spelling)
        self.given_in = self.numbers.get("points", self.numbers.get(CP)) if part is Gear else None
        self.unread: list[str] = []
        self.unreadable: list[str] = []

    def _cell(self, row: SpreadsheetRow, field: str) -> Cell:
        return row.cells.get(self.numbers.get(field, 0), "")

    def refusal(self) -> str:
        """Why the whole column of prices cannot be read, if it cannot."""
        if self.given_in is None:
            return ""
        column = self.columns[self.given_in]
        coins = f"{_COINS}|{re.escape(self.rules.currency or 'coins')}"
        money = re.compile(rf"[{CURRENCY_SIGNS}]|(?<![^\W\d])({coins})s?\b", re.IGNORECASE)
        cells = [str(row.cells.get(self.given_in, ""))[:60] for row in self.table.rows]
        priced = [cell for cell in cells if any(map(str.isdigit, cell))]
        place = place_of(self.table.headings.row.number, self.given_in, column)
        if sample := next(filter(money.search, [column.unit, *priced]), ""):
            return (
                f"{place}: These are money ({quoted(sample)}), and prices here are character "
                "points. Remove the column, or give points."
            )
        if not column.says_points and (sample := next(filter(_COPPER.search, priced), "")):
            return (
                f"{place}: {quoted(sample)} could be copper pieces or character points. If these "
                "are money, remove the column. If they are points, call it “Price (CP)”."
            )
        return ""

    def settled(self, row: SpreadsheetRow, old: Item | None, new: Item) -> Item:
        if is_blank(self._cell(row, CP)):
            return new
        read = self.values.read(SpreadsheetColumn("points", "", CP), self._cell(row, CP))
        points = read if isinstance(read, Refused) else read["points"]
        if points == new.plain_price.number:
            return new
        if not isinstance(new, Gear):
            # Their price follows their values, so the CP of an export is simply out of date.
            if old is None or points != old.plain_price.number:
                self.unread.append(new.name)
        elif not is_blank(self._cell(row, "points")):
            self.unread.append(new.name)
        elif isinstance(points, Refused):
            place = place_of(row.number, self.numbers[CP], self.columns[self.numbers[CP]])
            self.unreadable.append(f"{place}: CP was not read for {new.name}. {points}")
        else:
            return replace(new, points=points)
        return new

    def warnings(self) -> list[str]:
        said, why = [], "the price of weapons and armor is worked out from their other values."
        if column := self.columns.get(self.numbers.get("points", 0)):
            heading = quoted(column.heading)
            why = f"{heading} disagrees, and gives the price. To go by CP, empty or remove it."
            if self.rules.cp_unit != 1 and not (column.says_points or column.unit == CP):
                said.append(
                    f"A bare number under {heading} is in points of {self.rules.show_cp(1)}. "
                    "If you mean CP, call the column “Price (CP)”."
                )
        if self.unread:
            said.append(f"CP was not read for {some_of(self.unread)}: {why}")
        return said + self.unreadable
