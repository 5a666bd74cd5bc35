"""Exact numbers, and how they are printed."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import floor, lcm, log10

# Whole numbers stay ints, which are many times faster. `int / int` is a float, so divide
# with `ratio`; mypy rejects the slip.
Number = int | Fraction

HALF = Fraction(1, 2)
MINUS = "−"
MEASURES = ("kg", "m", "m/s", "s")
FIGURES = 3  # significant, in a measure that is shown or made up
MOST_PLACES = 30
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


def decimal(number: Number, places: int = MOST_PLACES) -> str | None:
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


def places_for(number: Number, figures: int = FIGURES) -> int:
    """The decimal places that give it so many significant figures: −1 means tens."""
    if not number:
        return 0
    return figures - 1 - floor(log10(abs(number.numerator)) - log10(number.denominator))


def to_places(number: Number, places: int) -> Number:
    """A half goes up, as people expect; `round` would take it to the even figure."""
    step = Fraction(10) ** -places
    return exact(floor(number / step + HALF) * step)


def round_off(number: Number, places: int, beside: Iterable[Number] = ()) -> Number:
    """To so many places, or as many more as keep it on its own side of each number `beside` it."""
    others = [other for other in beside if other != number]
    for enough in range(places, MOST_PLACES):
        near = to_places(number, enough)
        if all(to_places(other, enough) != near for other in others):
            return near
    return number


def _scaled(number: Number, unit: str) -> tuple[Number, str]:
    """A mass goes in the unit that suits it."""
    if unit == "kg" and 0 < number < 1:
        return number * 1000, "g"
    if unit == "kg" and number >= 1000:
        return ratio(number, 1000), "t"
    return number, unit


def show_fine(number: Number | None, unit: str) -> str:
    """For telling a change, however small. Snapshots keep these words, so they must stay."""
    if number is None or not unit:
        return show(number)
    amount, name = _scaled(number, unit)
    return f"{show(amount, decimals=unit in MEASURES)} {name}"


def show_exact(number: Number | None, unit: str) -> str:
    """For a working: every figure, unless they never end."""
    text = show_fine(number, unit)
    if number is None or unit not in MEASURES or "≈" not in text:
        return text
    amount, name = _scaled(number, unit)
    whole = decimal(amount)
    return f"{whole.replace('-', MINUS)} {name}" if whole else text


def show_in(number: Number | None, unit: str, beside: Iterable[Number] = ()) -> str:
    """For the eye: 4.8 kg, 1.83 m. It never reads the same as a limit `beside` it, unless it is."""
    if number is None or unit not in MEASURES:
        return show_fine(number, unit)
    amount, places = _scaled(number, unit)[0], places_for(number)
    if amount.denominator == 3 and amount < 10:  # ⅔ s is both short and exact
        return show_fine(number, unit)
    if unit != "kg":
        places = max(0, places)
    elif 1 <= amount < 10:  # Of so few g, kg or t, a tenth is fine enough.
        places -= 1
    return show_exact(round_off(number, places, beside), unit)


def show_mass(kilograms: Number, beside: Iterable[Number] = ()) -> str:
    return show_in(kilograms, "kg", beside)


def show_masses(mass: Number, limit: Number) -> tuple[str, str]:
    """A mass and its limit, as in "10.04 kg of 10 kg"."""
    return show_mass(mass, [limit]), show_mass(limit, [mass])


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
