"""How far one figure is from another, which may be of another game."""

from rules.numbers import MINUS, Number, show_in, to_json
from rules.ruleset import Ruleset


def same_turns(one: Ruleset, other: Ruleset) -> bool:
    """Whether an action, and so whatever is counted by the turn, is the same thing in both."""
    return (one.preset, one.turn) == (other.preset, other.turn)


def exchange_rate(one: Ruleset, other: Ruleset) -> Number:
    """What 1 CP of the one game is in the other's."""
    return other.cp(one.points(1))


def show_gap(first: Number, second: Number, unit: str, rules: Ruleset) -> str:
    """The second less the first, with its sign. However small, it is never rounded to 0."""
    gap = max(first, second) - min(first, second)
    text = rules.show_cp(gap) if unit == "points" else show_in(gap, unit)
    if text.split()[0] == "≈0":
        text = text.replace("≈0", str(to_json(rules.cp(gap) if unit == "points" else gap)))
    sign = "+" if second > first else MINUS
    return f"≈{sign}{text[1:]}" if text.startswith("≈") else sign + text
