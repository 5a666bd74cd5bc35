"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from characters.exchange.cells import MOST_CELLS, SpreadsheetRow, defused, filled_rows
from rules.gamefile.text import BadFile
from rules.numbers import Number, plain

SEPARATORS = "\t;,|"


def _records(text: str, separator: str, **options: Any) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)


def skim(text: str, separator: str) -> Iterator[SpreadsheetRow]:
    """The rows as far as this separator makes sense of them, to see whether it is the one."""
    if text.count(separator) <= MOST_CELLS:
        with suppress(csv.Error, BadFile):
            yield from filled_rows(_records(text, separator))


def read_delimited(text: str, separator: str) -> list[SpreadsheetRow]:
    if text.count(separator) > MOST_CELLS:
        raise BadFile(f"The list is over the limit of {MOST_CELLS:,} cells.")
    with suppress(csv.Error):
        return list(filled_rows(_records(text, separator, strict=True)))
    if separator == "\t":
        # Some programs copy cells as they are, so a quote there is part of the text.
        with suppress(csv.Error):
            return list(filled_rows(_records(text, separator, quoting=csv.QUOTE_NONE)))
    unpadded = re.sub(rf'" ++(?=[{separator}\r\n]|\Z)', '"', text)
    return list(filled_rows(_with_places(_records(unpadded, separator, strict=True))))


def _with_places(records: Iterator[list[str]]) -> Iterator[list[str]]:
    number = 1
    try:
        for record in records:
            yield record
            number += 1
    except csv.Error:
        raise BadFile(
            f'Row {number}: a quote (") is left open or out of place, or a cell is far too long. '
            'Put quotes around the whole cell, and double ("") each one inside it.'
        ) from None


def write_delimited(rows: Iterable[Sequence[str | Number]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(
        [plain(cell) if isinstance(cell, int | Fraction) else defused(cell) for cell in row]
        for row in rows
    )
    return text.getvalue()
