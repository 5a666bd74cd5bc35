"""A value as it is shown, and its working."""

from typing import NamedTuple

from rules.explain import SET, Absent, Explained, Term, Value
from rules.numbers import MINUS, Number, show_exact, show_in
from rules.ruleset import Ruleset

FORMULA = "By the formula"  # beside a price that is set


class Figure(NamedTuple):
    key: str  # unique on its page; never made from a label, since notices are keyed by it
    label: str
    text: str
    value: Explained


class WorkingLine(NamedTuple):
    """A line of an explanation."""

    sign: str
    label: str
    amount: str


class Sum(NamedTuple):
    """A value with its working written out."""

    label: str
    text: str
    steps: tuple[WorkingLine, ...]


def in_unit(number: Number | None, unit: str, rules: Ruleset) -> str:
    """Exactly, as a working has it."""
    if unit == "points" and number is not None:
        return rules.show_cp(number)
    return show_exact(number, unit)


def figure(key: str, label: str, value: Explained, rules: Ruleset, none: str = "None") -> Figure:
    if isinstance(value, Absent):
        text = none
    elif value.unit == "points":
        text = rules.show_cp(value.number)
    else:
        text = show_in(value.number, value.unit, value.beside)
    return Figure(key, label, text, value)


def verdict(key: str, label: str, text: str, rule: str, reason: str) -> Figure:
    """A figure that is a word, such as a weapon's usability."""
    return Figure(key, label, text, Absent(rule, reason))


def working(value: Explained, rules: Ruleset) -> list[WorkingLine]:
    def step(term: Term, first: bool) -> WorkingLine:
        unit = value.unit if term.unit is None else term.unit
        if term.step.startswith("rounded"):
            return WorkingLine("", term.step, "")
        if term.step.startswith("at "):
            label = f"{term.label}: {term.step}" if term.label else term.step
            return WorkingLine("", label, in_unit(term.amount, unit, rules))
        if first:
            return WorkingLine("", term.label or "Base", in_unit(term.amount, unit, rules))
        if term.step == "+" and term.amount < 0:
            return WorkingLine(MINUS, term.label, in_unit(-term.amount, unit, rules))
        return WorkingLine(term.step, term.label, in_unit(term.amount, unit, rules))

    lines = []
    for place, term in enumerate(value.terms):
        if isinstance(value, Value) and term.step == SET:
            formula = value.formula.number
            lines.append(WorkingLine("=", FORMULA, in_unit(formula, value.unit, rules)))
            lines.append(WorkingLine("", term.label, in_unit(term.amount, value.unit, rules)))
        else:
            lines.append(step(term, place == 0))
    return lines


def sum_of(label: str, value: Value, rules: Ruleset) -> Sum:
    return Sum(label, in_unit(value.number, value.unit, rules), tuple(working(value, rules)))
