"""Turns a document's data into a PDF, and finds the letters that no font has."""

import json
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

from characters.display.direction import directed
from characters.display.tables import Data
from characters.printing.fitting import fitted
from characters.web.drawings import drawings
from characters.workers import pool, progress
from characters.workers.typesetting import as_jpeg, compiled, without_glyphs

PAPERS = {"a4": "A4", "letter": "Letter"}
MOST_LETTERS_NAMED = 40
MOST_ITEMS = 2000  # in one PDF: typst holds every row in memory, at up to 0.2 MB each

_printable: dict[str, bool] = {}


class Pdf(NamedTuple):
    data: bytes
    warnings: tuple[str, ...]  # what could not be printed


def typeset(title: str, parts: Iterable[Data], paper: str) -> Pdf:
    """Each part starts a page, and its `layout` names how document.typ sets it."""
    parts = list(parts)
    progress.report("Setting the pages")
    pdf = _set(title, parts, paper, numbered=True)
    warnings = [part["warning"] for part in parts if part.get("warning")]
    return Pdf(pdf, (*warnings, *letter_warnings(parts, title)))


def pictures(part: Data, paper: str) -> list[str]:
    """Each page of a part as the address of an SVG, for the browser to show and print."""
    svg = _set("", [part], paper, numbered=False, format="svg")
    pages = [svg] if isinstance(svg, bytes) else svg  # Typst gives a list only for several.
    return [f"data:image/svg+xml;base64,{b64encode(page).decode()}" for page in pages]


def jpeg(source: str, part: Data) -> bytes:
    """A picture that has a typst source of its own."""
    return pool.run(as_jpeg, _source(source), _inputs({}, [part]))


def _set(title: str, parts: list[Data], paper: str, *, numbered: bool, **options: str) -> Any:
    document = {"title": title, "paper": paper, "numbered": numbered}
    return pool.run(compiled, _source("document.typ"), _inputs(document, parts), **options)


def _inputs(document: Data, parts: list[Data]) -> dict[str, str]:
    data = json.dumps(document | {"parts": directed(fitted(parts))}, ensure_ascii=False)
    return {"data": data, "emblems": json.dumps(drawings())}  # It reads no other folder's files.


def letter_warnings(*printed: object) -> list[str]:
    """A warning of the letters that no font has, in any mix of data and `rules` inputs."""

    def contents(part: Any) -> list[Any]:
        return [getattr(part, field.name) for field in fields(part)] if is_dataclass(part) else []

    missing = _missing_letters(json.dumps(printed, ensure_ascii=False, default=contents))
    if not missing:
        return []
    named = [f"{letter} (U+{ord(letter):04X})" for letter in missing[:MOST_LETTERS_NAMED]]
    if more := len(missing) - len(named):
        named.append(f"and {more} more")
    return [
        f"No installed font has these letters, so a PDF shows them as boxes: {', '.join(named)}. "
        "Install a font that has them, such as Noto, where Mano a Mano runs, and restart it."
    ]


def _missing_letters(text: str) -> list[str]:
    letters = sorted(letter for letter in set(text) if not letter.isascii())
    if unseen := [letter for letter in letters if letter not in _printable]:
        missing = pool.run(without_glyphs, _source("letters.typ"), unseen)
        _printable.update(dict.fromkeys(unseen, True) | dict.fromkeys(missing, False))
    return [letter for letter in letters if not _printable[letter]]


def _source(name: str) -> Path:
    return Path(settings.BASE_DIR) / "templates" / "printing" / name
