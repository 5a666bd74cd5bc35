"""Everything on a live page that can change, as data that can be compared."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple
from zlib import crc32

from characters.display.figures import Figure, figure
from characters.web.forms import Options, typed
from rules.explain import Explained
from rules.kinds import Amount, Kind
from rules.numbers import Number, show
from rules.ruleset import Ruleset
from rules.steps import Price, Step, climb, rise, step_down, step_up

RUNGS = 12  # each way
Around = tuple[Number | None, Number | None, str]


class Block(NamedTuple):
    """Markup that is drawn again only when its `shape` changes. It holds no inputs."""

    template: str
    shape: Any

    @property
    def version(self) -> str:
        return fingerprint(self.shape)


class RowList(NamedTuple):
    """Rows by key. A row may hold inputs, since it is left alone while its value is the same."""

    template: str
    rows: dict[str, Any]


class Control(NamedTuple):
    kind: Kind
    value: Any
    text: str
    label: str
    options: Options = ()
    empty: Number | None = None
    steps: tuple[Number | None, Number | None] | None = None  # down and up
    ladder: str = ""  # the values around this one, which a stepper shows before it is answered
    buys: Price | None = None


Output = Figure | str | Block | RowList


@lru_cache(maxsize=8192)
def dom_id(key: str) -> str:
    return key.replace(".", "-") if re.fullmatch(r"[\w.-]+", key, re.ASCII) else fingerprint(key)


def fingerprint(value: Any) -> str:
    return f"{crc32(repr(value).encode()):x}"


def _around(kind: Amount, value: Number, down: Step, up: Step) -> Around:
    rungs = [*reversed(climb(down, value, RUNGS)), value, *climb(up, value, RUNGS)]
    return down(value), up(value), "|".join(map(kind.typed, rungs))


@lru_cache(maxsize=1024)
def _by_ones(kind: Amount, value: Number) -> Around:
    return _around(kind, value, partial(step_down, kind), partial(step_up, kind))


class Page:
    """Every output must be on the page, and only a field that has a control can be edited.

    Outputs named after a control's path, as "<path>.price", ".note" or ".problem", are
    shown beside it.
    """

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.outputs: dict[str, Output] = {}
        self.controls: dict[str, Control] = {}
        self.total: Number | None = None  # in points, so that history can price an edit
        self.readings: dict[str, str] = {}  # by label, the figures that an edit is said to move
        self.memo: dict[str, Any] = {}  # what the editor needs when it draws the next page

    def draw_or_keep(
        self, key: str, before: "Page | None", made_of: Any, draw: Callable[["Page"], None]
    ) -> None:
        """Draws a section, or keeps the one `before` if what it is `made_of` is the same."""
        was_made_of, section = before.memo.get(key, (None, None)) if before else (None, None)
        if section is None or was_made_of != made_of:
            section = Page(self.rules)
            draw(section)
        self.memo[key] = made_of, section
        self.outputs |= section.outputs
        self.controls |= section.controls

    def show(self, *figures: Figure) -> None:
        for each in figures:
            self.outputs[each.key] = each

    def figure(self, key: str, label: str, value: Explained) -> None:
        self.outputs[key] = figure(key, label, value, self.rules)

    def words(self, key: str, text: str) -> None:
        self.outputs[key] = text

    def block(self, key: str, template: str, shape: Any) -> None:
        self.outputs[key] = Block(template, shape)

    def rows(self, key: str, template: str, rows: dict[str, Any]) -> None:
        self.outputs[key] = RowList(template, rows)

    def control(self, path: str, kind: Kind, value: Any, label: str = "", **more: Any) -> None:
        text = typed(kind, value, self.rules)
        self.controls[path] = Control(kind, value, text, label or kind.label, **more)

    def stepper(
        self,
        path: str,
        kind: Kind,
        value: Number,
        label: str = "",
        *,
        price: Callable[[Number], Number] | None = None,
        buys: Price | None = None,
        steps: tuple[Step, Step] | None = None,
        empty: Number | None = 0,
    ) -> None:
        """A number with buttons. Given its `price`, it shows what a step up would cost."""
        assert isinstance(kind, Amount)
        down, up, ladder = _around(kind, value, *steps) if steps else _by_ones(kind, value)
        self.control(
            path, kind, value, label, empty=empty, steps=(down, up), ladder=ladder, buys=buys
        )
        if price:
            cost = None if up is None else self.rules.cp(rise(price(value), price(up)))
            self.outputs[f"{path}.next"] = "" if cost is None else f"{show(cost)} CP"
