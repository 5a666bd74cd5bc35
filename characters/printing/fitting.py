"""Keeps a PDF's text within what typst can hold. The longest passages give way first."""

from collections.abc import Iterator
from typing import Any

from rules.spelling import Refused

MOST_LETTERS = 2_000_000  # some 300 pages of prose
LINE = 100  # what a line break counts for, since short lines fill pages too
SHORTEST_CUT = 200
CUT_SHORT = "… [Cut short, since this PDF has too much text.]"


def _length(text: str) -> int:
    return len(text) + LINE * text.count("\n")


def _lengths(data: Any) -> Iterator[int]:
    if isinstance(data, str):
        yield _length(data)
    elif isinstance(data, dict):
        yield from _lengths([value for key, value in data.items() if key != "portrait"])
    elif isinstance(data, list | tuple):
        for each in data:
            yield from _lengths(each)


def _cut(data: Any, most: int) -> Any:
    if isinstance(data, dict):
        return {key: each if key == "portrait" else _cut(each, most) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [_cut(each, most) for each in data]
    if not isinstance(data, str) or _length(data) <= most:
        return data
    run_on = " ".join(data.split())
    return run_on if len(run_on) <= most else run_on[: most - len(CUT_SHORT)] + CUT_SHORT


def fitted(parts: Any) -> Any:
    lengths = list(_lengths(parts))
    most = longest = max(lengths, default=0)
    while sum(min(each, most) for each in lengths) > MOST_LETTERS:
        if most <= SHORTEST_CUT:
            raise Refused(f"One PDF holds at most {MOST_LETTERS:,} letters. Print it in parts.")
        most = max(SHORTEST_CUT, most * 3 // 4)
    return parts if most == longest else _cut(parts, most)
