"""What unspent CP buy of a plan: its goals in order, and part of the first that is too dear."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import floor
from typing import NamedTuple

from rules.abilities import Rating
from rules.character import Character
from rules.numbers import Number, show
from rules.plans.goals import Goal
from rules.plans.stages import Levels, Plan, Stage, advanced, new_problem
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
    so_far, stop, why = sheet.character, None, ""
    done = [stage.goal for stage in plan.stages if stage.reached]
    for stage in (each for each in plan.stages if each.is_open):
        if stage.away.number or (why := _too_soon(sheet, so_far, stage)):
            stop = stage
            break
        so_far = advanced(so_far, stage)
        done.append(stage.goal)
    after = sheet if so_far is sheet.character else make_sheet(sheet.game, so_far)
    if stop:
        after = _part_of_the_way(after, stop)
    waiting = stop.goal if stop and why else None
    if not (things := _gains(sheet.character, after.character)):
        return Purchase(sheet.character, 0, (), waiting, why)
    left = tuple(goal for goal in sheet.character.plan if goal not in done)
    price = after.cp.total.number - sheet.cp.total.number
    return Purchase(replace(after.character, plan=left), price, things, waiting, why)


def _too_soon(sheet: Sheet, so_far: Character, stage: Stage) -> str:
    """Before play, an occupation may be closed, or have too small an allowance."""
    if so_far.in_play or not stage.goal.occupation:
        return ""
    problem = new_problem(sheet, make_sheet(sheet.game, advanced(so_far, stage)))
    return problem.message if problem else ""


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
