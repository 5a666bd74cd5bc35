"""From a file's bytes to text and JSON, within stated limits."""

import codecs
import json
import re
from typing import Any

from rules.spelling import Refused, quoted, read_number

MOST_BYTES = 10 * 1024 * 1024
MOST_WITH_PICTURES = 150 * 1024 * 1024  # 500 portraits, however badly they compress
MOST_NESTING = 20
USUAL_ENCODING = "Windows-1252"

# The closing quote is optional so that an unclosed string is passed once, not once per quote.
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_PICTURE = re.compile(rb"data:image/\w{3,4};base64,[A-Za-z0-9+/=]++")


class BadFile(ValueError):
    """Everything that is wrong with a file, each with its place."""

    def __init__(self, *errors: str) -> None:
        super().__init__("\n".join(errors))
        self.errors = errors


class WrongEncoding(BadFile):
    """The file is not Unicode, nor in the legacy encoding that was named."""


class Decoded(str):
    """A file's text. `legacy` is its encoding, unless that was Unicode."""

    legacy = ""


class Pairs(list[tuple[str, Any]]):
    """A JSON object as written, so that a key given twice can be named."""


def check_size(data: bytes, *, pictures: bool = False) -> None:
    """A game file may have `pictures` on top of the usual limit."""
    if len(data) <= MOST_BYTES:
        return
    words = f"The file is over the limit of {MOST_BYTES // 2**20} MB"
    if not pictures:
        raise BadFile(f"{words}.")
    if len(data) > MOST_WITH_PICTURES:
        raise BadFile(f"{words}, or {MOST_WITH_PICTURES // 2**20} MB with pictures.")
    if len(data) - sum(each.end() - each.start() for each in _PICTURE.finditer(data)) > MOST_BYTES:
        raise BadFile(f"{words}, not counting pictures.")


def decode(data: bytes, encoding: str = USUAL_ENCODING, *, pictures: bool = False) -> Decoded:
    """Unicode, or else the `encoding` that was named. Guessing it would misread short files."""
    from bs4 import UnicodeDammit  # Slow to import, and most starts read no file.

    check_size(data, pictures=pictures)
    if not data.strip(codecs.BOM_UTF8 + codecs.BOM_UTF16):
        raise BadFile("The file is empty.")
    # The first is UTF-8, or UTF-16 that lacks its mark. The last takes any bytes, so the library
    # never gets as far as asking chardet, or replacing what it cannot read.
    unicode, legacy, neither = json.detect_encoding(data), _codec(encoding), "latin-1"
    read = UnicodeDammit(data, user_encodings=[unicode, legacy, neither])
    text = (read.unicode_markup or "").lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or read.detector.sniffed_encoding not in (None, read.original_encoding):
        raise BadFile("The file is not text, or is damaged. Save it as UTF-8.")
    if read.original_encoding == neither:
        raise WrongEncoding(f"The file is neither Unicode nor {encoding}. Save it as UTF-8.")
    decoded = Decoded(_unfenced(text))
    if read.original_encoding not in (unicode, read.detector.sniffed_encoding):
        decoded.legacy = encoding
    return decoded


def _codec(encoding: str) -> str:
    try:
        "a".encode(encoding)  # `lookup` alone also knows codecs that are not for text
    except (LookupError, ValueError):
        raise BadFile(
            f"{quoted(encoding)} is not an encoding. Name one like Windows-1251 or mac-roman."
        ) from None
    return codecs.lookup(encoding).name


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
