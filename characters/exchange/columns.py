"""The headings of an equipment list, and the fields that they name by the documented rules."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from characters.exchange.cells import HEADING_ROWS, Cell, SpreadsheetRow, cell_name
from characters.exchange.coins import is_known_coin
from rules.kinds import Amount, Money, Points, is_blank
from rules.names import word_key
from rules.parts import kinds_of, once_per_class
from rules.spelling import UNITS, Refused, unit_factor

CP = "CP"  # the price as the pages show it, which is no field
NOTE = "note"  # a column that is added to the description
OTHER_NAMES = {
    "name": (
        *("weapon", "weapons", "armor", "armour", "gear", "equipment", "item", "items"),
        *("weapon name", "armor name", "armour name", "item name"),
    ),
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
    "ammunition": ("ammo",),
}
PRICE_UNITS = ("cp", "points", "point", "pts")
# "Mass (lb)", "Mass [lb]", "Mass in lb", "mass_lb", "massLb", "Mass %"
WITH_UNIT = re.compile(
    r"(.+?)(?:\s*[(\[](?:in )?(.*)[)\]]|(?: in |[\s_,/.-]+|(?=%)|(?<=[a-z])(?=[A-Z]))([^\s_,/]+))"
)


class SpreadsheetColumn(NamedTuple):
    field: str
    heading: str
    unit: str = ""

    @property
    def says_points(self) -> bool:
        return any(word_key(each) in PRICE_UNITS for each in (self.heading, self.unit))


class Headings(NamedTuple):
    row: SpreadsheetRow
    columns: dict[int, SpreadsheetColumn]

    @property
    def names(self) -> int | None:
        """The column that holds them."""
        return next((n for n, column in self.columns.items() if column.field == "name"), None)

    @property
    def fit(self) -> tuple[int, bool, int]:
        """How surely this is the row of headings. A title such as "Gear" fits less than "Name"."""
        columns = self.columns.values()
        fields = {column.field for column in columns}
        says_name = any(word_key(column.heading) == "name" for column in columns)
        return len(fields), says_name, len(self.row.cells)


@once_per_class
def fields_of(part: type) -> dict[str, str]:
    return {
        word_key(word): field
        for field, kind in kinds_of(part).items()
        for word in (field, kind.label, *OTHER_NAMES.get(field, ()))
    } | {word_key(CP): CP}


def column_headed(
    cell: Cell, part: type, fields: dict[str, str] | None = None
) -> SpreadsheetColumn | None:
    if not isinstance(cell, str) or len(cell) > 60:
        return None
    heading = " ".join(cell.split())
    fields = fields or fields_of(part)
    if field := fields.get(word_key(heading.replace("%", "percent"))):
        return SpreadsheetColumn(field, heading)
    match = WITH_UNIT.fullmatch(heading)
    if not match:
        return None
    field = fields.get(word_key(match[1]))
    if not field:
        return None
    column = SpreadsheetColumn(field, heading, match[2] or match[3] or "")
    # Without brackets, only a real unit tells "Mass lb" from "Mass produced".
    if match[2] is None and unit_refusal(column, part):
        return None
    return column


def base_unit(field: str, part: type) -> str:
    return getattr(kinds_of(part).get(field), "unit", "")


def unit_refusal(column: SpreadsheetColumn, part: type) -> str:
    is_price = isinstance(kinds_of(part).get(column.field), Points | Money)
    if is_price and word_key(column.unit) in PRICE_UNITS:
        return ""
    if column.field == "cost" and is_known_coin(column.unit):
        return ""
    base = base_unit(column.field, part)
    if base not in UNITS:
        return "This column has no unit."
    try:
        unit_factor(column.unit, base)
    except Refused as refusal:
        return str(refusal)
    return ""


def unit_error(column: SpreadsheetColumn, part: type) -> str:
    """What is wrong with the unit of a column. Other words in brackets do no harm."""
    kind = kinds_of(part).get(column.field)
    if not column.unit or not isinstance(kind, Amount) or isinstance(kind, Money):
        return ""
    if kind.unit:
        return unit_refusal(column, part)
    if _is_measure(column.unit):
        return f"{kind.label} is not measured in {column.unit}. Leave the column out, or rename it."
    return ""


def _is_measure(unit: str) -> bool:
    for base in UNITS:
        with suppress(Refused):
            return bool(unit_factor(unit, base))
    return False


def headings_in(row: SpreadsheetRow, part: type) -> Headings:
    columns = {n: each for n, cell in row.cells.items() if (each := column_headed(cell, part))}
    if any(word_key(column.heading) == "name" for column in columns.values()):
        # Beside "Name", a column called "Armor" or "Item" is something else.
        columns = {
            n: column
            for n, column in columns.items()
            if column.field != "name" or word_key(column.heading) == "name"
        }
    return Headings(row, columns)


def find_headings(rows: Iterable[SpreadsheetRow], part: type) -> Headings | None:
    """The row near the top that names the most columns, one of which holds the names."""
    found = (headings_in(row, part) for row in islice(rows, HEADING_ROWS))
    return max((each for each in found if each.names), key=lambda each: each.fit, default=None)


def with_units(headings: Headings, row: SpreadsheetRow, part: type) -> Headings | None:
    """The headings joined with the row below them, if that holds nothing but their units."""
    if (headings.names or 1) in row.cells:
        return None
    cells = dict(headings.row.cells)
    for number, cell in row.cells.items():
        if is_blank(cell):
            continue
        unit = str(cell)[:60].strip("()[] ")
        is_unit = _is_measure(unit) or word_key(unit) in PRICE_UNITS or is_known_coin(unit)
        if number not in cells or not is_unit:
            return None
        cells[number] = f"{str(cells[number]).partition('(')[0].strip()} ({unit})"
    return headings_in(headings.row._replace(cells=cells), part)


def place_of(row: int, number: int, column: SpreadsheetColumn) -> str:
    return f"Row {row}, {column.heading} (cell {cell_name(number, row)})"
