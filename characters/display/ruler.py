"""A template among others on a ruler, where each tenfold takes the same width."""

from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor, log10
from typing import NamedTuple

from rules.kinds import Span
from rules.numbers import Number, show_in
from rules.parts import kinds_of
from rules.template import Template

MOST_OTHERS = 8
MOST_LABELS = 4
MOST_GRADUATED = 8  # tenfolds, beyond which finer ticks would run together
ABOVE = {"mass": "Heavier", "height": "Taller"}


class Mark(NamedTuple):
    """Places are percentages of the ruler's width."""

    name: str
    words: str
    start: str
    width: str
    words_at: str
    words_first: bool
    own: bool


class Ruler(NamedTuple):
    caption: str
    marks: list[Mark]
    own: Mark
    ticks: list[tuple[str, bool]]  # a place, and whether it is a tenfold
    labels: list[tuple[str, str]]


class _Sized(NamedTuple):
    least: float  # powers of ten
    most: float
    template: Template

    @property
    def middle(self) -> float:
        return (self.least + self.most) / 2


def _sized(template: Template, measure: str) -> _Sized | None:
    least, most = getattr(template, measure) or (0, 0)
    return _Sized(log10(least or most / 10), log10(most), template) if most else None


def _chosen(count: int, place: int, first: int) -> list[int]:
    """Its neighbours, the extremes and the game's first, and then an even spread of the rest."""
    spread = (count * n // MOST_OTHERS for n in (4, 2, 6, 1, 7, 3, 5))
    wanted = dict.fromkeys([*range(place - 2, place + 2), 0, count - 1, first, *spread])
    return sorted([each for each in wanted if 0 <= each < count][:MOST_OTHERS])


def _caption(measure: str, below: int, count: int) -> str:
    if not count:
        return "No other species to compare it with."
    return f"{ABOVE[measure]} than {below:,} of {count:,} other species."


def ruler(template: Template, others: Iterable[Template]) -> Ruler | None:
    """By mass, or failing that by height. None if the template has neither."""
    measure = next((each for each in ABOVE if _sized(template, each)), "mass")
    if not (own := _sized(template, measure)):
        return None
    sized = [found for each in others if (found := _sized(each, measure))]
    ranked = sorted(sized, key=lambda each: each.middle)
    place = bisect_left(ranked, own.middle, key=lambda each: each.middle)
    first = next((n for n, each in enumerate(ranked) if each is sized[0]), 0)
    shown = [ranked[n] for n in _chosen(len(ranked), place, first)]
    shown = sorted([own, *shown], key=lambda each: each.middle)
    low = floor(min(each.least for each in shown))
    high = max(low + 2, ceil(max(each.most for each in shown)))
    kind = kinds_of(Template)[measure]
    assert isinstance(kind, Span)

    def at(power: float) -> str:
        return f"{100 * (power - low) / (high - low):.1f}%"

    def mark(each: _Sized) -> Mark:
        before = each.least - low > high - each.most
        return Mark(
            name=each.template.name,
            words=kind.words(getattr(each.template, measure)),
            start=at(each.least),
            width=at(low + each.most - each.least),
            words_at=at(each.least if before else each.most),
            words_first=before,
            own=each is own,
        )

    def label(power: int) -> tuple[str, str]:
        amount: Number = Fraction(10) ** power
        return at(power), show_in(amount, kind.unit)

    steps = range(1, 10) if high - low <= MOST_GRADUATED else [1]
    ticks = [(at(power + log10(n)), n == 1) for power in range(low, high) for n in steps]
    return Ruler(
        caption=_caption(measure, place, len(ranked)),
        marks=[mark(each) for each in shown],
        own=mark(own),
        ticks=[*ticks, (at(high), True)],
        labels=[label(n) for n in range(low, high + 1, ceil((high - low) / (MOST_LABELS - 1)))],
    )
