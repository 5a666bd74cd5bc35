"""The tables of a Markdown document."""

import re
from typing import Any, NamedTuple

from characters.exchange.cells import SpreadsheetRow
from rules.gamefile.text import BadFile

MOST_CELLS = 250_000  # Each costs the parser far more than a cell of CSV does.

_SYNTAX = ("table", "heading", "reference", "backticks", "emphasis", "entity", "escape")
_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]++")
_BAR = re.compile(r"(?<!\\)\|")


class MarkdownTable(NamedTuple):
    rows: list[SpreadsheetRow]  # numbered by their lines, the headings first
    subheadings: list[SpreadsheetRow]  # rows that hold only a bold or italic title


class Document(NamedTuple):
    tables: list[MarkdownTable]
    strays: list[int]  # the lines that have a bar, and are in no table


def read_markdown(text: str) -> Document:
    lines = re.split("\r\n?|\n", text)
    if not any(map(_RULE.fullmatch, lines)):
        return Document([], [])
    if max(map(text.count, "|[*_")) > MOST_CELLS:
        raise BadFile(
            f"Markdown is limited to {MOST_CELLS:,} cells, links or styles. Save the list as CSV."
        )
    from markdown_it import MarkdownIt  # Slow to import, and most starts read no file.

    tables: list[MarkdownTable] = []
    strays = {number for number, line in enumerate(lines, 1) if "|" in line}
    cells: list[Any] = []
    for token in MarkdownIt("zero").enable([*_SYNTAX, "image", "link"]).parse(text):
        if token.type == "table_open" and token.map:
            tables.append(MarkdownTable([], []))
            strays.discard(token.map[0] + 2)  # its line of dashes
        elif token.type == "tr_open" and token.map:
            number, cells = token.map[0] + 1, []
        elif token.type == "inline":
            cells.append(token.children)
        # Markdown takes a line of prose right below a table for a row.
        elif token.type == "tr_close" and number in strays:
            strays.remove(number)
            _add_row(tables[-1], number, lines[number - 1], cells)
    return Document(tables, sorted(strays))


def _add_row(table: MarkdownTable, number: int, line: str, cells: list[Any]) -> None:
    # Markdown drops the cells that have no heading, which would hide a stray bar.
    dropped = _BAR.split(line.strip().removeprefix("|"))[len(cells) :]
    texts = [*map(_words, cells), *dropped]
    filled = {column: text.strip() for column, text in enumerate(texts, 1) if text.strip()}
    row = SpreadsheetRow(number, dict(filled), len(cells))
    if table.rows and len(cells) > 1 and list(filled) == [1] and _is_stressed(cells[0]):
        table.subheadings.append(row)
    elif filled:
        table.rows.append(row)


def _words(pieces: list[Any]) -> str:
    """Without their styles, the addresses of links, or pictures."""
    return "".join(each.content for each in pieces if each.type in ("text", "code_inline"))


def _is_stressed(pieces: list[Any]) -> bool:
    tags = [each.tag for each in pieces if each.tag or each.content.strip()]
    return tags[0] == tags[-1] and tags[0] in ("strong", "em")
