"""Values that carry their own working."""

import operator
from collections.abc import Callable, Iterable
from math import ceil, floor
from typing import NamedTuple

from rules.numbers import Number, exact, ratio

STEPS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "×": operator.mul,
    "÷": ratio,
    "at least": max,
    "at most": min,
    "rounded up": lambda number, _: ceil(number),
    "rounded down": lambda number, _: floor(number),
}


class Term(NamedTuple):
    label: str
    amount: Number
    step: str = "+"
    unit: str | None = None  # None: the unit of the value


ROUND_UP = Term("", 0, "rounded up")
ROUND_DOWN = Term("", 0, "rounded down")


def times(label: str, amount: Number, unit: str = "") -> Term:
    return Term(label, amount, "×", unit)


def over(label: str, amount: Number, unit: str = "") -> Term:
    return Term(label, amount, "÷", unit)


def at_least(amount: Number, label: str = "") -> Term:
    return Term(label, amount, "at least")


def at_most(amount: Number, label: str = "") -> Term:
    return Term(label, amount, "at most")


class Value:
    """A number worked out from its terms, in order, so that the two cannot disagree.

    `rule` names a topic of the rules reference. A limit or rounding that changes nothing
    is left out of the terms.
    """

    __slots__ = ("note", "number", "rule", "terms", "unit")

    def __init__(self, rule: str, terms: Iterable[Term], unit: str = "", note: str = "") -> None:
        number: Number = 0
        kept = []
        for term in terms:
            if term.step == "+":
                number += term.amount
            else:
                before, number = number, STEPS[term.step](number, term.amount)
                if number == before and term.step not in ("×", "÷"):
                    continue
            kept.append(term)
        self.number = exact(number)
        self.terms = tuple(kept)
        self.rule, self.unit, self.note = rule, unit, note

    def __repr__(self) -> str:
        return f"Value({self.number}, {self.terms})"


class Absent(NamedTuple):
    """A value that is None, which is not 0, with the reason."""

    rule: str
    note: str
    number: None = None
    terms: tuple[Term, ...] = ()
    unit: str = ""


Explained = Value | Absent
