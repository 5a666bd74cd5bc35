"""Writes equipment lists, in the columns that `lists` reads."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from characters.exchange.cells import defused
from characters.exchange.columns import CP
from characters.exchange.delimited import write_delimited
from characters.exchange.workbook import number_meant
from rules.equipment import ITEM_TYPES
from rules.folding import alphabetical
from rules.game import Game
from rules.kinds import Kind
from rules.numbers import Number, decimal, plain
from rules.parts import Refs, kinds_of

# So that the columns before them keep their places.
AFTER_CP = ("ammunition", "holds", "emblem", "traits", "fixed_points", "cost")
FORMATS = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
}


def write_list(game: Game, listed_in: str, format: str) -> bytes:
    """Sorted by name. Text starts with a byte-order mark, without which Excel misreads é."""
    if format == "xlsx":
        return _workbook(listed_in.title(), _rows(game, listed_in))
    return list_text(game, listed_in, "\t" if format == "tsv" else ",").encode("utf-8-sig")


def list_text(game: Game, listed_in: str, separator: str = ",") -> str:
    return write_delimited(_rows(game, listed_in), separator)


def _rows(game: Game, listed_in: str) -> Iterator[list[str | Number]]:
    kinds = kinds_of(ITEM_TYPES[listed_in])
    names = sorted(kinds, key=lambda name: name in ("retired", "description"))
    names = sorted([*names, CP], key=lambda name: name in AFTER_CP)
    yield [*names]
    for item in sorted(getattr(game, listed_in), key=lambda item: alphabetical(item.name)):
        price = game.rules.cp(game.price_of(item).number)
        yield [price if name == CP else _cell(kinds[name], getattr(item, name)) for name in names]


def _cell(kind: Kind, value: Any) -> str | Number:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return value
    if isinstance(kind, Refs):
        # A name may hold a comma, so the cell is itself a line of CSV.
        return ", ".join(map(_quoted_if_needed, value))
    return "" if value is None else kind.typed(value)


def _quoted_if_needed(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if re.search('[,"]', name) else name


def _workbook(title: str, rows: Iterable[Sequence[str | Number]]) -> bytes:
    """The first row is the headings, and the first column the names."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2"
    for number, row in enumerate(rows):
        cells = [_written(sheet, value) for value in row]
        if number == 0:
            for column, cell in enumerate(cells, 1):
                cell.font = Font(bold=True)
                wide = cell.value in ("name", "ability", "ammunition", "traits", "description")
                width = 28 if wide else max(9, len(cell.value) + 3)
                sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _written(sheet: Any, value: str | Number) -> Any:
    # openpyxl writes 16 digits. A number that they would not give back goes as text.
    if not isinstance(value, str) and number_meant(float(f"{float(value):.16g}")) == value:
        cell = WriteOnlyCell(sheet, float(value))
        if decimal(value) is None:
            cell.number_format = "# ??/??"
        return cell
    text = value if isinstance(value, str) else plain(value)
    if not text:
        return None
    # A text cell never runs as a formula, so only what reading would drop or refuse is marked.
    marked = defused(text) if text[0] in "'#" else text
    escaped = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", marked)
    cell = WriteOnlyCell(sheet, escaped)
    cell.data_type = "s"
    if defused(text) != text:
        cell.quotePrefix = True  # still text after it is edited
    return cell
