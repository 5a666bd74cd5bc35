"""What a lone roll means, for each total that the other side may come to."""

from typing import NamedTuple

from rules.fight.encounter.table import Roll
from rules.fight.positions import GRAPPLE
from rules.fight.strikes import FAILURE, HALF_SUCCESS, SUCCESS, Blow
from rules.numbers import show
from rules.ruleset import Ruleset

OF_A_CHECK = {
    SUCCESS: "Your total is the higher, so you do it.",
    HALF_SUCCESS: "The totals are level, so you do it only in part.",
    FAILURE: "Your total is the lower, so you do not manage it.",
}


class Case(NamedTuple):
    their_total: str
    outcome: str


class Reading(NamedTuple):
    meaning: str
    cases: list[Case]
    harm: str = ""


def _cases(roll: Roll, rules: Ruleset, success: str, half: str, failure: str) -> list[Case]:
    return [
        Case(f"{show(roll.beats(rules))} or less", success),
        Case("In between" if rules.fractions else show(roll.total.number), half),
        Case(f"{show(roll.loses_to(rules))} or more", failure),
    ]


def of_a_defense(roll: Roll, rules: Ruleset) -> Reading:
    cases = _cases(roll, rules, "They fail", "They half succeed, for half harm", "They succeed")
    return Reading("Your attacker rolls a die and adds their attack.", cases)


def of_an_attack(roll: Roll, blow: Blow | None, rules: Ruleset) -> Reading:
    """A ram has no blow."""
    against = "Your target rolls a die and adds their defense."
    if not blow or not blow.damage:
        return Reading(against, _cases(roll, rules, "Success", "Half success", "Failure"))
    if blow.kind == GRAPPLE:
        cases = _cases(roll, rules, "Success", "Half success, for half harm", "Failure")
    else:
        cases = _cases(roll, rules, "You hit", "Half a hit, for half harm", "You miss")
    harm = f"Harm is {show(blow.damage.number)}, less their absorption and armor."
    return Reading(against, cases, f"{harm} {_kind_of_harm(roll, blow, rules)}")


def _kind_of_harm(roll: Roll, blow: Blow, rules: Ruleset) -> str:
    if blow.sharpness is None:
        return "It only stuns."
    if not blow.sharpness:
        return "It is lasting."
    most = roll.beats(rules, blow.sharpness)
    return f"It is lasting if they come to {show(most)} or less, and stun otherwise."
