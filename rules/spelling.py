"""Reads numbers, masses and lengths as people type them."""

import re
import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction

from rules.numbers import Number, decimal, digits, exact, plain

LARGEST = 10**9
MOST_DIGITS = 30

_POUND = Fraction("0.45359237")
_INCH = Fraction("0.0254")
_UNIT_NAMES: dict[str, dict[str, Number]] = {
    "kg": {
        "kg kilo kilogram kilogramme": 1,
        "g gram gramme": Fraction(1, 1000),
        "mg milligram": Fraction(1, 10**6),
        "t tonne": 1000,
        "st stone": 14 * _POUND,
        "lb pound": _POUND,
        "oz ounce": _POUND / 16,
    },
    "m": {
        "m metre meter": 1,
        "cm centimetre centimeter": Fraction(1, 100),
        "mm millimetre millimeter": Fraction(1, 1000),
        "km kilometre kilometer": 1000,
        "in inch inches \" ” “ '' ’’ ‘’ ′′": _INCH,
        "ft foot feet ' ’ ‘ ′ `": 12 * _INCH,
        "yd yard": 36 * _INCH,
    },
    "s": {"s sec second": 1, "ms millisecond": Fraction(1, 1000)},
    "%": {"% percent": 1},
}
UNITS = {
    base: {name: factor for names, factor in table.items() for name in names.split()}
    for base, table in _UNIT_NAMES.items()
}
_UNIT_HINTS = {"kg": "kg, g, t, lb or oz", "m": "m, cm, km, ft or in", "s": "s or ms", "%": "%"}

_VULGAR = re.compile("[¼-¾⅐-⅞]")
_SUPERSCRIPT = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹])")
_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | {"⁄": "/", "∕": "/"})
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_FRACTION = re.compile(r"(?:(\d+)[ -])?(\d+) ?/ ?(\d+)")
_DECIMAL = re.compile(r"([\d.,' ’]+?)(?:e([+-]?\d+))?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,' ’])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?")
_UNGROUPED = re.compile(r"(\d*)(?:([.,])(\d*))?")
_WITH_UNIT = re.compile(r"(.*\d[.,]?) ?([^\d\s.,/][^\d]*)")
# The 5 ft of "5 ft 10 in", and the rest. The e of 1e3 is no unit, nor is the mark in 1'500.
_FIRST_PART = re.compile(
    r"(\d[\d.,/ ]*?) ?(?!e[+-]?\d|['’]\d{3})([a-z]+|['’‘′`\"”“]+)\.?(?:,? and |[ ,+-]*)(\d.*)"
)
# By a unit, the one that a bare number after it is in: 5 ft 10, 11 st 4.
_NEXT_UNIT = {
    (base, UNITS[base][larger]): smaller
    for base, larger, smaller in (
        ("m", "ft", "in"),
        ("m", "m", "cm"),
        ("kg", "st", "lb"),
        ("kg", "lb", "oz"),
    )
}


class Refused(ValueError):
    """A value that cannot be taken. The message says what would be."""


class Doubtful(Refused):
    """A number such as `1,500`, whose mark may part thousands or decimals."""


@dataclass
class Spelling:
    """Which decimal marks a file has been seen to use, which may settle its `1,500`."""

    marks: set[str] = field(default_factory=set)
    dotted_thousands: bool = False
    doubted: bool = False
    wary: bool = False  # for counts and coins, where `1.000` is as likely to be a thousand

    def settle(self, text: str, mark: str) -> bool:
        """Whether the mark in a number like `1,500` is a decimal mark."""
        self.doubted = True
        if self.marks == {mark} or (mark == "." and self.marks != {","} and not self.wary):
            return True
        if self.marks == {"."} or (mark == "." and self.dotted_thousands):
            return False
        small = plain(Fraction(text.replace(",", ".")))
        raise Doubtful(
            f"“{text}” could be {small} or {text.replace(mark, '')}. Write one of those."
        )


def quoted(raw: object) -> str:
    text = " ".join(str(raw)[:200].split())
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def tidy(text: str) -> str:
    # The space keeps 1½ from folding into 11/2.
    text = _VULGAR.sub(lambda match: f" {match[0]}", _SUPERSCRIPT.sub(" ", text))
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).translate(_INVISIBLE)
    return " ".join(text.lower().split())


def bounded(number: Number) -> Number:
    if not -LARGEST <= number <= LARGEST:
        raise Refused("Numbers stay within ±1,000,000,000.")
    if number.denominator > 10**MOST_DIGITS or (
        number.denominator > 1 and digits(plain(number)) > MOST_DIGITS
    ):
        raise Refused(f"Numbers have at most {MOST_DIGITS} digits.")
    return exact(number)


