"""Where things go in the inline SVG. Coordinates are text, which no locale reformats."""

from collections.abc import Sequence
from itertools import product
from math import ceil, cos, dist, floor, log10, radians, sin
from typing import NamedTuple

from rules.numbers import MINUS, Number

# A phone has a chart of its own, since a shrunken one has letters too small to read.
SIZES = {"desk": (480, 440), "phone": (260, 520)}
LEFT, RIGHT, TOP, BOTTOM = 42, 4, 24, 44
LETTER, LINE = 8, 14  # the room that a label takes
LABEL_LENGTH = 18
TICK_ROOM = 34
DOT, BESIDE = 6, 8
ANGLES = (0, 180, 90, 270, 45, 135, 225, 315, 22, 158, 202, 338, 68, 112, 248, 292)
REACHES = range(BESIDE, 160, 12)
CROSSING = 40  # how much farther a leader goes to miss a dot, a label or other leaders
MOST_LED = 30  # dots: with more, leaders are a tangle
BARGAIN, BARRED = "bargain", "barred"

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class Axis:
    """Covers the values and 0, with a margin, and has ticks at round steps."""

    def __init__(self, values: Sequence[Number], start: int, end: int, margin: int) -> None:
        least, most = float(min([0, *values])), float(max([0, *values]))
        scale = max(most - least, 0.1) / (abs(end - start) - 2 * margin)
        self.least = least - margin * scale
        self.most = max(most, least + 0.1) + margin * scale
        rough = scale * max(TICK_ROOM, LETTER * len(f"{-max(most, -least):.0f}"))
        unit = 10.0 ** floor(log10(rough))
        self.step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        self.start, self.end = start, end

    def at(self, value: Number | float) -> int:
        along = (float(value) - self.least) / (self.most - self.least)
        return round(self.start + along * (self.end - self.start))

    @property
    def ticks(self) -> list[tuple[str, str]]:
        steps = range(ceil(self.least / self.step), floor(self.most / self.step) + 1)
        values = (number * self.step for number in steps)
        return [(str(self.at(value)), f"{value:g}".replace("-", MINUS)) for value in values]


class Place(NamedTuple):
    """Where a label could go."""

    cost: int
    box: Box
    leader: list[Point]


class Label(NamedTuple):
    text: str
    x: str
    y: str
    leader: str  # the path from its dot, unless it is right beside it


class Dot(NamedTuple):
    name: str
    standing: str
    x: str
    y: str
    label: Label | None


class Scatter:
    """Points are (name, x, y, standing). A line is drawn at the `limit` of x, if any lie beyond."""

    left, top = LEFT, TOP

    def __init__(
        self,
        points: Sequence[tuple[str, Number, Number, str]],
        width: int,
        height: int,
        limit: Number,
    ) -> None:
        self.width, self.height = width, height
        self.right = width - RIGHT
        self.bottom = height - BOTTOM
        self.x = Axis([point[1] for point in points], self.left, self.right, 14)
        self.y = Axis([point[2] for point in points], self.bottom, self.top, 40)
        placed = [(name, (self.x.at(x), self.y.at(y)), standing) for name, x, y, standing in points]
        spots = [spot for _, spot, _ in placed]
        self._solid = [_around(spot, DOT) for spot in spots]  # dots, and then labels
        self._leaders: list[Box] = []
        led = len(spots) <= MOST_LED
        crowds = {spot: sum(dist(spot, other) < 3 * DOT for other in spots) for spot in spots}
        # The most crowded go first, while there is still a way out.
        placed.sort(key=lambda each: -crowds[each[1]] if led else each[2] != BARGAIN)
        self.dots = []
        for name, spot, standing in placed:
            # In a crowd, only a leader shows whose a label is.
            reaches = REACHES[crowds[spot] > 1 :] if led else REACHES[:1]
            label = self._label(name, spot, reaches)
            self.dots.append(Dot(name, standing, str(spot[0]), str(spot[1]), label))
        self.unnamed = sum(dot.label is None for dot in self.dots)
        self.limit = str(self.x.at(limit)) if any(point[1] > limit for point in points) else ""

    def _label(self, name: str, dot: Point, reaches: range) -> Label | None:
        text = name if len(name) <= LABEL_LENGTH else f"{name[: LABEL_LENGTH - 1]}…"
        best: Place | None = None
        for reach, angle in product(reaches, ANGLES):
            if best and reach >= best.cost:
                break
            place = self._place(dot, reach, angle, LETTER * len(text) + 4)
            if place and (not best or place.cost < best.cost):
                best = place
        if not best:
            return None
        left, _, right, bottom = best.box
        self._solid.append(best.box)
        self._leaders += [_around(point, 3) for point in best.leader]
        path = "M{} {}L{:.0f} {:.0f}".format(*dot, *best.leader[-1]) if best.leader else ""
        return Label(text, f"{(left + right) / 2:.0f}", f"{bottom - 3:.0f}", path)

    def _place(self, dot: Point, reach: int, angle: int, long: int) -> Place | None:
        across = cos(radians(angle))
        down = sin(radians(angle))
        way = [(dot[0] + far * across, dot[1] + far * down) for far in range(BESIDE, reach + 1, 6)]
        left = way[-1][0] + long * (_side(across) - 1) / 2
        if not _side(across):  # Above or below its dot, it can slide in from an edge.
            left = max(self.left, min(left, self.width - long))
        top = way[-1][1] + LINE * (_side(down) - 1) / 2
        box = (left, top, left + long, top + LINE)
        if not (self.left <= left <= self.width - long and self.top <= top <= self.bottom - LINE):
            return None
        if any(_overlap(box, other) for other in (*self._solid, *self._leaders)):
            return None
        leader = way if reach > BESIDE else []
        own = _around(dot, DOT)
        crossed = {each for point in leader for each in self._solid if _overlap(point * 2, each)}
        tangled = any(_overlap(point * 2, each) for point in leader for each in self._leaders)
        return Place(reach + CROSSING * (len(crossed - {own}) + tangled), box, leader)


def _side(share: float) -> int:
    return (share > 0.25) - (share < -0.25)


def _around(point: Point, room: float) -> Box:
    return point[0] - room, point[1] - room, point[0] + room, point[1] + room


def _overlap(one: Box, two: Box) -> bool:
    return one[0] < two[2] and two[0] < one[2] and one[1] < two[3] and two[1] < one[3]
