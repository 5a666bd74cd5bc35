"""Excel workbooks (xlsx)."""

import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from characters.exchange.cells import (
    CURRENCY_SIGNS,
    HEADING_ROWS,
    MOST_COLUMNS,
    Cell,
    SpreadsheetRow,
    cell_name,
    failed,
    filled_rows,
)
from rules.gamefile.text import BadFile
from rules.numbers import Number, exact
from rules.spelling import UNITS, Refused

MOST_UNPACKED = 40 * 2**20
MOST_PARTS = 1000
MOST_SHEETS = 50
DATE = (
    "This is a date. Spreadsheets turn a fraction like 1/2 into one: "
    "format the column as text and type it again, or write 0.5."
)
NO_RESULT = (
    "This is a formula with no stored result. "
    "Open the file in a spreadsheet and save it again, or type the value."
)
_UNREADABLE = "The file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV."
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_UNITS = {name for names in UNITS.values() for name in names if name.isalpha()} | {"cp"}
# What gives away an archive that openpyxl cannot read, or reads as empty.
_OTHER_FORMATS = {
    b'="http://purl.oclc.org/ooxml/spreadsheetml/main"': "a Strict Open XML workbook",
    b"xl/workbook.bin": "a binary workbook (xlsb)",
    b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet": "an OpenDocument spreadsheet (ods)",
    b"Index/Document.iwa": "a file of Apple's Numbers or Pages",
}


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("This is an old Excel file (xls), or has a password. Save it as xlsx or CSV.")
    return data.startswith(b"PK\x03\x04")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it would not write back.
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except BadFile:
        raise
    except Exception as error:  # a damaged part can fail in any way, from zlib to a bad index
        raise BadFile(_UNREADABLE) from error


def _unpacked(data: bytes) -> bytes:
    """The archive without compression, so that no part can outgrow the size it declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as stored:
        parts = {part.filename: part for part in packed.infolist()}
        if len(parts) > MOST_PARTS or sum(p.file_size for p in parts.values()) > MOST_UNPACKED:
            raise BadFile(
                f"Unpacked, the workbook is over the limit of {MOST_UNPACKED // 2**20} MB "
                f"or {MOST_PARTS:,} parts. Save the list alone, or as CSV."
            )
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadFile(_UNREADABLE)
            with packed.open(part) as file:
                stored.writestr(name, file.read(part.file_size))
    return copy.getvalue()


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _reading():
            self._data = _unpacked(data)
            for sign, format in _OTHER_FORMATS.items():
                if sign in self._data:
                    raise BadFile(f"This is {format}. Save it as an ordinary xlsx, or as CSV.")
            self._reader = self._open(data_only=True)
        self._values = self._reader.wb
        sheets = self._values.worksheets
        self.titles: list[str] = [each.title for each in sheets if each.sheet_state == "visible"]
        if len(self.titles) > MOST_SHEETS:
            raise BadFile(f"The workbook is over the limit of {MOST_SHEETS} sheets.")

    def _open(self, data_only: bool) -> Any:
        file = io.BytesIO(self._data)
        reader: Any = ExcelReader(file, read_only=True, data_only=data_only, keep_links=False)
        reader.read()
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # the declared size may be too small, or vast
        return reader

    @cached_property
    def _formulas(self) -> Any:
        return self._open(data_only=False).wb

    def top(self, title: str) -> list[SpreadsheetRow]:
        """Enough of a sheet to find its headings in."""
        with _reading():
            rows = self._values[title].iter_rows(max_row=10 * HEADING_ROWS, max_col=MOST_COLUMNS)
            return list(filled_rows([_cell(cell) for cell in row] for row in rows))

    def rows(self, title: str) -> list[SpreadsheetRow]:
        """The filled rows. A cell that is merged down a column counts in each of its rows."""
        with _reading():
            rows = list(filled_rows(self._cells(title)))
            merged = self._merged(title)
        spans: dict[int, tuple[int, Cell]] = {}
        for row in rows if merged else ():
            for column, cell in row.cells.items():
                spans[column] = merged.get(cell_name(column, row.number), 0), cell
            row.cells.update({n: cell for n, (last, cell) in spans.items() if last >= row.number})
        return rows

    def _merged(self, title: str) -> dict[str, int]:
        """The last row of each merged cell. A sheet that is read as a stream does not tell."""
        sheets = self._reader.parser.find_sheets()
        path = next(link.target for sheet, link in sheets if sheet.name == title)
        source = self._reader.archive.read(path)
        return {cell.decode(): int(last) for cell, last in _MERGED.findall(source)}

    def _cells(self, title: str) -> Iterator[list[Cell]]:
        # openpyxl gives results or formulas, never both. The second reading is only
        # moved along when a cell without a result makes it necessary.
        formulas = None
        for number, row in enumerate(self._values[title].iter_rows()):
            cells = [_cell(cell) for cell in row] if row else []
            if row and any(map(_lacks_result, row)):
                formulas = formulas or enumerate(self._formulas[title].iter_rows())
                written = next(each for place, each in formulas if place == number)
                for column, cell in enumerate(written):
                    if cell.data_type == "f" and _lacks_result(row[column]):
                        cells[column] = Refused(NO_RESULT)
            yield cells


def _lacks_result(cell: Any) -> bool:
    # A formula whose result is empty text has the type "str".
    return cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n"


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return failed(value) if cell.data_type == "e" else unescape(value)
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, int | float):
        return Refused(DATE)
    if not (value == 0 or 1e-30 <= abs(value) < 1e30):
        return str(value)
    number = number_meant(value)
    unit = _shown_unit(cell.number_format)
    if not unit:
        return number
    # As a fraction, so that no decimal mark is left to doubt.
    return f"{number * 100 if unit == '%' else number} {unit}"


@lru_cache(maxsize=100)
def _shown_unit(number_format: str) -> str:
    """The unit that a format such as `0.0 "lb"` shows after the number."""
    positive = number_format[:100].split(";")[0]
    if "%" in re.sub(r'"[^"]*"|\\.', "", positive):
        return "%"
    # [$-409] names a language, and [$€-407] a currency.
    if sign := re.search(f"[{CURRENCY_SIGNS}]", positive.replace("[$", "[")):
        return sign[0]
    word = "".join(re.findall(r'(?<=")[^"]*(?=")|(?<=\\).', positive)).strip(" .")
    return word if word.lower().removesuffix("s") in _UNITS else ""


def number_meant(value: float) -> Number:
    """The number behind a float: spreadsheets keep 15 digits, of a third too."""
    if value == int(value):
        return int(value)
    written = Fraction(f"{value:.15g}")
    if len(repr(value)) >= 15:
        simple = written.limit_denominator(100)
        if math.isclose(simple, value, rel_tol=1e-14):
            return exact(simple)
    return exact(written)