def read_number(text: str, spelling: Spelling | None = None) -> Number:
    if len(text) > 200 or digits(text) > MOST_DIGITS:
        raise Refused(f"{quoted(text)} is too long: numbers have at most {MOST_DIGITS} digits.")
    body = tidy(text)
    sign = -1 if body.startswith("-") else 1
    body = body[1:].lstrip() if body.startswith(("+", "-")) else body
    if match := _FRACTION.fullmatch(body):
        if int(match[3]) == 0:
            raise Refused(f"{quoted(text)} divides by zero.")
        return bounded(sign * (int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))))
    match = _DECIMAL.fullmatch(body)
    number = _read_decimal(match[1], spelling or Spelling()) if match else None
    if match is None or number is None:
        raise Refused(f"{quoted(text)} is not a number. Write it like 2, −1, 1.5 or 1 1/2.")
    exponent = int(match[2] or 0)
    if abs(exponent) > 2 * MOST_DIGITS:
        raise Refused(f"Numbers stay within ±1,000,000,000 and {MOST_DIGITS} digits.")
    return bounded(sign * number * Fraction(10) ** exponent if exponent else sign * number)


def _read_decimal(text: str, spelling: Spelling) -> Number | None:
    if match := _GROUPED.fullmatch(text):
        whole, group, mark, part = match.groups("")
        if group in ".," and not mark and whole.count(group) == 1:
            if spelling.settle(text, group):
                return Fraction(text.replace(",", "."))
        elif group in ".,":
            mark = "." if group == "," else ","
            spelling.dotted_thousands |= group == "."
        whole = whole.replace(group, "")
    elif (match := _UNGROUPED.fullmatch(text)) and digits(text):
        whole, mark, part = match.groups("")
    else:
        return None
    if mark:
        spelling.marks.add(mark)
    return Fraction(int(whole + part), 10 ** len(part)) if part else int(whole)


def unit_factor(name: str, base: str) -> Number:
    """How many of the base unit one `name` is."""
    name = tidy(name).rstrip(".")
    factor = UNITS[base].get(name) or UNITS[base].get(name.removesuffix("s"))
    if factor is None and base == "kg" and name.removesuffix("s") == "ton":
        raise Refused("A ton may be 2,000 lb, 2,240 lb or 1,000 kg. Use t for tonnes, or lb.")
    if factor is None:
        raise Refused(f"{quoted(name)} is not a unit that fits here. Use {_UNIT_HINTS[base]}.")
    return factor


def split_unit(text: str) -> tuple[str, str]:
    match = _WITH_UNIT.fullmatch(tidy(text)) if len(text) <= 200 else None
    return (match[1], match[2]) if match else (text, "")


def leading_unit(text: str) -> str:
    """The unit of a measure's first number, if it has one: feet for 6'2"."""
    first = _FIRST_PART.fullmatch(tidy(text[:200]))
    unit = first[2] if first else split_unit(text)[1]
    return "ft" if UNITS["m"].get(unit) == 12 * _INCH else unit


def read_measure(text: str, base: str, spelling: Spelling | None = None, unit: str = "") -> Number:
    """A measure in its `base` unit. A bare number is taken to be in `unit`."""
    if len(text) <= 200 and (first := _FIRST_PART.fullmatch(tidy(text))):
        return bounded(_read_parts(first[1], first[2], first[3], base, spelling))
    number, named = split_unit(text)
    return bounded(read_number(number, spelling) * unit_factor(named or unit or base, base))


def _read_parts(number: str, unit: str, rest: str, base: str, spelling: Spelling | None) -> Number:
    """A measure in several units, such as 5 ft 10 in."""
    factor, whole = unit_factor(unit, base), read_number(number, spelling)
    if whole.denominator != 1:
        raise Refused(f"Only the last part may be a fraction, not the {number} before {rest}.")
    smaller = leading_unit(rest) or _NEXT_UNIT.get((base, factor))
    if not smaller:
        raise Refused(f"The {rest} after {number} {unit} needs a unit: {_UNIT_HINTS[base]}.")
    if smaller == "cm" and not leading_unit(rest) and not re.match(r"\d\d\b", rest):
        raise Refused(f"The {rest} after {number} {unit} could be part of a metre, or {rest} cm.")
    if unit_factor(smaller, base) >= factor:
        raise Refused(
            f"{quoted(rest)} is not in a smaller unit than the {number} {unit} before it. "
            "Give each unit once, the largest first."
        )
    return whole * factor + read_measure(rest, base, spelling, smaller)


def file_number(number: Number) -> int | float | str:
    """A JSON number where one reads back exactly, else text."""
    if number.denominator == 1:
        return number.numerator
    text = decimal(number)
    return float(text) if text and digits(text) <= 15 else plain(number)
