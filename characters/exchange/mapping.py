"""Settles which field each column of a list holds, and in what unit."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice

from openpyxl.utils import get_column_letter

from characters.exchange.cells import Cell
from characters.exchange.coins import coin_key, coins_in
from characters.exchange.columns import (
    CP,
    NOTE,
    PRICE_UNITS,
    WITH_UNIT,
    SpreadsheetColumn,
    base_unit,
    column_headed,
    place_of,
    unit_error,
)
from characters.exchange.guesses import by_heading, is_about_damage, likely_columns, unit_in
from characters.exchange.prices import money_error
from characters.exchange.questions import NOTHING, Question, Questions, Reading, sample_of
from characters.exchange.tables import SpreadsheetTable
from rules.equipment import ITEM_TYPES, Gear
from rules.game import Game
from rules.kinds import Points, is_blank
from rules.names import listed, word_key
from rules.parts import kinds_of
from rules.spelling import quoted, split_unit

SAMPLED = 200  # the cells of a column that a guess goes by
_OFFERED_UNITS = {"kg": ("kg", "g", "lb", "oz"), "m": ("m", "cm", "ft", "in", "yd")}


def answer_for(column: SpreadsheetColumn | None) -> str:
    return f"{column.field} {column.unit}".strip() if column else NOTHING


def maybe_foreign(table: SpreadsheetTable, reading: Reading) -> tuple[str, ...]:
    """The fields whose columns a command ignores if it must. A list of our own has none."""
    fields = {column.field for column in table.headings.columns.values()}
    if reading.guessing or fields >= {"emblem", "traits", "cost"}:
        return ()
    doubted = ["traits", "fixed_points"]
    if not reading.answers:  # Whoever gives a coin's worth wants the costs.
        doubted.append("cost")
    return tuple(field for field in doubted if field in fields)


class ColumnMapper:
    """The user's choices come first, then the documented headings, and then our guesses."""

    def __init__(
        self,
        table: SpreadsheetTable,
        game: Game,
        part: type,
        questions: Questions,
        unread: Container[str],
    ):
        self.table, self.game, self.part, self.questions = table, game, part, questions
        self.unread = unread
        self.cells: dict[int, list[Cell]] = {number: [] for number in table.headings.row.cells}
        for row in table.rows:
            for number, cell in row.cells.items():
                self.cells.setdefault(number, []).append(cell)
        self.samples = {
            number: list(islice((cell for cell in cells if not is_blank(cell)), SAMPLED))
            for number, cells in sorted(self.cells.items())
        }
        self.columns: dict[int, SpreadsheetColumn] = {}
        self.warnings: list[str] = []

    def run(self) -> dict[int, SpreadsheetColumn]:
        plain = {
            number: self.with_unit(column)
            for number, column in self.table.headings.columns.items()
            if not self.why_unread(number, column)
        }
        ours = self.best_reading(plain) if self.questions.reading.guessing else plain
        for number in self.samples:
            answer = self.ask(number, plain.get(number), ours.get(number))
            if answer != NOTHING:
                field, _, unit = answer.partition(" ")
                self.columns[number] = SpreadsheetColumn(field, self.heading(number), unit)
            elif not self.questions.reading.guessing:
                self.warnings.append(self.ignored(number))
        for number, column in self.columns.items():
            if not self.questions.reading.guessing and self.may_be_points(number, column):
                heading = quoted(column.heading)
                self.warnings.append(f"{heading} is read as coins. For points, call it “Price”.")
        return self.columns

    def errors(self) -> Iterator[str]:
        first: dict[str, int] = {}
        for number, column in self.columns.items():
            error = unit_error(column, self.part) or self.money_error(number, column)
            if column.field not in (CP, NOTE) and first.setdefault(column.field, number) != number:
                twin = quoted(self.heading(first[column.field]))
                error = f"{twin} is the same column. Leave one out."
            if error and (top := self.table.headings.row.number):
                yield f"{place_of(top, number, column)}: {error}"
            elif error:
                yield f"{column.heading}: {error}"
        if "name" not in first:
            yield "Choose the column that holds the names."

    def heading(self, number: int) -> str:
        heading = " ".join(str(self.table.headings.row.cells.get(number, ""))[:60].split())
        return heading or f"Column {get_column_letter(number)}"

    def about(self, number: int) -> tuple[str, int]:
        return self.table.title, number

    def with_unit(self, column: SpreadsheetColumn) -> SpreadsheetColumn:
        base = base_unit(column.field, self.part)
        if base not in _OFFERED_UNITS:
            return column
        return column._replace(unit=unit_in(f"1 {column.unit}", base) or column.unit or base)

    def money_error(self, number: int, column: SpreadsheetColumn) -> str:
        others = {each.field for each in (self.columns or self.table.headings.columns).values()}
        gives_price = column.field == CP and self.part is Gear and "points" not in others
        if gives_price or isinstance(kinds_of(self.part).get(column.field), Points):
            return money_error(column, self.cells[number], self.game.rules.currency)
        return ""

    def may_be_points(self, number: int, column: SpreadsheetColumn) -> bool:
        """Bare numbers under "Cost", where they are the only price of gear."""
        fields = {each.field for each in self.table.headings.columns.values()}
        if column.field != "cost" or self.part is not Gear or fields & {"points", CP}:
            return False
        return bool(self.samples[number]) and not (column.unit or coins_in(self.samples[number]))

    def why_unread(self, number: int, column: SpreadsheetColumn) -> str:
        """Other games' lists have these headings too, and must not fail for it."""
        if column.field == "traits" and self.samples[number] and not self.game.traits:
            return "this game has no traits"
        reading = self.questions.reading
        if column.field == "cost" and not (reading.guessing or reading.answers):
            coins = {coin_key(column.unit), *coins_in(self.cells[number])}
            if foreign := sorted(coins - {"", coin_key(self.game.rules.currency)}):
                return f"to read it as coins, give their worth, as in --coin {foreign[0]}=1"
        return "it cannot all be read" if column.field in self.unread else ""

    def best_reading(self, plain: dict[int, SpreadsheetColumn]) -> dict[int, SpreadsheetColumn]:
        given = {n: self.questions.given("column", self.about(n)) for n in self.samples}
        taken = {answer.partition(" ")[0] for answer in given.values()}
        if not self.game.traits:
            taken.add("traits")
        ours: dict[int, SpreadsheetColumn] = {}

        def offer(number: int, column: SpreadsheetColumn) -> None:
            is_free = column.field not in taken or column.field in (CP, NOTE)
            if is_free and number not in ours and not given[number]:
                ours[number] = column
                taken.add(column.field)

        for number, column in plain.items():
            if column.field == "traits" and not self.samples[number]:
                ours[number] = column
            offer(number, self.by_its_cells(number, self.table.headings.columns[number]))
        filled = [number for number in self.samples if self.samples[number] and number not in plain]
        if names := [number for number in filled if not given[number] and self.has_names(number)]:
            number = max(names, key=lambda each: "name" in word_key(self.heading(each)))
            offer(number, SpreadsheetColumn("name", self.heading(number)))
        for number in filled:
            heading = self.heading(number) if number in self.table.headings.row.cells else ""
            rows = min(len(self.table.rows), SAMPLED)
            for column in likely_columns(heading, self.samples[number], rows, self.part):
                offer(number, self.by_its_cells(number, column))
        return ours

    def has_names(self, number: int) -> bool:
        """Names are words, and all differ."""
        words = {cell for cell in self.samples[number] if str(cell)[:1].isalpha()}
        return 2 * len(words) > min(len(self.table.rows), SAMPLED)

    def by_its_cells(self, number: int, column: SpreadsheetColumn) -> SpreadsheetColumn:
        """Corrects a reading where the cells, or the heading's unit, say otherwise."""
        # Only in capitals does "CP" mean points, and not copper.
        in_points = column.unit == CP or word_key(column.unit) in set(PRICE_UNITS) - {"cp"}
        if column.field == "cost" and in_points:
            return column._replace(field="points" if self.part is Gear else "fixed_points")
        if self.money_error(number, column):
            return column._replace(field="cost")
        cells = self.samples[number]
        if column.field == "special_against" and 2 * sum(map(is_about_damage, cells)) < len(cells):
            return SpreadsheetColumn(NOTE, column.heading)
        base = base_unit(column.field, self.part)
        if base in _OFFERED_UNITS and not column.unit:
            units = Counter(filter(None, (unit_in(cell, base) for cell in self.samples[number])))
            return column._replace(unit=max(units, key=units.__getitem__, default=base))
        return self.with_unit(column)

    def ask(
        self, number: int, plain: SpreadsheetColumn | None, ours: SpreadsheetColumn | None
    ) -> str:
        is_guess = ours != plain or bool(ours and self.may_be_points(number, ours))
        if plain and ours and plain.field == ours.field and self.lacks_unit(number, plain):
            is_guess = self.is_unit_in_doubt(number, ours)
            plain = plain if is_guess else ours
        question = Question(
            "column",
            self.heading(number),
            sample_of(self.samples[number]) or "Empty",
            self.options(number, plain, ours),
            plain=answer_for(plain),
            guess=answer_for(ours) if is_guess else "",
        )
        return self.questions.ask(self.about(number), question)

    def lacks_unit(self, number: int, column: SpreadsheetColumn) -> bool:
        is_measure = base_unit(column.field, self.part) in _OFFERED_UNITS
        return is_measure and not self.table.headings.columns[number].unit

    def is_unit_in_doubt(self, number: int, column: SpreadsheetColumn) -> bool:
        """A bare number under our own heading is metric. Under "Weight" it may well not be."""
        is_ours = word_key(column.heading) == column.field
        if is_ours and column.unit == base_unit(column.field, self.part):
            return False
        return any(
            not split_unit(str(cell))[1] for cell in self.cells[number] if not is_blank(cell)
        )

    def options(self, number: int, *readings: SpreadsheetColumn | None) -> dict[str, str]:
        heading = self.heading(number)
        match = WITH_UNIT.fullmatch(heading)
        bracketed = match[2] if match and match[2] else ""
        # What was chosen stays on offer, whatever else has changed since.
        chosen, _, chosen_unit = self.questions.given("column", self.about(number)).partition(" ")
        options = {NOTHING: "Leave out", NOTE: "Add to description"}
        for field, kind in kinds_of(self.part).items():
            units = list(_OFFERED_UNITS.get(base_unit(field, self.part), [""]))
            if isinstance(kind, Points):
                units = [CP] if self.game.rules.cp_unit == 1 else [CP, "points"]
            elif field == "cost":
                units = [bracketed]
            units += [each.unit for each in readings if each and each.field == field]
            if field == chosen:
                units.append(chosen_unit[:60])
            for unit in units:
                named = unit or (self.game.rules.currency if field == "cost" else "")
                label = f"{kind.label} in {named}" if named else kind.label
                options[f"{field} {unit}".strip()] = label
        if (known := self.table.headings.columns.get(number)) and known.field == CP:
            options[answer_for(known)] = "CP, as exported"
        return options

    def ignored(self, number: int) -> str:
        """For a command, which has no preview to show it in."""
        column, heading = f"Column {get_column_letter(number)}", self.heading(number)
        if number not in self.table.headings.row.cells:
            return f"{column} has no heading, and is ignored."
        if known := self.table.headings.columns.get(number):
            return f"{column}, {quoted(heading)}, is ignored; {self.why_unread(number, known)}."
        advice = "."
        if likely := by_heading(heading, self.part):
            label = kinds_of(self.part)[likely.field].label.lower() if likely.field != CP else CP
            unit = f" ({likely.unit})" if likely.unit else ""
            advice = f'; did you mean "{label}{unit}"?'
        elif homes := [name for name, part in ITEM_TYPES.items() if column_headed(heading, part)]:
            advice = f"; it belongs in a list of {listed(homes, 'or')}."
        return f"{column}, {quoted(heading)}, is unknown and is ignored{advice}"
