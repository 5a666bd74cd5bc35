"""Finds the table in a file: its format, its sheet or separator, and its headings."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise
from typing import NamedTuple

from characters.exchange.cells import HEADING_ROWS, MOST_COLUMNS, Cell, SpreadsheetRow
from characters.exchange.columns import Headings, find_headings, headings_in, with_units
from characters.exchange.delimited import SEPARATORS, read_delimited, skim
from characters.exchange.guesses import is_heading
from characters.exchange.markdown import Document, MarkdownTable, read_markdown
from characters.exchange.questions import NOTHING, Question, Questions, Reading
from characters.exchange.workbook import Workbook, is_workbook
from rules.equipment import ITEM_TYPES
from rules.game import MOST_ROWS
from rules.gamefile.text import BadFile, check_size, decode
from rules.kinds import Amount
from rules.names import listed, some_of, word_key
from rules.numbers import plain
from rules.parts import kinds_of
from rules.spelling import quoted

MOST_TABLES = 50  # of one file, that a preview offers

_DASHES = re.compile(r"(?=.*---)[ :+-]+")
_NO_HEADINGS = (
    "No row of headings was found. The list needs one near the top, "
    "with a column called Name and others such as Mass."
)


class _Sheet(NamedTuple):
    rows: list[SpreadsheetRow]
    warnings: list[str]
    title: str = ""
    separator: str = ""
    assumed: str = ""
    is_markdown: bool = False


class SpreadsheetTable(NamedTuple):
    headings: Headings  # in row 0, if the list has none
    rows: list[SpreadsheetRow]  # below the headings
    warnings: list[str]
    title: str  # tells it from the file's other tables
    separator: str  # empty in a workbook
    assumed: str  # the encoding, unless the file itself showed it


def read_table(data: bytes, listed_in: str, questions: Questions) -> SpreadsheetTable:
    check_size(data)
    part = ITEM_TYPES[listed_in]
    if is_workbook(data):
        sheet = _of_workbook(data, listed_in, questions)
    else:
        sheet = _of_text(data, listed_in, questions)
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
        warnings.append(_unread_tables(others))
        below = [row for row in below if row.number < others[0].number]
    if len(below) > MOST_ROWS:
        raise BadFile(f"The list is over the limit of {MOST_ROWS:,} rows.")
    return SpreadsheetTable(headings, below, warnings, title, sheet.separator, sheet.assumed)


def sample_of(cells: Iterable[Cell]) -> str:
    """A few different cells, by which to know a row or a column."""
    texts = (plain(cell) if isinstance(cell, int | Fraction) else str(cell) for cell in cells)
    few = islice(dict.fromkeys(" ".join(text[:100].split()) for text in texts), 3)
    return " · ".join(f"{text[:27]}…" if len(text) > 28 else text for text in few)


def _row_options(rows: Iterable[SpreadsheetRow]) -> dict[str, str]:
    return {str(row.number): f"Row {row.number}: {sample_of(row.cells.values())}" for row in rows}


def _headings(sheet: _Sheet, part: type, questions: Questions) -> tuple[Headings, str]:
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
    options = _row_options(offered.values()) | {NOTHING: "There are none"}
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


def _unread_tables(rows: list[SpreadsheetRow]) -> str:
    which = "A second table starts at row" if len(rows) == 1 else "Other tables start at rows"
    them = "it" if len(rows) == 1 else "each"
    numbers = some_of([str(row.number) for row in rows])
    return f"{which} {numbers}. Only one is read, so import {them} separately."


def is_spreadsheet(data: bytes, filename: str) -> bool:
    """For a file that was meant to be a game file, and is not."""
    if data.lstrip().startswith(b"{"):
        return False
    with suppress(BadFile):
        # Every kind of list has its names under the same headings.
        return bool(read_table(data, "gear", Questions(Reading())))
    return filename.lower().endswith((".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers"))


def _of_text(data: bytes, listed_in: str, questions: Questions) -> _Sheet:
    text, assumed = decode(data, questions.reading.encoding)
    if text.lstrip().startswith("{") and '"format"' in text[:1000]:
        raise BadFile("This is a game file, not a spreadsheet. Upload it as a game.")

    def fit(separator: str) -> tuple[int, int]:
        headings = find_headings(skim(text, separator), ITEM_TYPES[listed_in])
        return (headings.fit[0], len(headings.row.cells)) if headings else (0, 0)

    # Every separator fits a table of one column, and the first wins.
    separator = max(SEPARATORS, key=fit)
    may_be_markdown = separator == "|" or fit(separator)[1] <= 1
    if may_be_markdown and (sheet := _of_markdown(read_markdown(text), listed_in, questions)):
        return sheet._replace(assumed=assumed)
    if fit(separator) == (0, 0):
        separator = max(SEPARATORS, key=lambda each: (_evenness(text, each), text.count(each)))
    return _Sheet(read_delimited(text, separator), [], "", separator, assumed)


def _evenness(text: str, separator: str) -> tuple[int, int]:
    """With no headings to go by, the separator is the one that cuts most rows alike."""
    widths = Counter(row.width for row in islice(skim(text, separator), HEADING_ROWS))
    del widths[1]
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _is_named_for(title: str, listed_in: str) -> bool:
    return word_key(title).replace("armour", "armor").rstrip("s") == listed_in.rstrip("s")


def _of_markdown(document: Document, listed_in: str, questions: Questions) -> _Sheet | None:
    """The first table that has a column of names, with any that repeat its headings."""
    part = ITEM_TYPES[listed_in]
    alike: dict[tuple[object, ...], list[MarkdownTable]] = {}
    for table in document.tables:
        if table.rows:
            alike.setdefault(tuple(table.rows[0].cells.items()), []).append(table)
    groups = {str(tables[0].rows[0].number): tables for tables in alike.values()}
    tops = {title: tables[0].rows[0] for title, tables in groups.items()}
    title = next((each for each in groups if find_headings(groups[each][0].rows, part)), "")
    if not title and not (groups and questions.reading.guessing):
        return None
    title = title or next(iter(groups))
    if len(groups) > 1:
        offered = [*islice(tops.values(), MOST_TABLES), tops[title]]
        # A chapter may have tables headed "Armor" and "Weapon".
        named = (row for row in offered if _is_named_for(str(row.cells.get(1)), listed_in))
        likely = str(next(named, tops[title]).number)
        question = Question("layout", "Table", options=_row_options(offered), plain=title)
        question.guess = "" if likely == title else likely
        title = questions.ask("table", question)
    rows, warnings = [tops.pop(title)], []
    for table in groups[title]:
        rows += table.rows[1:]
        warnings += [
            f"Row {row.number}, {quoted(row.cells[1])}, is a subheading, and is ignored."
            for row in table.subheadings
        ]
    warnings += [f"Row {n} is outside the table, and is ignored." for n in document.strays]
    if tops:
        warnings.append(_unread_tables(list(tops.values())))
    return _Sheet(rows, warnings, title, "|", is_markdown=True)


def _of_workbook(data: bytes, listed_in: str, questions: Questions) -> _Sheet:
    """The sheet that is named after the list, or else the one whose headings fit it best."""
    book = Workbook(data)
    tops = {title: rows for title in book.titles if (rows := book.top(title))}
    if not tops:
        return _Sheet([], [])

    def fit(title: str) -> tuple[bool, int]:
        headings = find_headings(tops[title], ITEM_TYPES[listed_in])
        return (_is_named_for(title, listed_in), headings.fit[0]) if headings else (False, 0)

    chosen = max(tops, key=fit)
    if len(tops) > 1:
        options = {title: title for title in tops}
        chosen = questions.ask("sheet", Question("layout", "Sheet", options=options, plain=chosen))
    others = listed(quoted(title) for title in tops if title != chosen)
    warnings = [f"Only the sheet {quoted(chosen)} is read, not {others}."] if others else []
    return _Sheet(book.rows(chosen), warnings, chosen)
