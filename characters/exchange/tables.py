"""Finds the table in a file: its format, its sheet or separator, and its headings."""

import re
from contextlib import suppress
from typing import NamedTuple

from characters.exchange.cells import SpreadsheetRow
from characters.exchange.columns import (
    Headings,
    SpreadsheetColumn,
    find_headings,
    hints_for,
    with_hints,
    with_units,
)
from characters.exchange.delimited import SEPARATORS, is_markdown, read_delimited, skim
from characters.exchange.workbook import Workbook, is_workbook
from rules.equipment import ITEM_TYPES
from rules.game import MOST_ROWS
from rules.gamefile.text import USUAL_ENCODING, BadFile, check_size, decode
from rules.names import listed, word_key
from rules.spelling import quoted

_DASHES = re.compile(r" *:?-{3,}:? *")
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
    # A Markdown table that was split into a spreadsheet's cells still has its line of dashes.
    if below and all(_DASHES.fullmatch(str(below[0].cells.get(n))) for n in headings.columns):
        below = below[1:]
    if below and (measured := with_units(headings, below[0], part)):
        headings, below = measured, below[1:]
    if len(below) > MOST_ROWS:
        raise BadFile(f"The list is over the limit of {MOST_ROWS:,} rows.")
    return SpreadsheetTable(headings, hints, below, warnings, separator, assumed)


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
    candidates = f"|{SEPARATORS}" if is_markdown(text) else SEPARATORS
    separator = max(candidates, key=fit)
    if fit(separator) == (0, 0):
        separator = max(SEPARATORS, key=text.count)
    return _Sheet(read_delimited(text, separator), [], separator, assumed)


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
