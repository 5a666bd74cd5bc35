"""A file as rows of cells: its format, and which separator, sheet or Markdown table is read."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from characters.exchange.cells import HEADING_ROWS, SpreadsheetRow
from characters.exchange.columns import find_headings
from characters.exchange.delimited import SEPARATORS, read_delimited, skim
from characters.exchange.markdown import Document, MarkdownTable, read_markdown
from characters.exchange.questions import Question, Questions, sample_of
from characters.exchange.workbook import Workbook, is_workbook
from rules.equipment import ITEM_TYPES
from rules.gamefile.text import BadFile, check_size, decode
from rules.names import listed, some_of, word_key
from rules.spelling import quoted

MOST_TABLES = 50  # of one file, that a preview offers


class FileSheet(NamedTuple):
    rows: list[SpreadsheetRow]
    warnings: list[str]
    title: str = ""
    separator: str = ""
    assumed: str = ""
    is_markdown: bool = False


def read_sheet(data: bytes, listed_in: str, questions: Questions) -> FileSheet:
    check_size(data)
    if is_workbook(data):
        return _of_workbook(data, listed_in, questions)
    return _of_text(data, listed_in, questions)


def row_options(rows: Iterable[SpreadsheetRow]) -> dict[str, str]:
    return {str(row.number): f"Row {row.number}: {sample_of(row.cells.values())}" for row in rows}


def unread_tables(rows: list[SpreadsheetRow]) -> str:
    which = "A second table starts at row" if len(rows) == 1 else "Other tables start at rows"
    them = "it" if len(rows) == 1 else "each"
    numbers = some_of([str(row.number) for row in rows])
    return f"{which} {numbers}. Only one is read, so import {them} separately."


def _of_text(data: bytes, listed_in: str, questions: Questions) -> FileSheet:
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
    return FileSheet(read_delimited(text, separator), [], "", separator, assumed)


def _evenness(text: str, separator: str) -> tuple[int, int]:
    """With no headings to go by, the separator is the one that cuts most rows alike."""
    widths = Counter(row.width for row in islice(skim(text, separator), HEADING_ROWS))
    del widths[1]
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _is_named_for(title: str, listed_in: str) -> bool:
    return word_key(title).replace("armour", "armor").rstrip("s") == listed_in.rstrip("s")


def _of_markdown(document: Document, listed_in: str, questions: Questions) -> FileSheet | None:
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
        question = Question("layout", "Table", options=row_options(offered), plain=title)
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
        warnings.append(unread_tables(list(tops.values())))
    return FileSheet(rows, warnings, title, "|", is_markdown=True)


def _of_workbook(data: bytes, listed_in: str, questions: Questions) -> FileSheet:
    """The sheet that is named after the list, or else the one whose headings fit it best."""
    book = Workbook(data)
    tops = {title: rows for title in book.titles if (rows := book.top(title))}
    if not tops:
        return FileSheet([], [])

    def fit(title: str) -> tuple[bool, int]:
        headings = find_headings(tops[title], ITEM_TYPES[listed_in])
        return (_is_named_for(title, listed_in), headings.fit[0]) if headings else (False, 0)

    chosen = max(tops, key=fit)
    if len(tops) > 1:
        options = {title: title for title in tops}
        chosen = questions.ask("sheet", Question("layout", "Sheet", options=options, plain=chosen))
    others = listed(quoted(title) for title in tops if title != chosen)
    warnings = [f"Only the sheet {quoted(chosen)} is read, not {others}."] if others else []
    return FileSheet(book.rows(chosen), warnings, chosen)
