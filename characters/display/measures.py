"""Lengths and masses that were given in feet or pounds, which are long decimals in metric."""

from typing import Any

from rules.kinds import Kind, Span
from rules.numbers import Number, decimal, ratio, show
from rules.spelling import UNITS


def _imperial(number: Number, unit: str) -> str:
    """Empty unless it is a round number of inches or pounds, and not a round metric one."""
    amount = ratio(number, UNITS[unit]["in" if unit == "m" else "lb"])
    if decimal(number, 2) or amount.denominator not in (1, 2, 4):
        return ""
    if unit == "kg":
        return f"{show(amount)} lb"
    parts: dict[str, Number] = {"ft": amount // 12, "in": amount % 12}
    return " ".join(f"{show(part)} {name}" for name, part in parts.items() if part)


def as_given(kind: Kind, value: Any) -> str:
    """A value in words: "6 ft (1.83 m)" for a measure or range given in feet or pounds."""
    unit = getattr(kind, "unit", "")
    ends = value if isinstance(kind, Span) else [value]
    if unit not in UNITS or not all(imperial := [_imperial(end, unit) for end in ends]):
        return kind.words(value)
    return f"{' to '.join(imperial)} ({kind.words(value)})"
