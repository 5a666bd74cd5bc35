"""Finds the table in a file: its format, its sheet or separator, and its headings."""

from typing import NamedTuple

from characters.exchange.cells import Row
from characters.exchange.columns import Headings, find_headings, with_units
from characters.exchange.delimited import SEPARATORS, read_delimited, skim
from characters.exchange.workbook import Workbook, is_workbook
from rules.equipment import ITEM_TYPES
from rules.game import MOST_ROWS
from rules.gamefile.text import BadFile, check_size, decode
from rules.names import listed, word_key
from rules.spelling import quoted

_NO_HEADINGS = (
    "No row of headings was found. The list needs one near the top, "
    "with a column called Name and others such as Mass."
)


class Table(NamedTuple):
    headings: Headings
    rows: list[Row]  # below the headings
    warnings: list[str]
    separator: str  # empty in a workbook


def read_table(data: bytes, listed_in: str) -> Table:
    check_size(data)
    rows, warnings, separator = (_of_workbook if is_workbook(data) else _of_text)(data, listed_in)
    headings = find_headings(rows, ITEM_TYPES[listed_in])
    if headings is None:
        raise BadFile(_NO_HEADINGS if rows else "The file is empty.")
    top = headings.row
    warnings += [
        f"Row {row.number} is above the headings, and is ignored."
        for row in rows
        if row.number < top.number and len(row.cells) > 1
    ]
    # Headings may be repeated, as at the top of each printed page.
    repeated = top.cells if len(top.cells) > 1 else None
    below = [row for row in rows if row.number > top.number and row.cells != repeated]
    if below and (measured := with_units(headings, below[0], ITEM_TYPES[listed_in])):
        headings, below = measured, below[1:]
    if len(below) > MOST_ROWS:
        raise BadFile(f"The list is over the limit of {MOST_ROWS:,} rows.")
    return Table(headings, below, warnings, separator)


def _of_text(data: bytes, listed_in: str) -> tuple[list[Row], list[str], str]:
    text = decode(data)
    if text.lstrip().startswith("{") and '"format"' in text[:1000]:
        raise BadFile("This is a game file, not a spreadsheet. Upload it as a game.")

    def fit(separator: str) -> tuple[int, int]:
        headings = find_headings(skim(text, separator), ITEM_TYPES[listed_in])
        return (headings.fit[0], len(headings.row.cells)) if headings else (0, 0)

    separator = max(SEPARATORS, key=fit)
    if fit(separator) == (0, 0):
        separator = max(SEPARATORS, key=text.count)
    return read_delimited(text, separator), [], separator


def _of_workbook(data: bytes, listed_in: str) -> tuple[list[Row], list[str], str]:
    """The sheet that is named after the list, or else the one whose headings fit it best."""
    book = Workbook(data)
    tops = {title: rows for title in book.titles if (rows := book.top(title))}
    if not tops:
        return [], [], ""

    def fit(title: str) -> tuple[bool, int]:
        headings = find_headings(tops[title], ITEM_TYPES[listed_in])
        named = word_key(title).replace("armour", "armor").rstrip("s") == listed_in.rstrip("s")
        return (named, headings.fit[0]) if headings else (False, 0)

    chosen = max(tops, key=fit)
    others = listed(quoted(title) for title in tops if title != chosen)
    warnings = [f"Only the sheet {quoted(chosen)} is read, not {others}."] if others else []
    return book.rows(chosen), warnings, ""
