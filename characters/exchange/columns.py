"""Which field each column of an equipment list holds."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from characters.exchange.cells import HEADING_ROWS, Cell, SpreadsheetRow, cell_name
from rules.equipment import ITEM_TYPES
from rules.kinds import Amount, is_blank
from rules.names import listed, word_key
from rules.parts import kinds_of, once_per_class
from rules.spelling import UNITS, Refused, quoted, unit_factor

CP = "CP"  # the price as the pages show it, which is no field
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
# These may mean something else, so a column is read by them only once the user agrees.
LIKELY_NAMES = {
    "description": ("notes", "note", "comments", "remarks", "details", "desc", "effect"),
    "reach": ("range", "length"),
    "points": ("cost", "value", "worth"),
    "ability": ("skill",),
    "kind": ("type",),
    "cover": ("coverage",),
    "holds": ("capacity",),
}
PRICE_UNITS = ("cp", "points", "point", "pts")
# "Mass (lb)", "Mass [lb]", "Mass in lb", "mass_lb", "massLb", "Mass %"
_WITH_UNIT = re.compile(
    r"(.+?)(?:\s*[(\[](?:in )?(.*)[)\]]|(?: in |[\s_,/.-]+|(?=%)|(?<=[a-z])(?=[A-Z]))([^\s_,/]+))"
)


class SpreadsheetColumn(NamedTuple):
    field: str
    heading: str
    unit: str = ""
    unit_is_ours: bool = False  # A hint proposed it, and the list does not say.

    @property
    def says_points(self) -> bool:
        """Whether the list itself says that the column is in the game's points or CP."""
        said = self.heading, "" if self.unit_is_ours else self.unit
        return any(word_key(each) in PRICE_UNITS for each in said)


class Headings(NamedTuple):
    row: SpreadsheetRow
    columns: dict[int, SpreadsheetColumn]

    @property
    def fit(self) -> tuple[int, bool, int]:
        """How surely this is the row of headings. A title such as "Gear" fits less than "Name"."""
        columns = self.columns.values()
        fields = {column.field for column in columns}
        says_name = any(word_key(column.heading) == "name" for column in columns)
        return len(fields), says_name, len(self.row.cells)


@once_per_class
def _fields_of(part: type) -> dict[str, str]:
    return {
        word_key(word): field
        for field, kind in kinds_of(part).items()
        for word in (field, kind.label, *OTHER_NAMES.get(field, ()))
    } | {word_key(CP): CP}


def _column(
    cell: Cell, part: type, fields: dict[str, str] | None = None
) -> SpreadsheetColumn | None:
    if not isinstance(cell, str) or len(cell) > 60:
        return None
    heading = " ".join(cell.split())
    fields = fields or _fields_of(part)
    if field := fields.get(word_key(heading.replace("%", "percent"))):
        return SpreadsheetColumn(field, heading)
    match = _WITH_UNIT.fullmatch(heading)
    if not match:
        return None
    field = fields.get(word_key(match[1]))
    if not field:
        return None
    column = SpreadsheetColumn(field, heading, match[2] or match[3] or "")
    # Without brackets, only a real unit tells "Mass lb" from "Mass produced".
    if match[2] is None and _unit_refusal(column, part):
        return None
    return column


def _base_unit(column: SpreadsheetColumn, part: type) -> str:
    return getattr(kinds_of(part).get(column.field), "unit", "")


def _unit_refusal(column: SpreadsheetColumn, part: type) -> str:
    if column.field == "points" and word_key(column.unit) in PRICE_UNITS:
        return ""
    base = _base_unit(column, part)
    if base not in UNITS:
        return "This column has no unit."
    try:
        unit_factor(column.unit, base)
    except Refused as refusal:
        return str(refusal)
    return ""


def find_headings(rows: Iterable[SpreadsheetRow], part: type) -> Headings | None:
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


@once_per_class
def _fields_with_likely(part: type) -> dict[str, str]:
    return _fields_of(part) | {
        word: field for field in kinds_of(part) for word in LIKELY_NAMES.get(field, ())
    }


def is_heading(cell: Cell) -> bool:
    """Whether it could head a column in any kind of list."""
    return any(_column(cell, part, _fields_with_likely(part)) for part in ITEM_TYPES.values())


def _likely(cell: Cell, part: type) -> SpreadsheetColumn | None:
    """What a heading probably means, by its sense or as a slip of the keys."""
    fields = _fields_with_likely(part)
    column = _column(cell, part, fields)
    if column is None and isinstance(cell, str):
        column = _misspelt(" ".join(cell[:60].split()), part, fields)
    if column is None or (column.unit and _unit_refusal(column, part)):
        return None
    if column.field == "points" and not column.unit:
        return column._replace(unit=CP, unit_is_ours=True)
    return column


