"""What a turn has room for under each turn system, given the damage that is felt."""

from typing import NamedTuple

from rules.numbers import Number
from rules.ruleset import BASIC, BLOW_BY_BLOW
from rules.sheet import Sheet
from rules.turns import OUT, POWERFUL_ACTIONS, WELL, is_reduced, powerful_bonus


class Effort(NamedTuple):
    actions: Number
    powerful: Number  # the most powerful actions; in real time, how many fit in a turn
    secondary: bool


def effort(sheet: Sheet, damage: Number) -> Effort:
    rules, condition = sheet.rules, sheet.condition_at(damage)
    actions = condition.actions.number
    fast = powerful_bonus(sheet.effective_speed.number, rules) is not None
    if rules.preset == BLOW_BY_BLOW:
        fit = condition.state != OUT
        powerful = actions // POWERFUL_ACTIONS
        return Effort(actions, powerful if fast else 0, fit and bool(sheet.secondary.attack))
    if rules.preset == BASIC:
        fit = condition.state == WELL
    else:
        fit = condition.state != OUT and not is_reduced(sheet.health.number, damage, rules)
    return Effort(
        actions, min(1, actions) if fit and fast else 0, fit and bool(sheet.secondary.attack)
    )
