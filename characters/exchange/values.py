"""Reads a cell as the value of a field."""

import re
from typing import Any

from characters.exchange.cells import Cell, restored
from characters.exchange.columns import Column
from characters.exchange.workbook import DATE, NO_RESULT
from rules.game import Game
from rules.kinds import NAME, Amount, Text, is_blank
from rules.names import did_you_mean, name_key
from rules.parts import Ref, defaults_of, kinds_of
from rules.spelling import Refused, Spelling, quoted, unit_factor

MOST_HINTS = 20

_MONTH = "jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}([ T].*)?|(\d\d?[-./ ]*({_MONTH})|({_MONTH})\w*[-./ ]+\d).*",
    re.IGNORECASE,
)
_ERROR = re.compile(r"#(NAME\?|N/A|(VALUE|REF|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_SPECIAL = re.compile(r"(\D{1,40}?) ?(\+? ?\d.*)")


class ValueReader:
    """Reads each different cell of a column once: lists repeat themselves a great deal."""

    def __init__(self, game: Game, part: type, spelling: Spelling) -> None:
        self.kinds, self.defaults, self.spelling = kinds_of(part), defaults_of(part), spelling
        self.abilities = {name_key(name): name for name in game.ability}
        self.known: dict[tuple[str, Cell], dict[str, Any] | Refused] = {}
        self.hints = 0

    def read(self, column: Column, cell: Cell) -> dict[str, Any] | Refused:
        """The fields that this cell gives, or why it gives none."""
        key = column.field, cell
        if key not in self.known:
            try:
                self.known[key] = self._fields(column, cell)
            except Refused as refusal:
                self.known[key] = refusal
        return self.known[key]

    def _fields(self, column: Column, cell: Cell) -> dict[str, Any]:
        if column.field == "special_against" and (match := _SPECIAL.fullmatch(str(cell).strip())):
            # The game's own shorthand, "Cut +1", holds the bonus too.
            bonus = self._value(Column("special_bonus", ""), match[2])
            return {column.field: self._value(column, match[1]), "special_bonus": bonus}
        return {column.field: self._value(column, cell)}

    def _value(self, column: Column, cell: Cell) -> Any:
        kind = self.kinds[column.field]
        if isinstance(cell, Refused):
            raise cell
        if isinstance(cell, str):
            if _ERROR.fullmatch(cell):
                raise Refused(f"The spreadsheet has the error {cell} here. Type the value.")
            cell = restored(cell.strip())
        if isinstance(kind, Text):
            return kind.read(cell)
        if isinstance(kind, Ref):
            return self._ability(cell)
        if isinstance(cell, str):
            # Both are ways to tell a spreadsheet that 1/2 is text.
            cell = match[1] if (match := _QUOTED_FORMULA.fullmatch(cell)) else cell.lstrip("'")
        if is_blank(cell) and column.field in self.defaults:
            return self.defaults[column.field]
        if not isinstance(kind, Amount):
            return kind.read(cell, self.spelling)
        if isinstance(cell, str) and _DATE.fullmatch(cell[:60]):
            raise Refused(DATE.replace("This", quoted(cell), 1))
        if isinstance(cell, str) and cell.startswith("="):
            raise Refused(NO_RESULT.replace("This", quoted(cell), 1))
        if not isinstance(cell, str) and column.unit and kind.unit:
            cell *= unit_factor(column.unit, kind.unit)
        return kind.parse(cell, self.spelling, column.unit)

    def _ability(self, cell: Cell) -> str | None:
        name = NAME.read(cell) if cell != "" else ""
        if name_key(name) in self.abilities or is_blank(name):
            return self.abilities.get(name_key(name))
        self.hints += 1
        hint = did_you_mean(name, self.abilities.values()) if self.hints <= MOST_HINTS else ""
        raise Refused(f"This game has no ability {quoted(name)}{hint or '.'}")
