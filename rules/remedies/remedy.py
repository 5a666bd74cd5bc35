from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rules.character import Character
from rules.names import some_of
from rules.numbers import Number
from rules.sheet import Sheet

T = TypeVar("T")
MOST_NAMED = 3  # so that a label still fits on a button


class Remedy(NamedTuple):
    label: str
    character: Character


def naming(things: Sequence[str]) -> str:
    return some_of(things, MOST_NAMED)


def enough(things: Sequence[T], amount: Callable[[T], Number], wanted: Number) -> list[T]:
    """The smallest that is enough alone, or else the largest and so on. Empty if all are not."""
    left, chosen = sorted(filter(amount, things), key=amount), []
    while left and wanted > 0:
        last = amount(left[-1]) >= wanted
        thing = next(each for each in left if amount(each) >= wanted) if last else left.pop()
        chosen.append(thing)
        wanted -= amount(thing)
    return chosen if wanted <= 0 else []


def priced(sheet: Sheet, words: str, points: Number) -> str:
    if not points:
        return words
    amount = sheet.rules.show_cp(max(points, -points))
    return f"{words} ({amount})" if points > 0 else f"{words} ({amount} back)"
