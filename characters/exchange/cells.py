"""A spreadsheet's cells, whichever format they came in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from rules.game import MOST_ROWS
from rules.gamefile.text import BadFile
from rules.numbers import Number
from rules.spelling import Refused

MOST_COLUMNS = 100
HEADING_ROWS = 50  # how many filled rows are searched for the headings
# Spreadsheets save formatted empty cells, so far more of those are let through.
LAST_ROW = 2**20
MOST_CELLS = 4_000_000

CURRENCY_SIGNS = "$€£¥₹₽₩₪¢¤"

# A cell that cannot be read holds the reason, which matters only if its column is used.
Cell = str | Number | Refused

ERROR = re.compile(r"#(NAME\?|N/A|(VALUE|REF|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
_FORMULA = re.compile(rf"'*([=+\-@＝＋－＠]|{ERROR.pattern}\Z)")


class SpreadsheetRow(NamedTuple):
    number: int
    cells: dict[int, Cell]  # the filled ones, by column from 1
    width: int


def cell_name(column: int, row: int) -> str:
    return f"{get_column_letter(column)}{row}"


def failed(error: str) -> Refused:
    return Refused(f"The spreadsheet has the error {error[:20]} here. Type the value.")


def defused(text: str) -> str:
    """Text that no spreadsheet takes for a formula or an error. `restored` undoes it."""
    return f"'{text}" if _FORMULA.match(text) else text


def restored(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def filled_rows(rows: Iterable[Sequence[Cell]]) -> Iterator[SpreadsheetRow]:
    """The rows that hold something, within the limits."""
    cells_read = filled = 0
    for number, row in enumerate(rows, 1):
        cells_read += len(row)
        if number > LAST_ROW or cells_read > MOST_CELLS:
            raise BadFile("The sheet has too many empty cells. Copy the list to a new sheet.")
        if not row:
            continue
        cells = {
            column: cell
            for column, cell in enumerate(row, 1)
            if not isinstance(cell, str) or cell.strip()
        }
        if not cells:
            continue
        filled += 1
        if filled > MOST_ROWS + HEADING_ROWS:
            raise BadFile(f"The list is over the limit of {MOST_ROWS:,} rows.")
        if max(cells) > MOST_COLUMNS:
            raise BadFile(f"Row {number} is over the limit of {MOST_COLUMNS} columns.")
        yield SpreadsheetRow(number, cells, len(row))
