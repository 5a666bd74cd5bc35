"""Reads a cell as the value of a field."""

import re
from typing import Any

from characters.exchange.cells import ERROR, Cell, failed, restored
from characters.exchange.columns import CP, PRICE_UNITS, SpreadsheetColumn
from characters.exchange.workbook import DATE, NO_RESULT
from rules.equipment import DAMAGE_KINDS, Weapon
from rules.game import Game
from rules.kinds import NAME, Amount, Choice, Points, Text, is_blank
from rules.names import did_you_mean, loose_key, name_key, word_key
from rules.numbers import Number
from rules.parts import Ref, defaults_of, kinds_of
from rules.spelling import Refused, Spelling, bounded, quoted, split_unit, unit_factor

MOST_HINTS = 20

_MONTH = "jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}([ T].*)?|(\d\d?[-./ ]*({_MONTH})|({_MONTH})\w*[-./ ]+\d).*",
    re.IGNORECASE,
)
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_SPECIAL = re.compile(r"(\D{1,40}?) ?(\+? ?\d.*)")
# What other games call the kinds of damage.
_DAMAGE_WORDS = {
    word: kind
    for kind, words in {
        "blunt": "bludgeoning bludgeon crushing crush cr bashing impact",
        "cutting": "slashing slash cut",
        "impaling": "piercing pierce stabbing stab impale imp",
    }.items()
    for word in words.split()
}


class ValueReader:
    """Reads each different cell of a column once: lists repeat themselves a great deal."""

    def __init__(self, game: Game, part: type, spelling: Spelling) -> None:
        self.kinds = kinds_of(part)
        self.defaults = defaults_of(part)
        self.spelling = spelling
        self.rules = game.rules
        self.abilities = {key(name): name for key in (loose_key, name_key) for name in game.ability}
        self.gear = (
            {key(each.name): each.name for key in (loose_key, name_key) for each in game.gear}
            if part is Weapon
            else {}
        )
        self.known: dict[tuple[SpreadsheetColumn, Cell], dict[str, Any] | Refused] = {}
        self.hints = 0

    def read(self, column: SpreadsheetColumn, cell: Cell) -> dict[str, Any] | Refused:
        """The fields that this cell gives, or why it gives none."""
        key = column, cell
        if key not in self.known:
            try:
                self.known[key] = self._fields(column, cell)
            except Refused as refusal:
                self.known[key] = refusal
        return self.known[key]

    def _fields(self, column: SpreadsheetColumn, cell: Cell) -> dict[str, Any]:
        if column.field == "special_against" and (match := _SPECIAL.fullmatch(str(cell).strip())):
            # The game's own shorthand, "Cut +1", holds the bonus too.
            bonus = self._value(SpreadsheetColumn("special_bonus", ""), match[2])
            return {column.field: self._value(column, match[1]), "special_bonus": bonus}
        return {column.field: self._value(column, cell)}

    def _value(self, column: SpreadsheetColumn, cell: Cell) -> Any:
        kind = self.kinds[column.field]
        if isinstance(cell, Refused):
            raise cell
        if isinstance(cell, str):
            if ERROR.fullmatch(cell.strip()):
                raise failed(cell.strip())
            cell = restored(cell.strip())
        if isinstance(kind, Text):
            return kind.read(cell)
        if isinstance(kind, Ref) and kind.gear_only:
            return self._named(cell, "gear", self.gear)
        if isinstance(kind, Ref):
            return self._named(cell, "ability", self.abilities)
        if isinstance(cell, str):
            # Both are ways to tell a spreadsheet that 1/2 is text.
            formula = _QUOTED_FORMULA.fullmatch(cell)
            cell = formula[1] if formula else cell.lstrip("'")
        if is_blank(cell) and column.field in self.defaults:
            return self.defaults[column.field]
        if isinstance(kind, Choice) and kind.options == DAMAGE_KINDS and isinstance(cell, str):
            cell = re.sub(r"\w+", lambda word: _DAMAGE_WORDS.get(word[0].lower(), word[0]), cell)
        if not isinstance(kind, Amount):
            return kind.read(cell, self.spelling)
        if isinstance(cell, str) and _DATE.fullmatch(cell[:60]):
            raise Refused(DATE.replace("This", quoted(cell), 1))
        if isinstance(cell, str) and cell.startswith("="):
            raise Refused(NO_RESULT.replace("This", quoted(cell), 1))
        if isinstance(kind, Points):
            return self._points(kind, cell, column.unit)
        if not isinstance(cell, str) and column.unit and kind.unit:
            cell *= unit_factor(column.unit, kind.unit)
        return kind.parse(cell, self.spelling, column.unit)

    def _points(self, kind: Points, cell: Cell, unit: str) -> Number:
        """A price is in points, unless its cell or its heading says CP."""
        if isinstance(cell, str):
            amount, written_unit = split_unit(cell)
            if word_key(written_unit) in PRICE_UNITS:
                cell, unit = amount, written_unit
        number = kind.parse(cell, self.spelling)
        return bounded(self.rules.points(number)) if word_key(unit) == word_key(CP) else number

    def _named(self, cell: Cell, noun: str, names: dict[str, str]) -> str | None:
        name = NAME.read(cell) if cell != "" else ""
        found = names.get(name_key(name)) or names.get(loose_key(name))
        if found or is_blank(name):
            return found
        self.hints += 1
        hint = did_you_mean(name, names.values()) if self.hints <= MOST_HINTS else ""
        raise Refused(f"This game has no {noun} {quoted(name)}{hint or '.'}")
