"""The occupations that a suggested build must meet, and those it adds to reach the fewest."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules.names import some_of
from rules.numbers import Number, count
from rules.occupation import Occupation
from rules.sheet import Sheet
from rules.spelling import Refused
from rules.suggest.aims import natural_aim
from rules.suggest.requirements import (
    LevelPlan,
    Need,
    Search,
    needs_of,
    price_of,
    quick_plan,
    shortfalls,
)
from rules.suggest.traits import is_safe


class BadOccupation(Refused):
    """No budget would help."""


def obstacle(sheet: Sheet, occupation: Occupation) -> str | None:
    """Why no choice of levels lets this character hold it."""
    name, template = occupation.name, sheet.template.name
    if occupation.templates and template not in occupation.templates:
        return f"{name} is only for {some_of(occupation.templates)}, not {template}."
    if sheet.character.is_new and not occupation.starting:
        return f"{name} is closed to new characters: it opens once play has begun."
    for each, ways in shortfalls(sheet, occupation):
        if not ways:
            if any(sheet.game.ability[ability].disability for ability in each.any_of):
                return f"{name} needs {each}, and a disability is never taken for you."
            return f"{name} needs {each}, which {template} cannot reach at any price."
    return None


def binding(sheet: Sheet) -> list[str]:
    """The character's occupations, but for those whose requirements are waived."""
    waivers = sheet.character.waivers
    waived = {each.about for each in waivers if each.problem == "occupation_requirement"}
    return [name for name in sheet.character.occupations if name not in waived]


def own_needs(sheet: Sheet) -> list[Need]:
    """What the character's occupations still ask for. Refuses one that it cannot hold."""
    for name in binding(sheet):
        if why := obstacle(sheet, sheet.game.occupation[name]):
            raise BadOccupation(why)
    return [need for name in binding(sheet) for need in needs_of(sheet, name)]


def more_occupations(
    sheet: Sheet, aim: str, points: Number, random: Random, search: Search
) -> tuple[list[str], LevelPlan]:
    """Enough to reach the game's fewest, and levels that meet both them and its own.

    They suit the aim if the points allow. If nothing is affordable, they are the cheapest.
    """
    game = sheet.game
    character = sheet.character
    own = own_needs(sheet)
    start = search.cheapest(own)
    missing = game.rules.min_occupations - len(character.occupations)
    if missing <= 0:
        return [], start
    offered = [
        each.name
        for each in game.occupations
        if not (each.retired or each.name in character.occupations or obstacle(sheet, each))
        and is_safe(sheet, each)
    ]
    fewest = f"This game asks for {count(game.rules.min_occupations, 'occupation')}"
    if len(offered) < missing:
        able = len(offered) + len(character.occupations)
        raise BadOccupation(f"{fewest}, and {sheet.template.name} can hold {able or 'none'}.")
    needs = {name: needs_of(sheet, name) for name in offered}
    random.shuffle(offered)

    # One weapon of each sort tells the aims apart as well as a list of thousands does.
    sorts = {(weapon.ability, weapon.kind): weapon for weapon in game.weapons}
    brief = replace(game, weapons=tuple(sorts.values()), templates=(sheet.template,))
    bare = replace(character, inventory=())
    offered.sort(key=lambda name: natural_aim(brief, replace(bare, occupations=(name,))) != aim)
    chosen, plan = list[str](), start
    for name in offered:
        if price_of(wider := quick_plan(needs[name], plan)) <= points:
            chosen, plan = [*chosen, name], wider
            if len(chosen) == missing:
                break
    if len(chosen) == missing and _pays_for_equipment(sheet, chosen):
        return chosen, plan

    offered.sort(key=lambda name: price_of(quick_plan(needs[name], start)))
    richest = sorted(offered, key=lambda name: -(game.occupation[name].allowance or 0))
    unlimited = [name for name in offered if game.occupation[name].allowance is None]

    def plan_for(names: Sequence[str]) -> LevelPlan:
        return search.cheapest([*own, *(need for name in names for need in needs[name])])

    firsts = (names[:missing] for names in (offered, unlimited, richest) if len(names) >= missing)
    first = next((names for names in firsts if _pays_for_equipment(sheet, names)), None)
    if first is None:
        raise BadOccupation(f"{fewest}, and no allowance pays for the equipment already chosen.")
    best = first, plan_for(first)
    trials: list[tuple[list[str], int]] = [([], 0)]
    while trials and search.work_left > 0 and price_of(best[1]) > points:
        names, place = trials.pop()
        if len(names) + len(offered) - place < missing:
            continue
        trials.append((names, place + 1))
        names = [*names, offered[place]]
        if price_of(plan := plan_for(names)) < price_of(best[1]):
            if len(names) < missing:
                trials.append((names, place + 1))
            elif _pays_for_equipment(sheet, names):
                best = names, plan
    return best


def _pays_for_equipment(sheet: Sheet, names: Sequence[str]) -> bool:
    """A first allowance sets a limit where there was none, unless play has begun."""
    if sheet.character.in_play:
        return True
    allowances = [sheet.game.occupation[name].allowance for name in names]
    limits = [each for each in allowances if each is not None]
    return sheet.allowance is not None or not limits or sheet.cp.equipment.number <= sum(limits)