def _misspelt(heading: str, part: type, fields: dict[str, str]) -> SpreadsheetColumn | None:
    """A unit is never taken for part of the slip: "weightlb" and "wieght (lb)" are in pounds."""
    key = word_key(heading)
    readings = [(key, "")]
    if match := _WITH_UNIT.fullmatch(heading):
        readings.insert(0, (word_key(match[1]), match[2] or match[3] or ""))
    readings[:0] = [(word, key[len(word) :]) for word in fields if key.startswith(word)]
    for stem, unit in readings:
        for word in get_close_matches(stem, fields, n=1, cutoff=0.8):
            column = SpreadsheetColumn(fields[word], heading, unit)
            if unit and not _unit_refusal(column, part):
                return column
            has_unit = column.field == "points" or _base_unit(column, part)
            # What follows a whole word may be a unit that we do not know, unless it is a plural.
            if not unit and not (has_unit and len(key) > len(word) + key.endswith("s")):
                return column
    return None


def hints_for(headings: Headings, part: type) -> dict[int, SpreadsheetColumn]:
    """How unknown columns could be read, each as a field that no other column gives."""
    hints = {}
    taken = {CP, *(column.field for column in headings.columns.values())}
    for number, cell in headings.row.cells.items():
        hint = None if number in headings.columns else _likely(cell, part)
        if hint and hint.field not in taken:
            hints[number] = hint
            taken.add(hint.field)
    return hints


def with_hints(
    headings: Headings, hints: dict[int, SpreadsheetColumn], accepted: Collection[int]
) -> Headings:
    columns = headings.columns | {n: hint for n, hint in hints.items() if n in accepted}
    return Headings(headings.row, dict(sorted(columns.items())))


def with_units(headings: Headings, row: SpreadsheetRow, part: type) -> Headings | None:
    """The headings joined with the row below them, if that holds nothing but their units."""
    columns = dict(headings.columns)
    for number, cell in row.cells.items():
        if is_blank(cell) and (number not in columns or columns[number].field != "name"):
            continue
        if number not in columns:
            return None
        unit = str(cell)[:60].strip("()[] ")
        columns[number] = columns[number]._replace(unit=unit, unit_is_ours=False)
        if _unit_refusal(columns[number], part):
            return None
    return Headings(headings.row, columns)


def heading_errors(headings: Headings, part: type) -> Iterable[str]:
    first: dict[str, SpreadsheetColumn] = {}
    for number, column in headings.columns.items():
        place = place_of(headings.row.number, number, column)
        if column.field != CP and first.setdefault(column.field, column) is not column:
            yield f"{place}: {quoted(first[column.field].heading)} is the same column. Remove one."
        if not column.unit:
            continue
        if _base_unit(column, part):
            if refusal := _unit_refusal(column, part):
                yield f"{place}: {refusal}"
        elif isinstance(kinds_of(part).get(column.field), Amount) and _is_measure(column.unit):
            label = kinds_of(part)[column.field].label
            yield f"{place}: {label} is not measured in {column.unit}. Remove or rename the column."


def _is_measure(unit: str) -> bool:
    for base in UNITS:
        with suppress(Refused):
            return bool(unit_factor(unit, base))
    return False


def unknown_columns(
    headings: Headings, rows: list[SpreadsheetRow], hints: dict[int, SpreadsheetColumn], part: type
) -> Iterable[str]:
    filled = {number for row in rows for number in row.cells}
    for number in sorted((filled | set(headings.row.cells)) - set(headings.columns)):
        letter = cell_name(number, 1)[:-1]
        if (heading := headings.row.cells.get(number)) is None:
            yield f"Column {letter} has no heading, and is ignored."
            continue
        hint = f'; did you mean "{title(hints[number], part)}"?' if number in hints else ""
        hint = hint or _elsewhere(heading, part) or "."
        yield f"Column {letter}, {quoted(heading)}, is unknown and is ignored{hint}"


def title(column: SpreadsheetColumn, part: type) -> str:
    """A heading that would be read as this column is."""
    label = kinds_of(part)[column.field].label.lower()
    return f"{label} ({column.unit})" if column.unit else label


def _elsewhere(heading: Cell, part: type) -> str:
    """Where a column belongs, if that is with another kind of equipment."""
    if _likely(heading, part):
        return ""
    homes = {name: each for name, other in ITEM_TYPES.items() if (each := _likely(heading, other))}
    if not homes:
        return ""
    home, column = next(iter(homes.items()))
    if column.field == "points":
        return "; a price is given only for gear, and worked out for the rest."
    subject = "it" if _column(heading, ITEM_TYPES[home]) else title(column, ITEM_TYPES[home])
    return f"; {subject} belongs in a list of {listed(homes, 'or')}."


def place_of(row: int, number: int, column: SpreadsheetColumn) -> str:
    return f"Row {row}, {column.heading} (cell {cell_name(number, row)})"
