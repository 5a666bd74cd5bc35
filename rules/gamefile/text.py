"""From a file's bytes to text and JSON, within stated limits."""

import codecs
import json
import logging
import re
from typing import Any, NamedTuple

from rules.spelling import Refused, quoted, read_number

MOST_BYTES = 10 * 1024 * 1024
MOST_WITH_PICTURES = 150 * 1024 * 1024  # 500 portraits, however badly they compress
MOST_NESTING = 20
USUAL_ENCODING = "Windows-1252"

# The closing quote is optional so that an unclosed string is passed once, not once per quote.
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_PICTURE = re.compile(rb"data:(?:image/\w{3,4}|application/gzip);base64,[A-Za-z0-9+/=]++")

# It warns of the characters that it replaces, but `decode` refuses such a file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class BadFile(ValueError):
    """Everything that is wrong with a file, each with its place."""

    def __init__(self, *errors: str) -> None:
        super().__init__("\n".join(errors))
        self.errors = errors


class WrongEncoding(BadFile):
    """Naming another encoding may mend this."""


class BadNumber(Refused):
    """It is handed on as a value, to be reported at its place with the other errors."""

    def __init__(self, text: str, why: str) -> None:
        super().__init__(why if text in why else f"{quoted(text)}: {why}")
        self.text = text


class Decoded(NamedTuple):
    text: str
    assumed: str  # the encoding that it was taken for, unless the file itself showed it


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
    if size_without_pictures(data) > MOST_BYTES:
        raise BadFile(f"{words}, not counting pictures.")


def size_without_pictures(data: bytes) -> int:
    """Nor does what a game follows count, which has a limit of its own."""
    return len(data) - sum(each.end() - each.start() for each in _PICTURE.finditer(data))


def decode(data: bytes, encoding: str = USUAL_ENCODING, *, pictures: bool = False) -> Decoded:
    """By its byte-order mark, as UTF-8, or in `encoding`. A guess would misread short files."""
    from bs4 import UnicodeDammit  # Slow to import, and most starts read no file.

    check_size(data, pictures=pictures)
    if not data.strip(codecs.BOM_UTF8 + codecs.BOM_UTF16):
        raise BadFile("The file is empty.")
    codec = _codec(encoding)
    # Unmarked UTF-16 can pass for UTF-8, so whoever names it is believed.
    allowed = [codec] if codec.startswith(("utf-16", "utf-32")) else ["utf-8", codec]
    read = UnicodeDammit(data, user_encodings=allowed)
    text = (read.unicode_markup or "").lstrip("\ufeff").rstrip("\x1a\0")

    # When those fail, the library guesses, or replaces what it cannot read. Both are refused.
    marked = read.detector.sniffed_encoding
    is_whole = not read.contains_replacement_characters and "\0" not in text
    if marked and not (is_whole and read.original_encoding == marked):
        raise BadFile("The file is not text, or is damaged. Save it as UTF-8.")
    if not marked and not (is_whole and read.original_encoding in allowed):
        raise WrongEncoding(f"{_why_unread(data, encoding)} Save it as UTF-8.")
    is_unicode = marked or read.original_encoding == "utf-8"
    return Decoded(_unfenced(text), assumed="" if is_unicode else encoding)


def _why_unread(data: bytes, encoding: str) -> str:
    if b"\0" in data:
        return "The file is not text, or is UTF-16 without its byte-order mark."
    return f"The file is neither Unicode nor {encoding}."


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
    if first.startswith("```") and rest.endswith("\n```"):
        return rest.removesuffix("```")
    return text


def _json_number(text: str) -> Any:
    try:
        return read_number(text)
    except Refused as refusal:
        return BadNumber(text, str(refusal))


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
