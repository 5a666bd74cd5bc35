"""Sums of money as lists give them, such as "1 gp 5 sp" or "$1,500"."""

import re
from collections.abc import Iterable
from fractions import Fraction

from characters.exchange.cells import CURRENCY_SIGNS, Cell
from rules.numbers import Number, plain
from rules.spelling import tidy

MOST_COINS = 20  # kinds, in one list

_NUMBER = re.compile(r"((?:(?<![^\W\d])\.)?\d(?:[\d.,/'’ ]*\d)?(?:e[+-]?\d+)?)")
_COIN = re.compile(rf"[^\W\d_]{{1,20}}( [^\W\d_]{{1,20}})?|[a-z]?[{CURRENCY_SIGNS}]")
_DICE = re.compile(r"\dd\d")
# The rates that most fantasy games share, which are only ever a guess.
_USUAL: dict[str, Number] = {
    coin: worth
    for coins, worth in (
        ("pp platinum", 10),
        ("gp g gc gold", 1),
        ("ep electrum", Fraction(1, 2)),
        ("sp silver", Fraction(1, 10)),
        ("cp copper", Fraction(1, 100)),
    )
    for coin in coins.split()
}
_OTHERS = "coin crown mark florin ducat shilling penny pence credit cr dollar euro usd eur gbp"


def coin_key(name: str) -> str:
    """The same for "G.P." and "gp", and for "crowns" and "crown"."""
    key = tidy(name).replace(".", "").strip(" ,+&").removesuffix(" and").strip(" ,")
    return key.removesuffix("s") if len(key) > 3 else key


def is_known_coin(name: str) -> bool:
    first = coin_key(name).partition(" ")[0]
    return first in (*_USUAL, *_OTHERS.split(), *CURRENCY_SIGNS)


def sums_in(cell: Cell) -> dict[str, str]:
    """The number of each coin, as text. It is empty if the cell is not a sum of named coins."""
    if not isinstance(cell, str) or len(cell) > 100 or _DICE.search(cell.lower()):
        return {}
    before, *rest = _NUMBER.split(tidy(cell))
    numbers, names = rest[::2], rest[1::2]
    # A sign or a short name may come first, as in "Cr500". "About 500" is no coin.
    if before and (names != [""] or len(coin_key(before)) > 3):
        return {}
    sums = dict(zip(map(coin_key, [before] if before else names), numbers, strict=True))
    return sums if len(sums) == len(numbers) and all(map(_COIN.fullmatch, sums)) else {}


def coins_in(cells: Iterable[Cell]) -> list[str]:
    return list(dict.fromkeys(coin for cell in set(cells) for coin in sums_in(cell)))


def likely_worth(coin: str, currency: str, is_first: bool) -> str:
    """In the game's coins, which are taken for gold unless they are called something else."""
    ours = _USUAL.get(coin_key(currency).partition(" ")[0], 1)
    if usual := _USUAL.get(coin.partition(" ")[0]):
        return plain(Fraction(usual) / ours)
    return "1" if is_first else ""
