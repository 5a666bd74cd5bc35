"""What unspent CP buy of a plan: its goals in order, and part of the first that is too dear."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import floor
from typing import NamedTuple

from rules.abilities import Rating
from rules.character import Character
from rules.goals import Goal
from rules.numbers import Number, show
from rules.plan import Levels, Plan, Stage, advanced, new_problem
from rules.ruleset import Ruleset
from rules.sheet import Sheet, make_sheet
from rules.suggest.requirements import legal_levels


class Purchase(NamedTuple):
    character: Character  # without the goals that it has reached
    price: Number
    things: tuple[str, ...]  # in words; empty if there is nothing to buy
    waiting: Goal | None = None  # one that is affordable, and must wait all the same
    why: str = ""


def affordable(sheet: Sheet, plan: Plan) -> Purchase:
    """It never passes a goal that is too dear, since that would spend what is saved for it."""
    so_far, waiting, why = sheet, None, ""
    done = [stage.goal for stage in plan.stages if stage.reached]
    for stage in (each for each in plan.stages if each.is_open):
        if not stage.away.number:
            after = make_sheet(sheet.game, advanced(so_far.character, stage))
            if (problem := new_problem(so_far, after)) is None:
                so_far = after
                done.append(stage.goal)
                continue
            waiting, why = stage.goal, problem.message
        so_far = _part_of_the_way(so_far, stage)
        break
    if not (things := _gains(sheet.character, so_far.character)):
        return Purchase(sheet.character, 0, (), waiting, why)
    left = tuple(goal for goal in sheet.character.plan if goal not in done)
    price = so_far.cp.total.number - sheet.cp.total.number
    return Purchase(replace(so_far.character, plan=left), price, things, waiting, why)


def levels_ahead(rating: Rating, rules: Ruleset) -> Sequence[Number]:
    """Those above its own that may be bought, lowest first: the allowed ones, or whole ones."""
    if not rating.available or rating.ability.disability:
        return []
    if allowed := rating.ability.allowed_levels:
        above = (each for each in allowed if each > rating.levels)
        return sorted(each for each in above if legal_levels(rating, each, rules) == each)
    return range(floor(rating.levels) + 1, floor(rating.most_levels(rules.max_level)) + 1)


def _part_of_the_way(sheet: Sheet, stage: Stage) -> Sheet:
    if not (levels := _within_means(sheet, stage.levels)):
        return sheet
    character = sheet.character
    after = make_sheet(sheet.game, replace(character, abilities={**character.abilities, **levels}))
    return sheet if new_problem(sheet, after) else after


def _within_means(sheet: Sheet, wanted: Levels) -> Levels:
    if sheet.character.npc:
        return wanted
    left, bought = sheet.cp.remaining.number, {}
    for name, goal in wanted.items():
        rating = sheet.ratings[name]
        ahead = levels_ahead(rating, sheet.rules)
        if rating.price_of_reaching(goal) <= left:
            bought[name] = goal
        elif paid := bisect_right(ahead, left, key=rating.price_of_reaching):
            bought[name] = ahead[paid - 1]
        else:
            continue
        left -= rating.price_of_reaching(bought[name])
    return bought


def _gains(before: Character, after: Character) -> tuple[str, ...]:
    risen = (n for n, levels in after.abilities.items() if levels != before.abilities.get(n, 0))
    things = [f"{name} {show(after.abilities[name])}" for name in risen]
    things += [name for name in after.traits if name not in before.traits]
    gone = [name for name in before.occupations if name not in after.occupations]
    for name in after.occupations:
        if name not in before.occupations:
            things.append(f"{name} in place of {gone.pop(0)}" if gone else name)
    return tuple(things)
