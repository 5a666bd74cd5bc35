"""The one reader of equipment lists, for the pages, the admin and the commands."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from characters.exchange.cells import SpreadsheetRow
from characters.exchange.columns import (
    CP,
    SpreadsheetColumn,
    heading_errors,
    place_of,
    unknown_columns,
)
from characters.exchange.prices import Prices
from characters.exchange.tables import Reading, SpreadsheetTable, read_table
from characters.exchange.values import ValueReader
from characters.operations.differences import Difference, differences
from rules.equipment import ITEM_TYPES, Item
from rules.game import MOST_ROWS, Game
from rules.gamefile.text import BadFile, WrongEncoding
from rules.kinds import Amount
from rules.names import NAME_LENGTH, name_key, namesakes
from rules.parts import defaults_of, kinds_of
from rules.ruleset import Ruleset
from rules.spelling import Refused, Spelling, quoted

MOST_ERRORS = 1000
_TOTALS = ("total", "totals", "grand total", "sum")


class Changed(NamedTuple):
    old: Item
    new: Item

    def differences(self, rules: Ruleset) -> list[Difference]:
        return differences(self.old, self.new, rules)


@dataclass
class ListPlan:
    """What importing a list would do. With any error, none of it is done."""

    listed_in: str
    added: list[Item] = field(default_factory=list)
    changed: list[Changed] = field(default_factory=list)
    left: list[Item] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    hints: dict[int, SpreadsheetColumn] = field(default_factory=dict)
    assumed: str = ""  # the encoding that was tried, unless the file itself showed it
    doubtful: list[str] = field(default_factory=list)  # the names in rows that it bears on

    @property
    def tally(self) -> str:
        added = len(self.added)
        changed = len(self.changed)
        left = len(self.left)
        return f"{added:,} added, {changed:,} changed, {left:,} unchanged."


def plan_list(data: bytes, game: Game, listed_in: str, reading: Reading | None = None) -> ListPlan:
    reading = reading or Reading()
    try:
        table = read_table(data, listed_in, reading)
    except BadFile as bad:
        assumed = reading.encoding if isinstance(bad, WrongEncoding) else ""
        return ListPlan(listed_in, errors=list(bad.errors), assumed=assumed)
    spelling = Spelling()
    plan = _Planner(table, game, listed_in, spelling).run()
    # A later number may have settled how an earlier one is to be read.
    return _Planner(table, game, listed_in, spelling).run() if spelling.doubted else plan


class _Planner:
    def __init__(
        self, table: SpreadsheetTable, game: Game, listed_in: str, spelling: Spelling
    ) -> None:
        self.table, self.game, self.part = table, game, ITEM_TYPES[listed_in]
        self.plan = ListPlan(
            listed_in, warnings=list(table.warnings), hints=table.hints, assumed=table.assumed
        )
        self.values = ValueReader(game, self.part, spelling)
        self.prices = Prices(table, game, self.part, spelling)
        self.columns = {n: c for n, c in table.headings.columns.items() if c.field != CP}
        self.numbers = {column.field: number for number, column in self.columns.items()}
        self.items = self.items_by_key()
        self.rows_by_name: dict[str, int] = {}
        self.required = [name for name in kinds_of(self.part) if name not in defaults_of(self.part)]

    def items_by_key(self) -> dict[str, Item]:
        """The game's items, by the key of the name that the list has for each."""
        number = self.numbers["name"]
        cells = (row.cells.get(number, "") for row in self.table.rows)
        read = (self.values.read(self.columns[number], cell) for cell in cells)
        names = (each["name"] for each in read if not isinstance(each, Refused))
        found = namesakes(names, self.game.item)
        return {name_key(name): self.game.item[ours] for name, ours in found.items()}

    def run(self) -> ListPlan:
        plan, table = self.plan, self.table
        plan.warnings += unknown_columns(table.headings, table.rows, table.hints, self.part)
        plan.errors += heading_errors(table.headings, self.part)
        if refusal := self.prices.refusal():
            plan.errors.append(refusal)
        if table.assumed:
            plan.doubtful = [
                str(row.cells.get(self.numbers["name"], f"row {row.number}"))[:NAME_LENGTH].strip()
                for row in table.rows
                if not all(str(cell).isascii() for cell in row.cells.values())
            ]
        if plan.errors:
            return plan
        rows = table.rows
        if rows and self.is_total(rows[-1]):
            *rows, total = rows
            plan.warnings.append(f"Row {total.number} is taken for a total, and is ignored.")
        for row in rows:
            self.read(row)
        plan.warnings += self.prices.warnings()
        if len(getattr(self.game, plan.listed_in)) + len(plan.added) > MOST_ROWS:
            plan.errors.insert(0, f"A game's list of {plan.listed_in} is limited to {MOST_ROWS:,}.")
        for messages, noun in ((plan.errors, "errors"), (plan.warnings, "warnings")):
            if len(messages) > MOST_ERRORS:
                messages[MOST_ERRORS:] = [f"There are {len(messages) - MOST_ERRORS:,} more {noun}."]
        return plan

    def is_total(self, row: SpreadsheetRow) -> bool:
        """Whether the row is called Total, holds only numbers, and is no item of the game's."""
        key = name_key(str(row.cells.get(self.numbers["name"])))
        kinds = kinds_of(self.part)
        filled = (kinds[name] for name, number in self.numbers.items() if number in row.cells)
        words = [kind for kind in filled if not isinstance(kind, Amount)]
        return key.rstrip(":") in _TOTALS and len(words) == 1 and key not in self.items

    def fail(self, row: SpreadsheetRow, name: str, message: object) -> None:
        number = self.numbers.get(name)
        place = (
            place_of(row.number, number, self.columns[number]) if number else f"Row {row.number}"
        )
        self.plan.errors.append(f"{place}: {message}")

    def read(self, row: SpreadsheetRow) -> None:
        plan, errors = self.plan, len(self.plan.errors)
        if self.table.separator and max(row.cells) > self.table.headings.row.width:
            self.fail(
                row,
                "",
                "There are more cells than headings. Put quotes around any cell "
                f"that holds the separator, {self.table.separator!r}.",
            )
            return
        if not any(number in row.cells for number in self.columns):
            return
        values = self.fields(row)
        old = self.namesake(row, values["name"]) if "name" in values else None
        self.check(row, values, old)
        if len(plan.errors) > errors:
            return
        if old is None:
            plan.added.append(self.prices.settled(row, None, self.part(**values)))
            if len(row.cells) == 1 and len(self.columns) > 1:
                plan.warnings.append(
                    f"Row {row.number} has only a name, {quoted(values['name'])}. "
                    "Remove it if it is a heading or a note."
                )
            return
        values["name"] = old.name
        new = self.prices.settled(row, old, replace(old, **values))
        if new == old:
            plan.left.append(old)
        else:
            plan.changed.append(Changed(old, new))

    def fields(self, row: SpreadsheetRow) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for number, column in self.columns.items():
            read = self.values.read(column, row.cells.get(number, ""))
            if isinstance(read, Refused):
                self.fail(row, column.field, read)
            else:
                # Only a special bonus can come twice, and a filled cell wins over an empty one.
                values = values | read if number in row.cells else read | values
        return values

    def namesake(self, row: SpreadsheetRow, name: str) -> Item | None:
        key = name_key(name)
        first = self.rows_by_name.setdefault(key, row.number)
        if first != row.number:
            self.fail(row, "name", f"{quoted(name)} is listed twice: in row {first} too.")
        old = self.items.get(key)
        if old is None or isinstance(old, self.part):
            return old
        held_in = next(name for name, part in ITEM_TYPES.items() if isinstance(old, part))
        self.fail(row, "name", f"{quoted(name)} is already among the game's {held_in}.")
        return None

    def check(self, row: SpreadsheetRow, values: dict[str, Any], old: Item | None) -> None:
        kinds = kinds_of(self.part)
        for name, value in values.items():
            # What the game already holds may stay, so that its own export always reads back.
            objection = value is not None and kinds[name].objection(value, self.game.rules)
            if objection and value != getattr(old, name, None):
                self.fail(row, name, objection)
        for name in self.required:
            if old is None and name not in self.numbers:
                self.fail(row, name, f"A new entry needs its {name}, and no column gives it.")
