"""Marks text that runs right to left, which typst would otherwise set left to right."""

from typing import Any
from unicodedata import bidirectional

# Unicode's right-to-left isolate and its end. style.typ looks for the first.
OPEN, CLOSE = "\u2067", "\u2069"


def right_to_left(line: str) -> bool:
    """The first letter decides, as in a browser. A line that starts marked is left alone."""
    classes = (each for each in map(bidirectional, line) if each in ("L", "R", "AL", "RLI"))
    return next(classes, "L") in ("R", "AL")


def directed(data: Any) -> Any:
    """Text, or any nest of it, with each right-to-left line marked."""
    if isinstance(data, dict):
        return {key: directed(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [directed(each) for each in data]
    if not isinstance(data, str) or data.isascii():
        return data
    lines = data.split("\n")
    return "\n".join(OPEN + line + CLOSE if right_to_left(line) else line for line in lines)
