"""Finds the table in a file: its format, its sheet or separator, and its headings."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from characters.exchange.cells import Cell, SpreadsheetRow
from characters.exchange.columns import (
    Headings,
    SpreadsheetColumn,
    find_headings,
    hints_for,
    is_heading,
    with_hints,
    with_units,
)
from characters.exchange.delimited import SEPARATORS, read_delimited, skim
from characters.exchange.markdown import Document, read_markdown
from characters.exchange.workbook import Workbook, is_workbook
from rules.equipment import ITEM_TYPES
from rules.game import MOST_ROWS
from rules.gamefile.text import USUAL_ENCODING, BadFile, check_size, decode
from rules.kinds import Amount
from rules.names import listed, some_of, word_key
from rules.parts import kinds_of
from rules.spelling import quoted

_DASHES = re.compile(r"(?=.*---)[ :+-]+")
_NO_HEADINGS = (
    "No row of headings was found. The list needs one near the top, "
    "with a column called Name and others such as Mass."
)


class Reading(NamedTuple):
    """What the user has said about a file, which it cannot say for itself."""

    encoding: str = USUAL_ENCODING  # for text that does not show its own
    accepted: tuple[int, ...] = ()  # the columns whose hints are right


class _Sheet(NamedTuple):
    rows: list[SpreadsheetRow]
    warnings: list[str]
    separator: str = ""
    assumed: str = ""


class SpreadsheetTable(NamedTuple):
    headings: Headings
    hints: dict[int, SpreadsheetColumn]  # accepted or not
    rows: list[SpreadsheetRow]  # below the headings
    warnings: list[str]
    separator: str  # empty in a workbook
    assumed: str  # the encoding, unless the file itself showed it


def read_table(data: bytes, listed_in: str, reading: Reading) -> SpreadsheetTable:
    check_size(data)
    part = ITEM_TYPES[listed_in]
    if is_workbook(data):
        sheet = _of_workbook(data, listed_in)
    else:
        sheet = _of_text(data, listed_in, reading.encoding)
    rows, warnings, separator, assumed = sheet
    headings = find_headings(rows, part)
    if headings is None:
        raise BadFile(_NO_HEADINGS if rows else "The file is empty.")
    hints = hints_for(headings, part)
    headings = with_hints(headings, hints, reading.accepted)
    top = headings.row
    warnings += [
        f"Row {row.number} is above the headings, and is ignored."
        for row in rows
        if row.number < top.number and len(row.cells) > 1
    ]
    # Headings may be repeated, as at the top of each printed page.
    repeated = top.cells if len(top.cells) > 1 else None
    below = [row for row in rows if row.number > top.number and row.cells != repeated]
    # Plain text may have lines of dashes, and so has a Markdown table split into cells.
    below = [row for row in below if not all(map(_DASHES.fullmatch, map(str, row.cells.values())))]
    if below and (measured := with_units(headings, below[0], part)):
        headings, below = measured, below[1:]
    if second := _second_table(headings, below, part):
        warnings.append(_unread_tables([second]))
        below = [row for row in below if row.number < second]
    if len(below) > MOST_ROWS:
        raise BadFile(f"The list is over the limit of {MOST_ROWS:,} rows.")
    return SpreadsheetTable(headings, hints, below, warnings, separator, assumed)


def _second_table(headings: Headings, rows: list[SpreadsheetRow], part: type) -> int | None:
    """The first row that follows a gap, and has a heading where a number should be."""
    kinds = kinds_of(part)
    columns = headings.columns.items()
    numeric = [n for n, column in columns if isinstance(kinds.get(column.field), Amount)]
    for above, row in pairwise(rows):
        if row.number > above.number + 1 and any(
            _is_word(cell := row.cells.get(n, "")) and is_heading(cell) for n in numeric
        ):
            return row.number
    return None


def _is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip()[:1].isalpha()


def _unread_tables(rows: list[int]) -> str:
    which = "A second table starts at row" if len(rows) == 1 else "Other tables start at rows"
    them = "it" if len(rows) == 1 else "each"
    numbers = some_of(list(map(str, rows)))
    return f"{which} {numbers}. Only one is read, so import {them} separately."


def is_spreadsheet(data: bytes, filename: str) -> bool:
    """For a file that was meant to be a game file, and is not."""
    if data.lstrip().startswith(b"{"):
        return False
    with suppress(BadFile):
        # Every kind of list has its names under the same headings.
        return bool(read_table(data, "gear", Reading()))
    return filename.lower().endswith((".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers"))


def _of_text(data: bytes, listed_in: str, encoding: str) -> _Sheet:
    text, assumed = decode(data, encoding)
    if text.lstrip().startswith("{") and '"format"' in text[:1000]:
        raise BadFile("This is a game file, not a spreadsheet. Upload it as a game.")

    def fit(separator: str) -> tuple[int, int]:
        headings = find_headings(skim(text, separator), ITEM_TYPES[listed_in])
        return (headings.fit[0], len(headings.row.cells)) if headings else (0, 0)

    # Every separator fits a table of one column, and the first wins.
    separator = max(SEPARATORS, key=fit)
    may_be_markdown = separator == "|" or fit(separator)[1] <= 1
    if may_be_markdown and (sheet := _of_markdown(read_markdown(text), ITEM_TYPES[listed_in])):
        return sheet._replace(assumed=assumed)
    if fit(separator) == (0, 0):
        separator = max(SEPARATORS, key=text.count)
    return _Sheet(read_delimited(text, separator), [], separator, assumed)


def _of_markdown(document: Document, part: type) -> _Sheet | None:
    """The first table that has a column of names, with any that repeat its headings."""
    tables = [each for each in document.tables if each.rows]
    first = next((each for each in tables if find_headings(each.rows, part)), None)
    if first is None:
        return None
    rows, warnings, others = first.rows[:1], [], []
    for table in tables:
        if table.rows[0].cells != first.rows[0].cells:
            others.append(table.rows[0].number)
            continue
        rows += table.rows[1:]
        warnings += [
            f"Row {row.number}, {quoted(row.cells[1])}, is a subheading, and is ignored."
            for row in table.subheadings
        ]
    warnings += [f"Row {n} is outside the table, and is ignored." for n in document.strays]
    return _Sheet(rows, warnings + ([_unread_tables(others)] if others else []), "|")


def _of_workbook(data: bytes, listed_in: str) -> _Sheet:
    """The sheet that is named after the list, or else the one whose headings fit it best."""
    book = Workbook(data)
    tops = {title: rows for title in book.titles if (rows := book.top(title))}
    if not tops:
        return _Sheet([], [])

    def fit(title: str) -> tuple[bool, int]:
        headings = find_headings(tops[title], ITEM_TYPES[listed_in])
        named = word_key(title).replace("armour", "armor").rstrip("s") == listed_in.rstrip("s")
        return (named, headings.fit[0]) if headings else (False, 0)

    chosen = max(tops, key=fit)
    others = listed(quoted(title) for title in tops if title != chosen)
    warnings = [f"Only the sheet {quoted(chosen)} is read, not {others}."] if others else []
    return _Sheet(book.rows(chosen), warnings)
