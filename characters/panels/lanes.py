"""Bars and times along a timeline. Lengths are text, which no locale reformats."""

from math import ceil
from typing import NamedTuple

from rules.numbers import Number, rounded, show_in

MOST_BARS = 60


def share(part: Number | float, whole: Number | float) -> str:
    return f"{100 * float(part) / float(whole):.2f}%"


def seconds(time: Number) -> str:
    """To a hundredth, which is finer than a frame, unless that would leave next to nothing."""
    return f"{rounded(time)} s" if 10 * time >= 1 else show_in(time, "s")


class Lane(NamedTuple):
    key: str
    label: str
    starts: list[str]
    width: str


def lane(key: str, label: str, duration: Number, span: Number) -> Lane:
    """One action, repeated across a timeline."""
    bars = range(min(MOST_BARS, ceil(span / duration)))
    return Lane(key, label, [share(n * duration, span) for n in bars], share(duration, span))
