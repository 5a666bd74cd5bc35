"""Finds the table among a file's rows: its headings, and where it ends."""

import re
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from characters.exchange.cells import HEADING_ROWS, MOST_COLUMNS, Cell, SpreadsheetRow
from characters.exchange.columns import Headings, find_headings, headings_in, with_units
from characters.exchange.formats import (
    MOST_TABLES,
    FileSheet,
    read_sheet,
    row_options,
    unread_tables,
)
from characters.exchange.guesses import is_heading
from characters.exchange.questions import NOTHING, Question, Questions, Reading
from rules.equipment import ITEM_TYPES
from rules.game import MOST_ROWS
from rules.gamefile.text import BadFile
from rules.kinds import Amount
from rules.names import some_of
from rules.parts import kinds_of

_DASHES = re.compile(r"(?=.*---)[ :+-]+")
_NO_HEADINGS = (
    "No row of headings was found. The list needs one near the top, "
    "with a column called Name and others such as Mass."
)


class SpreadsheetTable(NamedTuple):
    headings: Headings  # in row 0, if the list has none
    rows: list[SpreadsheetRow]  # below the headings
    warnings: list[str]
    title: str  # tells it from the file's other tables
    separator: str  # empty in a workbook
    assumed: str  # the encoding, unless the file itself showed it


def read_table(data: bytes, listed_in: str, questions: Questions) -> SpreadsheetTable:
    part = ITEM_TYPES[listed_in]
    sheet = read_sheet(data, listed_in, questions)
    if not sheet.rows:
        raise BadFile("The file is empty.")
    headings, title = _headings(sheet, part, questions)
    top, warnings = headings.row, sheet.warnings
    above = [
        str(row.number) for row in sheet.rows if row.number < top.number and len(row.cells) > 1
    ]
    if len(above) == 1:
        warnings.append(f"Row {above[0]} is above the headings, and is ignored.")
    elif above:
        warnings.append(f"Rows {some_of(above)} are above the headings, and are ignored.")
    below = _below(top, sheet.rows)
    if below and (measured := with_units(headings, below[0], part)):
        headings, below = measured, below[1:]
    if others := _other_tables(headings, below, part):
        warnings.append(unread_tables(others))
        below = [row for row in below if row.number < others[0].number]
    if len(below) > MOST_ROWS:
        raise BadFile(f"The list is over the limit of {MOST_ROWS:,} rows.")
    return SpreadsheetTable(headings, below, warnings, title, sheet.separator, sheet.assumed)


def _headings(sheet: FileSheet, part: type, questions: Questions) -> tuple[Headings, str]:
    """The headings, and the title of their table."""
    rows, found = sheet.rows, find_headings(sheet.rows, part)
    if not found and not (questions.reading.guessing and len(rows) > 1):
        raise BadFile(_NO_HEADINGS)
    if found and sheet.is_markdown and found.row == rows[0]:
        return found, sheet.title
    width = max(len(row.cells) for row in rows[:HEADING_ROWS])
    first = next(row for row in rows if 2 * len(row.cells) > width)
    guess = str(first.number) if width > 1 and not _has_figures(first) else NOTHING
    # A cell that says "Weapon" may be an item's, below headings that we do not know.
    if found and (len(found.columns) > 1 or not _has_figures(found.row)):
        first, guess = found.row, ""
    others = _other_tables(headings_in(first, part), _below(first, rows), part)
    offered = {row.number: row for row in (*rows[:5], first, *([found.row] if found else []))}
    offered |= {row.number: row for row in others}
    options = row_options(offered.values()) | {NOTHING: "There are none"}
    usual = str(found.row.number) if found else ""
    question = Question("layout", "Headings", options=options, plain=usual, guess=guess)
    answer = questions.ask(("headings", sheet.title), question)
    if answer == NOTHING:
        return Headings(SpreadsheetRow(0, {}, MOST_COLUMNS), {}), sheet.title
    top = offered[int(answer)]
    return headings_in(top, part), f"{sheet.title} {answer}" if top in others else sheet.title


def _has_figures(row: SpreadsheetRow) -> bool:
    return any(str(cell).strip()[:1].isdigit() for cell in row.cells.values())


def _below(top: SpreadsheetRow, rows: list[SpreadsheetRow]) -> list[SpreadsheetRow]:
    # Headings may be repeated, as at the top of each printed page.
    repeated = top.cells if len(top.cells) > 1 else None
    below = [row for row in rows if row.number > top.number and row.cells != repeated]
    # Plain text may have lines of dashes, and so has a Markdown table split into cells.
    return [row for row in below if not all(map(_DASHES.fullmatch, map(str, row.cells.values())))]


def _other_tables(
    headings: Headings, rows: list[SpreadsheetRow], part: type
) -> list[SpreadsheetRow]:
    """The rows that follow a gap, and have a heading where a number should be."""
    kinds = kinds_of(part)
    columns = headings.columns.items()
    numeric = [n for n, column in columns if isinstance(kinds.get(column.field), Amount)]

    def is_heading_in(number: int, cell: Cell) -> bool:
        if headings.columns[number].field == "cost":  # A cost may well be "Special".
            return cell == headings.row.cells[number]
        return _is_word(cell) and is_heading(cell)

    tops = (
        row
        for above, row in pairwise(rows)
        if row.number > above.number + 1
        and any(is_heading_in(n, row.cells.get(n, "")) for n in numeric)
    )
    return list(islice(tops, MOST_TABLES))


def _is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip()[:1].isalpha()


def is_spreadsheet(data: bytes, filename: str) -> bool:
    """For a file that was meant to be a game file, and is not."""
    # A byte-order mark or a comment may come first, and UTF-16 has zeros between its letters.
    if data.lstrip().startswith(b"{") or b'"format":' in data.replace(b"\0", b""):
        return False
    with suppress(BadFile):
        # Every kind of list has its names under the same headings.
        return bool(read_table(data, "gear", Questions(Reading())))
    return filename.lower().endswith((".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers"))
