"""A price as two bars on one scale, what its parts cost and what they give back, and a key."""

from typing import NamedTuple

from characters.display.figures import FORMULA
from characters.live.page import Page
from rules.explain import Value
from rules.numbers import Number

TONES = 6


class PriceLine(NamedTuple):
    label: str
    price: str
    tone: int | None  # None for a part that is free
    refund: bool


class Segment(NamedTuple):
    line: PriceLine
    start: str
    width: str


class Bar(NamedTuple):
    label: str
    total: str
    segments: list[Segment]


class Breakdown(NamedTuple):
    bars: list[Bar]
    lines: list[PriceLine]


def breakdown(price: Value, page: Page) -> Breakdown:
    """A set price is not drawn, and follows the formula's in the key."""
    formula = price.formula
    lines = [
        PriceLine(label, page.rules.show_cp(amount), place % TONES if amount else None, amount < 0)
        for place, (label, amount, *_) in enumerate(formula.terms)
    ]
    if setting := price.setting:
        for label, amount in (FORMULA, formula.number), (setting.label, setting.amount):
            lines.append(PriceLine(label, page.rules.show_cp(amount), None, False))
    amounts = dict(enumerate(term.amount for term in formula.terms))
    sides = {
        "Costs": {place: amount for place, amount in amounts.items() if amount > 0},
        "Refunds": {place: -amount for place, amount in amounts.items() if amount < 0},
    }
    whole = max(sum(side.values()) for side in sides.values())

    def share(amount: Number) -> str:
        return f"{float(100 * amount / whole):.2f}%"

    bars = []
    for label, side in sides.items():
        start: Number = 0
        segments = []
        for place, amount in side.items():
            segments.append(Segment(lines[place], share(start), share(amount)))
            start += amount
        bars.append(Bar(label, page.rules.show_cp(start), segments))
    return Breakdown(bars, lines)


def draw_price(page: Page, label: str, price: Value) -> None:
    page.total = price.number
    page.figure("price", label, price)
    page.block("breakdown", "panels/sheet/breakdown.html", breakdown(price, page))
