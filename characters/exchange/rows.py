"""Reads the rows of a list into a plan, once their columns are settled."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from characters.exchange.cells import SpreadsheetRow
from characters.exchange.columns import CP, NOTE, SpreadsheetColumn, place_of
from characters.exchange.plans import Changed, ListPlan
from characters.exchange.prices import Prices
from characters.exchange.questions import NOTHING, Question, Questions, Reading, sample_of
from characters.exchange.tables import SpreadsheetTable
from characters.exchange.values import MOST_WORDS, ValueReader
from rules.equipment import ITEM_TYPES, Item
from rules.game import MOST_ROWS, Game
from rules.kinds import DESCRIPTION, Amount, is_blank
from rules.names import name_key, namesakes, some_of
from rules.parts import defaults_of, kinds_of
from rules.spelling import Refused, Spelling, quoted

MOST_ERRORS = 1000
MOST_REPEATED = 3  # rows that are each told of the same error
_TOTALS = ("total", "totals", "grand total", "sum")


class _Fault(NamedTuple):
    row: int
    name: str  # of the row's item
    place: str
    field: str
    message: str


class RowReader:
    def __init__(
        self,
        plan: ListPlan,
        table: SpreadsheetTable,
        columns: dict[int, SpreadsheetColumn],
        game: Game,
        spelling: Spelling,
        reading: Reading,
    ) -> None:
        self.plan, self.table, self.game = plan, table, game
        self.part = ITEM_TYPES[plan.listed_in]
        self.questions = Questions(reading, plan.questions)
        self.prices = Prices(columns, game, spelling)
        self.columns = {n: c for n, c in columns.items() if c.field not in (CP, NOTE)}
        # By its column, how each line that is added to the description starts.
        self.notes = {
            n: f"{DESCRIPTION.read(c.heading)}: " for n, c in columns.items() if c.field == NOTE
        }
        self.numbers = {column.field: number for number, column in self.columns.items()}
        costs = (row.cells.get(self.numbers.get("cost", 0), "") for row in table.rows)
        self.values = ValueReader(game, self.part, spelling, self.questions, costs)
        self.items = self.items_by_key()
        self.rows_by_name: dict[str, int] = {}
        self.faults: list[_Fault] = []
        given = {*defaults_of(self.part), *self.numbers}
        self.missing = [name for name in kinds_of(self.part) if name not in given]

    def items_by_key(self) -> dict[str, Item]:
        """The game's items, by the key of the name that the list has for each."""
        found = namesakes(filter(None, map(self.name_in, self.table.rows)), self.game.item)
        return {name_key(name): self.game.item[ours] for name, ours in found.items()}

    def name_in(self, row: SpreadsheetRow) -> str:
        number = self.numbers["name"]
        read = self.values.read(self.columns[number], row.cells.get(number, ""))
        return "" if isinstance(read, Refused) else read["name"]

    def run(self) -> ListPlan:
        plan, rows = self.plan, self.table.rows
        if rows and self.is_total(rows[-1]):
            *rows, total = rows
            plan.warnings.append(f"Row {total.number} is taken for a total, and is ignored.")
        for row in self.without_subheadings(rows):
            self.read(row)
        self.ask_about_changes()
        plan.warnings += self.prices.warnings()
        if self.questions.reading.guessing and len(self.values.words) >= MOST_WORDS:
            plan.warnings.append(f"Only the first {MOST_WORDS} unknown words are asked about.")
        self.report_faults()
        if len(getattr(self.game, plan.listed_in)) + len(plan.added) > MOST_ROWS:
            plan.errors.insert(0, f"A game's list of {plan.listed_in} is limited to {MOST_ROWS:,}.")
        for noun in ("errors", "warnings", "skipped"):
            messages = getattr(plan, noun)
            if len(messages) > MOST_ERRORS:
                messages[MOST_ERRORS:] = [f"There are {len(messages) - MOST_ERRORS:,} more {noun}."]
        return plan

    def ask_about_changes(self) -> None:
        """Another game's Sword need not replace this one's."""
        if not (olds := [each.old for each in self.plan.changed]):
            return
        names = sample_of(each.name for each in olds)
        options = {"update": "Update them", "keep": "Keep as they are"}
        question = Question("layout", "Names that the game has", names, options, plain="update")
        if self.questions.ask("changes", question) == "keep":
            self.plan.left += olds
            self.plan.changed = []

    def report_faults(self) -> None:
        self.plan.faulty = len({fault.row for fault in self.faults})
        if self.questions.reading.skip:
            for each in self.faults:
                self.plan.skipped.append(f"{each.name or 'No name'}. {each.place}: {each.message}")
            return
        # What is wrong with many rows has one remedy, so it is said once.
        counts = Counter((each.field, each.message) for each in self.faults)
        said = set()
        for each in self.faults:
            cause = each.field, each.message
            if counts[cause] <= MOST_REPEATED:
                self.plan.errors.append(f"{each.place}: {each.message}")
            elif cause not in said:
                said.add(cause)
                more = counts[cause] - 1
                self.plan.errors.append(f"{each.place}, and {more:,} more: {each.message}")

    def without_subheadings(self, rows: list[SpreadsheetRow]) -> list[SpreadsheetRow]:
        """A new name with nothing beside it may be one, such as "Polearms"."""
        bare = {
            row.number: name
            for row in rows
            if len(row.cells) == 1 and (name := self.name_in(row))
            if name_key(name) not in self.items
        }
        if not bare or len(self.columns) + len(self.notes) == 1:
            return rows
        is_likely = 3 * len(bare) <= len(rows) and len(self.table.headings.row.cells) > 2
        question = Question(
            "layout",
            "Rows with only a name",
            sample_of(bare.values()),
            {"items": "Add them", NOTHING: "Leave out, as subheadings"},
            plain="items",
            guess=NOTHING if is_likely else "",
        )
        if self.questions.ask("bare", question) == NOTHING:
            names = some_of([quoted(name) for name in bare.values()])
            self.plan.warnings.append(f"Left out, as subheadings: {names}.")
            return [row for row in rows if row.number not in bare]
        self.plan.warnings += [
            f"Row {number} has only a name, {quoted(name)}. Leave it out if it is a heading."
            for number, name in bare.items()
        ]
        return rows

    def is_total(self, row: SpreadsheetRow) -> bool:
        """Whether the row is called Total, holds only numbers, and is no item of the game's."""
        key = name_key(str(row.cells.get(self.numbers["name"])))
        kinds = kinds_of(self.part)
        cells = {name: row.cells.get(number, "") for name, number in self.numbers.items()}
        filled = (kinds[name] for name, cell in cells.items() if not is_blank(cell))
        words = [kind for kind in filled if not isinstance(kind, Amount)]
        return key.rstrip(":") in _TOTALS and len(words) == 1 and key not in self.items

    def fail(self, row: SpreadsheetRow, name: str, message: object) -> None:
        if number := self.numbers.get(name):
            place = place_of(row.number, number, self.columns[number])
        else:
            place = f"Row {row.number}"
        self.faults.append(_Fault(row.number, self.name_in(row), place, name, str(message)))

    def read(self, row: SpreadsheetRow) -> None:
        plan, faults = self.plan, len(self.faults)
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
        if old is None:
            values |= self.missing_values(row)
        if self.notes:
            values["description"] = self.with_notes(row, values, old)
        self.check(row, values, old)
        if len(self.faults) > faults:
            return
        if old is None:
            plan.added.append(self.prices.settled(row, None, self.part(**values)))
            return
        values["name"] = old.name
        if set(values.get("traits", ())) == set(old.traits):
            values["traits"] = old.traits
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

    def missing_values(self, row: SpreadsheetRow) -> dict[str, Any]:
        """What a new entry needs, and no column gives."""
        values: dict[str, Any] = {}
        for name in self.missing:
            kind = kinds_of(self.part)[name]
            if not (answer := self.questions.ask(name, Question("value", kind.label, kind.help))):
                self.fail(row, name, f"A new entry needs its {name}, and no column gives it.")
                continue
            try:
                values[name] = kind.read(answer)
            except Refused as refusal:
                self.fail(row, name, f"{kind.label}: {refusal}")
        return values

    def with_notes(self, row: SpreadsheetRow, values: dict[str, Any], old: Item | None) -> str:
        """The description, with a line for each such column in place of one that it had."""
        text: str = values.get("description", old.description if old else "")
        starts = tuple(self.notes.values())
        lines = [line for line in text.split("\n") if not line.startswith(starts)]
        try:
            for number, start in self.notes.items():
                cell = row.cells.get(number, "")
                read = self.values.read(SpreadsheetColumn("description", ""), cell)
                if isinstance(read, Refused):
                    raise Refused(f"{start}{read}")
                if not is_blank(cell):
                    lines.append(start + " ".join(read["description"].split()))
            return DESCRIPTION.parse("\n".join(lines), Spelling())
        except Refused as refusal:
            self.fail(row, NOTE, refusal)
            return text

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
