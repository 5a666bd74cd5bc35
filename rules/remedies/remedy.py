from collections.abc import Sequence
from typing import NamedTuple

from rules.character import Character
from rules.names import some_of
from rules.numbers import Number
from rules.sheet import Sheet

MOST_NAMED = 3  # so that a label still fits on a button


class Remedy(NamedTuple):
    label: str
    character: Character


def naming(things: Sequence[str]) -> str:
    return some_of(things, MOST_NAMED)


def priced(sheet: Sheet, words: str, points: Number) -> str:
    if not points:
        return words
    amount = sheet.rules.show_cp(max(points, -points))
    return f"{words} ({amount})" if points > 0 else f"{words} ({amount} back)"
