"""Exact numbers, and how they are printed."""

from decimal import Decimal
from fractions import Fraction
from math import lcm

# Whole numbers stay ints, which are many times faster. `int / int` is a float, so divide
# with `ratio`; mypy rejects the slip.
Number = int | Fraction

HALF = Fraction(1, 2)
MINUS = "−"
GLYPHS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


def exact(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def ratio(top: Number, bottom: Number) -> Number:
    return exact(Fraction(top, bottom))


def add_up(whole: int, fractions: list[Fraction]) -> Number:
    """Their sum, reduced once at the end: `sum` reduces at every step, which is slow."""
    if not whole and len(fractions) == 1:
        return exact(fractions[0])
    top, bottom = whole, 1
    for fraction in fractions:
        over, under = fraction.as_integer_ratio()
        common = lcm(bottom, under)
        top, bottom = top * (common // bottom) + over * (common // under), common
    return ratio(top, bottom)


def clamp(number: Number, least: Number, most: Number) -> Number:
    return max(least, min(most, number))


def decimal(number: Number, places: int = 30) -> str | None:
    """The exact decimal spelling, or None if it needs more than `places` places."""
    scaled, rest = divmod(abs(number.numerator) * 10**places, number.denominator)
    if rest:
        return None
    whole, part = divmod(scaled, 10**places)
    text = f"{whole}.{part:0{places}d}".rstrip("0").rstrip(".")
    return f"-{text}" if number < 0 else text


def plain(number: Number) -> str:
    """An exact ASCII spelling, for other programs to read."""
    spellings = [text for text in (decimal(number), str(number)) if text]
    return spellings[0] if len(spellings[0]) <= 20 else min(spellings, key=digits)


def digits(text: str) -> int:
    return sum(letter.isdigit() for letter in text)


def to_json(number: Number | None) -> int | str | None:
    if number is None:
        return None
    if number.denominator == 1:
        return number.numerator
    # Python refuses to print an int of over 4,300 digits, which a sum of odd masses can reach.
    return f"{Decimal(number.numerator):f}/{Decimal(number.denominator):f}"


def show(number: Number | None, *, decimals: bool = False) -> str:
    """A number for people. One too long to take in is rounded, and marked ≈."""
    if number is None:
        return "None"
    if number < 0:
        text = show(-number, decimals=decimals)
        return f"≈{MINUS}{text[1:]}" if text[0] == "≈" else MINUS + text
    if number.denominator == 1:
        return str(number.numerator)
    whole, part = divmod(Fraction(number), 1)
    if part in GLYPHS and not (decimals and decimal(number, 2)):
        return f"{whole or ''}{GLYPHS[part]}"
    if short := decimal(number, 4):
        return short
    if number.denominator < 100:
        return f"{whole} {part}" if whole else str(part)
    return f"≈{decimal(round(Fraction(number), 3))}"


def signed(number: Number | None) -> str:
    return f"+{show(number)}" if number is not None and number > 0 else show(number)


def show_mass(kilograms: Number) -> str:
    if 0 < kilograms < 1:
        return f"{show(kilograms * 1000, decimals=True)} g"
    if kilograms >= 1000:
        return f"{show(ratio(kilograms, 1000), decimals=True)} t"
    return f"{show(kilograms, decimals=True)} kg"


def show_in(number: Number | None, unit: str) -> str:
    if number is None or not unit:
        return show(number)
    if unit == "kg":
        return show_mass(number)
    return f"{show(number, decimals=unit in ('m', 'm/s', 's'))} {unit}"


def percent(chance: Number) -> str:
    """A chance to the nearest point, never rounded to impossible or certain."""
    points = round(chance * 100)
    if 0 < chance < 1 and points in (0, 100):
        return "<1%" if points == 0 else ">99%"
    return f"{points}%"


def rounded(number: Number, places: int = 2) -> str:
    return show(exact(round(Fraction(number), places)), decimals=True)


def count(number: Number, noun: str) -> str:
    return f"{show(number)} {noun}{'' if 0 < number <= 1 else 's'}"
