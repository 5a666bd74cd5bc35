"""The CP column of a list, which may repeat a price that other columns give."""

from dataclasses import dataclass, replace
from typing import Annotated

from characters.exchange.cells import Cell, SpreadsheetRow
from characters.exchange.columns import CP, PRICE_UNITS, SpreadsheetColumn, place_of
from characters.exchange.tables import SpreadsheetTable
from characters.exchange.values import ValueReader
from rules.equipment import Gear, Item
from rules.game import Game
from rules.kinds import Points, is_blank
from rules.names import some_of, word_key
from rules.numbers import Number, ratio
from rules.spelling import Refused, Spelling, quoted

_USUAL_UNITS = {1, 10, 100, 1000}


@dataclass
class _WorkedOut:
    """Unlike gear's, the price of a weapon with penalties can be below 0."""

    points: Annotated[Number, Points("Price", least=None)]


class Prices:
    """Settles each row whose CP disagrees with the rest of it, and tells what it did."""

    def __init__(self, table: SpreadsheetTable, game: Game, part: type, spelling: Spelling) -> None:
        self.rules, self.columns = game.rules, table.headings.columns
        self.numbers = {column.field: number for number, column in self.columns.items()}
        self.values = ValueReader(game, Gear if part is Gear else _WorkedOut, spelling)
        self.foreign = self._counts_otherwise(table.rows)
        self.taken: list[str] = []
        self.unread: list[str] = []
        self.unreadable: list[str] = []

    def _cell(self, row: SpreadsheetRow, field: str) -> Cell:
        return row.cells.get(self.numbers.get(field, 0), "")

    def _points(self, row: SpreadsheetRow, field: str) -> Number | Refused:
        column = (
            SpreadsheetColumn("points", "", CP)
            if field == CP
            else self.columns[self.numbers[field]]
        )
        read = self.values.read(column, self._cell(row, field))
        return read if isinstance(read, Refused) else read["points"]

    def _counts_otherwise(self, rows: list[SpreadsheetRow]) -> bool:
        """Whether the list was exported from a game that has another number of CP to a point."""
        if not {CP, "points"} <= self.numbers.keys():
            return False
        pairs = ((self._points(row, CP), self._points(row, "points")) for row in rows)
        units = [
            ratio(self.rules.cp(by_cp), points)
            for by_cp, points in pairs
            if points and isinstance(by_cp, Number) and isinstance(points, Number)
        ]
        others = _USUAL_UNITS - {self.rules.cp_unit}
        return len(units) > 1 and len(set(units)) == 1 and units[0] in others

    def settled(self, row: SpreadsheetRow, old: Item | None, new: Item) -> Item:
        if is_blank(self._cell(row, CP)):
            return new
        points = self._points(row, CP)
        if points == new.price.number:
            return new
        was = old.price.number if old else 0
        if not isinstance(new, Gear):
            # Their price follows their values, so an untouched CP is simply out of date.
            if old is None or points != was:
                self.unread.append(new.name)
        elif isinstance(points, Refused):
            place = place_of(row.number, self.numbers[CP], self.columns[self.numbers[CP]])
            self.unreadable.append(f"{place}: CP was not read for {new.name}. {points}")
        elif (
            self.foreign
            or points == was
            or (new.points != was and not is_blank(self._cell(row, "points")))
        ):
            self.unread.append(new.name)
        else:
            self.taken.append(new.name)
            return replace(new, points=points)
        return new

    def warnings(self) -> list[str]:
        said, why = [], "the price of weapons and armor is worked out from their other values."
        if column := self.columns.get(self.numbers.get("points", 0)):
            heading = quoted(column.heading)
            why = f"{heading} gives the price. To go by CP, remove that column."
            named = {word_key(column.heading), word_key(column.unit)}
            if self.rules.cp_unit != 1 and named.isdisjoint(PRICE_UNITS):
                said.append(
                    f"A bare number under {heading} is in points of {self.rules.show_cp(1)}. "
                    "If you mean CP, call the column “Price (CP)”."
                )
            if self.taken:
                said.append(
                    f"CP and {heading} disagree for {some_of(self.taken)}. "
                    f"CP was read, since {heading} is empty or as the game has it."
                )
        if self.unread:
            said.append(f"CP was not read for {some_of(self.unread)}: {why}")
        return said + self.unreadable
