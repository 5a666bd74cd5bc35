"""Where things go in the inline SVG. Coordinates are text, which no locale reformats."""

from collections.abc import Sequence
from itertools import product
from math import ceil, floor, log10
from typing import NamedTuple

from rules.numbers import MINUS, Number

WIDTH, HEIGHT = 480, 420
LEFT, RIGHT, TOP, BOTTOM = 46, 14, 14, 44
LETTER, LINE = 7.6, 13  # the room that a label takes
LABEL_LENGTH = 18


class Axis:
    """Round steps that cover the values and 0, from one end of the plot to the other."""

    def __init__(self, values: Sequence[Number], start: int, end: int) -> None:
        least, most = float(min([0, *values])), float(max([0, *values]))
        rough = max(most - least, 0.1) / 6
        unit = 10.0 ** floor(log10(rough))
        self.step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        self.steps = range(floor(least / self.step - 0.1), ceil(most / self.step + 0.1) + 1)
        self.start, self.end = start, end

    def at(self, value: Number | float) -> int:
        along = (float(value) / self.step - self.steps[0]) / (len(self.steps) - 1)
        return round(self.start + along * (self.end - self.start))

    @property
    def ticks(self) -> list[tuple[str, str]]:
        values = (number * self.step for number in self.steps)
        return [(str(self.at(value)), f"{value:g}".replace("-", MINUS)) for value in values]


class Dot(NamedTuple):
    name: str
    marked: bool
    x: str
    y: str
    label: tuple[str, str, str] | None  # its text and place, if there is room


class Scatter:
    """Points are (name, x, y, marked). Marked ones are labelled first, and joined by a line."""

    width, height, left, top = WIDTH, HEIGHT, LEFT, TOP
    right, bottom = WIDTH - RIGHT, HEIGHT - BOTTOM

    def __init__(self, points: Sequence[tuple[str, Number, Number, bool]]) -> None:
        self.x = Axis([point[1] for point in points], self.left, self.right)
        self.y = Axis([point[2] for point in points], self.bottom, self.top)
        placed = [(name, self.x.at(x), self.y.at(y), marked) for name, x, y, marked in points]
        self._taken = [(x - 5.0, y - 5.0, x + 5.0, y + 5.0) for _, x, y, _ in placed]
        self.dots = [
            Dot(name, marked, str(x), str(y), self._label(name, x, y))
            for name, x, y, marked in sorted(placed, key=lambda point: not point[3])
        ]
        self.line = " ".join(f"{x},{y}" for x, y in sorted(p[1:3] for p in placed if p[3]))

    def _label(self, name: str, x: int, y: int) -> tuple[str, str, str] | None:
        text = name if len(name) <= LABEL_LENGTH else f"{name[: LABEL_LENGTH - 1]}…"
        long = LETTER * len(text)
        beside = product((x + 8, x - 8 - long), (y - LINE / 2,))
        around = product((x - long / 2, x + 4, x - 4 - long), (y - LINE - 6, y + 6))
        for left, top in (*beside, *around):
            box = (left, top, left + long, top + LINE)
            inside = self.left <= left and box[2] <= self.width and top >= 0
            if inside and not any(_overlap(box, other) for other in self._taken):
                self._taken.append(box)
                return text, f"{left + long / 2:.0f}", f"{top + LINE - 3:.0f}"
        return None


def _overlap(one: Sequence[float], two: Sequence[float]) -> bool:
    return one[0] < two[2] and two[0] < one[2] and one[1] < two[3] and two[1] < one[3]
