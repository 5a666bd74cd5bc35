"""From a file's bytes to text and JSON, within stated limits."""

import codecs
import json
import re
from typing import Any

from rules.spelling import Refused, quoted, read_number

MOST_BYTES = 10 * 1024 * 1024
MOST_NESTING = 20

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# The closing quote is optional so that an unclosed string is passed once, not once per quote.
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')


class BadFile(ValueError):
    """Everything that is wrong with a file, each with its place."""

    def __init__(self, *errors: str) -> None:
        super().__init__("\n".join(errors))
        self.errors = errors


class Pairs(list[tuple[str, Any]]):
    """A JSON object as written, so that a key given twice can be named."""


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise BadFile(f"The file is over the limit of {MOST_BYTES // 2**20} MB.")


def decode(data: bytes) -> str:
    """UTF-8 and marked encodings first, then Windows-1252: guessing misreads short files."""
    check_size(data)
    encodings = [encoding for mark, encoding in _BOMS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:4]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return _unfenced(text)
    raise BadFile("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _unfenced(text: str) -> str:
    """Text copied from a forum or a chat may come inside Markdown's ``` lines."""
    first, _, rest = text.strip().partition("\n")
    return rest.removesuffix("```") if first.startswith("```") and rest.endswith("\n```") else text


def _json_number(text: str) -> Any:
    try:
        return read_number(text)
    except Refused as refusal:
        # Handed on as a value, so that it is reported at its place with the other errors.
        return Refused(f"{quoted(text)}: {refusal}" if text not in str(refusal) else str(refusal))


def parse_json(text: str) -> Any:
    if not text.strip():
        raise BadFile("The file is empty.")
    depth = 0
    for match in _STRINGS_AND_BRACKETS.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(text[match.start()], 0)
        if depth > MOST_NESTING:
            raise BadFile(f"The file is nested more than {MOST_NESTING} levels deep.")
    try:
        return json.loads(
            text,
            parse_float=_json_number,
            parse_int=lambda digits: int(digits) if len(digits) < 10 else _json_number(digits),
            parse_constant=_json_number,
            object_pairs_hook=Pairs,
            strict=False,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        hint = _hint(text[: error.pos].rstrip()[-1:], text[error.pos :].lstrip()[:1])
        raise BadFile(f"Not valid JSON at {place}: {hint or error.msg.lower()}.") from None


def _hint(before: str, after: str) -> str | None:
    if after in ("/", "#"):
        return "JSON has no comments"
    if after in ("'", "“", "”", "‘"):
        return "JSON needs straight double quotes"
    if before == "," and after in ("]", "}"):
        return "remove the comma before this bracket"
    return None if after else "the file ends too soon"
