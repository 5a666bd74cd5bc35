"""Values that carry their own working."""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules.numbers import Number, add_up, ratio

SET = "set to"
STEPS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "×": operator.mul,
    "÷": ratio,
    "at least": max,
    "at most": min,
    "rounded up": lambda number, _: ceil(number),
    "rounded down": lambda number, _: floor(number),
    SET: lambda _, amount: amount,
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
    is left out of the terms. `beside` has the numbers that it is read against, such as a
    load's limits, which rounding it for the eye must not reach.
    """

    __slots__ = ("beside", "note", "number", "rule", "terms", "unit")

    def __init__(self, rule: str, terms: Iterable[Term], unit: str = "", note: str = "") -> None:
        # Whole numbers and fractions are summed apart, since a sheet adds hundreds of each.
        whole, kept = 0, []
        fractions: list[Fraction] = []
        for term in terms:
            _, amount, step, _ = term
            if step != "+":
                before = add_up(whole, fractions) if fractions else whole
                amount = STEPS[step](before, amount)
                whole = 0
                fractions = []
            if step in ("+", "×", "÷", SET) or amount != before:
                kept.append(term)
            if isinstance(amount, int):
                whole += amount
            else:
                fractions.append(amount)
        self.number: Number = add_up(whole, fractions) if fractions else whole
        self.terms = tuple(kept)
        self.rule, self.unit, self.note = rule, unit, note
        self.beside: tuple[Number, ...] = ()

    @property
    def setting(self) -> Term | None:
        """The term that sets it, whatever the others come to."""
        return next((term for term in self.terms if term.step == SET), None)

    @property
    def formula(self) -> "Value":
        """As it would be if it were not set."""
        return Value(self.rule, (term for term in self.terms if term.step != SET), self.unit)

    def __repr__(self) -> str:
        return f"Value({self.number}, {self.terms})"


class Absent(NamedTuple):
    """A value that is None, which is not 0, with the reason."""

    rule: str
    note: str
    number: None = None
    terms: tuple[Term, ...] = ()
    unit: str = ""
    beside: tuple[Number, ...] = ()


Explained = Value | Absent
