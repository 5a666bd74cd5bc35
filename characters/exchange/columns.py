"""Which field each column of an equipment list holds."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from characters.exchange.cells import HEADING_ROWS, Cell, Row, cell_name
from rules.equipment import ITEM_TYPES
from rules.kinds import is_blank
from rules.names import did_you_mean, listed, word_key
from rules.parts import kinds_of, once_per_class
from rules.spelling import UNITS, Refused, quoted, unit_factor

PRICE = "CP"  # worked out, so it is exported and never read
OTHER_NAMES = {
    "name": ("weapon", "armor", "armour", "gear", "item", "weapon name", "item name"),
    "mass": ("weight", "wt"),
    "mass_percent": ("weight percent",),
    "cover": ("cvr",),
    "absorption": ("abs",),
    "sharpness": ("shp",),
    "strength": ("st req", "str req"),
    "power": ("pwr", "pow"),
    "attack": ("atk", "att"),
    "damage_kind": ("damage type",),
    "reload_turns": ("reload",),
    "special_against": ("special",),
}
# "Mass (lb)", "Mass [lb]", "Mass in lb", "mass_lb", "Mass %"
_WITH_UNIT = re.compile(r"(.+?)(?:\s*[(\[](?:in )?(.*)[)\]]|(?: in |[\s_,/]+|(?=%))([^\s_,/]+))")


class Column(NamedTuple):
    field: str
    heading: str
    unit: str = ""


class Headings(NamedTuple):
    row: Row
    columns: dict[int, Column]

    @property
    def fit(self) -> tuple[int, bool]:
        """How surely this is the row of headings. A title such as "Gear" fits less than "Name"."""
        columns = self.columns.values()
        return len({c.field for c in columns}), any(word_key(c.heading) == "name" for c in columns)


@once_per_class
def _fields_of(part: type) -> dict[str, str]:
    return {
        word_key(word): field
        for field, kind in kinds_of(part).items()
        for word in (field, kind.label, *OTHER_NAMES.get(field, ()))
    } | {word_key(PRICE): PRICE}


def _column(cell: Cell, part: type) -> Column | None:
    if not isinstance(cell, str) or len(cell) > 60:
        return None
    heading, fields = " ".join(cell.split()), _fields_of(part)
    if field := fields.get(word_key(heading.replace("%", "percent"))):
        return Column(field, heading)
    match = _WITH_UNIT.fullmatch(heading)
    if not match or not (field := fields.get(word_key(match[1]))):
        return None
    column = Column(field, heading, match[2] or match[3] or "")
    # Without brackets, only a real unit tells "Mass lb" from "Mass produced".
    return column if match[2] is not None or not _unit_refusal(column, part) else None


def _unit_refusal(column: Column, part: type) -> str:
    base = getattr(kinds_of(part).get(column.field), "unit", "")
    if base not in UNITS:
        return "This column has no unit."
    try:
        unit_factor(column.unit, base)
    except Refused as refusal:
        return str(refusal)
    return ""


def find_headings(rows: Iterable[Row], part: type) -> Headings | None:
    """The row near the top that names the most columns, one of which holds the names."""
    found = []
    for row in islice(rows, HEADING_ROWS):
        columns = {n: each for n, cell in row.cells.items() if (each := _column(cell, part))}
        if any(word_key(column.heading) == "name" for column in columns.values()):
            # Beside "Name", a column called "Armor" or "Item" is something else.
            columns = {
                n: column
                for n, column in columns.items()
                if column.field != "name" or word_key(column.heading) == "name"
            }
        if any(column.field == "name" for column in columns.values()):
            found.append(Headings(row, columns))
    return max(found, key=lambda headings: headings.fit, default=None)


def with_units(headings: Headings, row: Row, part: type) -> Headings | None:
    """The headings joined with the row below them, if that holds nothing but their units."""
    columns = dict(headings.columns)
    for number, cell in row.cells.items():
        if is_blank(cell) and (number not in columns or columns[number].field != "name"):
            continue
        if number not in columns:
            return None
        columns[number] = columns[number]._replace(unit=str(cell)[:60].strip("()[] "))
        if _unit_refusal(columns[number], part):
            return None
    return Headings(headings.row, columns)


def heading_errors(headings: Headings, part: type) -> Iterable[str]:
    first: dict[str, Column] = {}
    for number, column in headings.columns.items():
        place = place_of(headings.row.number, number, column)
        if column.field != PRICE and first.setdefault(column.field, column) is not column:
            yield f"{place}: {quoted(first[column.field].heading)} is the same column. Remove one."
        measured = getattr(kinds_of(part).get(column.field), "unit", "")
        if column.unit and measured and (refusal := _unit_refusal(column, part)):
            yield f"{place}: {refusal}"


def unknown_columns(headings: Headings, rows: list[Row], part: type) -> Iterable[str]:
    filled = {number for row in rows for number in row.cells}
    for number in sorted((filled | set(headings.row.cells)) - set(headings.columns)):
        letter = cell_name(number, 1)[:-1]
        if (heading := headings.row.cells.get(number)) is None:
            yield f"Column {letter} has no heading, and is ignored."
            continue
        lists = [name for name, other in ITEM_TYPES.items() if _column(heading, other)]
        hint = did_you_mean(str(heading), kinds_of(part)) or "."
        if lists and not _column(heading, part):
            hint = f"; it belongs in a list of {listed(lists, 'or')}."
        yield f"Column {letter}, {quoted(heading)}, is unknown and is ignored{hint}"


def place_of(row: int, number: int, column: Column) -> str:
    return f"Row {row}, {column.heading} (cell {cell_name(number, row)})"
