"""Numbers as a browser can count them: exactly, in whole ticks."""

from collections.abc import Callable, Iterator
from typing import Any

from rules.numbers import HALF, Number, ratio
from rules.spelling import LARGEST

TICKS = 30_000  # in 1, which takes in thirds and four decimal places
Table = dict[str, Any]  # plain data, for JSON


def ticks(number: Number) -> int | None:
    """None for a number that falls between two."""
    scaled = number * TICKS
    return scaled.numerator if scaled.denominator == 1 else None


def blank(name: object) -> str:
    """A place in a text, for the browser to fill in. No name or note can hold these marks."""
    return f"\x02{name}\x03"


def wording(say: Callable[[Any], str]) -> Table:
    """How a count is put into words. Only none and one have words of their own."""
    return {
        "exactly": {0: say(0), TICKS: say(1)},
        "otherwise": say(LARGEST).replace(str(LARGEST), blank("count")),
        "decimals": "0.5" in say(HALF),
    }


def stretches(
    meaning: Callable[[Number], object], least: int = 0, most: int = LARGEST
) -> Iterator[Number]:
    """Where each stretch of numbers with one meaning begins. A meaning must never come back."""
    start, end = least * TICKS, most * TICKS
    last = meaning(most)
    while True:
        yield ratio(start, TICKS)
        if (here := meaning(ratio(start, TICKS))) == last:
            return
        same, start = start, end
        while start - same > 1:
            middle = (same + start) // 2
            if meaning(ratio(middle, TICKS)) == here:
                same = middle
            else:
                start = middle
