"""A character's abilities and occupations.

Every one on offer has its row, so that a waiting edit always has a control. The page shows the
rows whose "mark" has words, and the rest when they are searched for.
"""

from collections import defaultdict
from functools import partial
from typing import Any

from characters.display.figures import Figure
from characters.display.traits import trait_line
from characters.live.page import Page
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import CharacterDraft
from rules.abilities import LEVELS, Rating
from rules.emblems import emblem_of
from rules.equipment import Weapon
from rules.folding import alphabetical
from rules.kinds import Flag
from rules.kits import kit_words, kits_owed
from rules.names import some_of
from rules.numbers import count, show, signed
from rules.plans.stages import is_reached
from rules.problems import occupation_lacks
from rules.sheet import Sheet

HELD = Flag("Held")
SHOWN = "yes"
FIRST_OCCUPATIONS = 12  # shown to one who has none
MOST_CALLS = 5  # that are named under one ability


def _called_for(sheet: Sheet) -> dict[str, list[str]]:
    """By ability, what asks for it. Of several that would do, one that is enough hides the rest."""
    calls = defaultdict[str, list[str]](list)
    for job in sheet.character.occupations:
        for needed in sheet.game.occupation[job].requires:
            met = [n for n in needed.any_of if sheet.ratings.term(n).amount >= needed.level]
            for name in needed.any_of:
                either = " here or in another" if len(needed.any_of) > 1 and not met else ""
                wanted = name in met or not met
                calls[name] += [f"{job} needs {show(needed.level)}{either}"] * wanted
    weapons = defaultdict[str, dict[str, None]](dict)
    for held in sheet.holdings:
        if isinstance(held.item, Weapon) and held.item.ability:
            weapons[held.item.ability][held.item.name] = None
    for name, uses in weapons.items():
        calls[name].append(f"For {some_of([*uses], 2)}")
    return calls


def _first_few(calls: list[str]) -> str:
    if len(calls) > MOST_CALLS + 1:
        calls = [*calls[:MOST_CALLS], f"and {len(calls) - MOST_CALLS:,} more"]
    return " · ".join(calls)


def draw_abilities(page: Page, draft: CharacterDraft, before: Page | None) -> None:
    sheet, rows = draft.sheet, dict[str, Any]()
    calls = _called_for(sheet)
    problems = {each.about: each.message for each in sheet.problems if each.place == "ability"}
    # The order must not depend on levels, or a row would leave from under its own stepper.
    ratings = [(pk, sheet.ratings[name]) for pk, name in draft.catalogue.names["abilities"].items()]
    ratings.sort(key=lambda pair: alphabetical(pair[1].ability.name))
    ratings.sort(key=lambda pair: (pair[1].ability.name not in calls, pair[1].ability.disability))
    for goal in sheet.character.plan:
        if goal.ability and not is_reached(sheet, goal):
            calls[goal.ability].append(f"Planned: {count(goal.levels, 'level')}")
    for pk, rating in ratings:
        ability = rating.ability
        path = f"abilities.{pk}"
        name = rating.ability.name
        held = rating.levels or rating.inborn
        if not (held or (rating.available and not ability.retired)):
            continue
        kind = "disability" if ability.disability else "athletic" if ability.athletic else ""
        rows[str(pk)] = name, ability.description, kind
        made_of = rating.levels, rating.available, rating.modifier.terms
        page.draw_or_keep(path, before, made_of, partial(_levels, path, rating))
        page.words(f"{path}.call", _first_few(calls.get(name, [])))
        page.words(f"{path}.problem", problems.get(name, ""))
        page.words(
            f"{path}.mark", SHOWN if held or rating.modifier.number or calls.get(name) else ""
        )
    page.rows("group.abilities", "builder/ability.html", rows)


def _levels(path: str, rating: Rating, page: Page) -> None:
    ability, modifier = rating.ability, rating.modifier
    page.stepper(
        path,
        LEVELS,
        rating.levels,
        ability.name,
        price=ability.price,
        buys=ability.levels_for,
        steps=(rating.level_below, rating.level_above),
    )
    page.show(Figure(f"{path}.total", ability.name, signed(modifier.number), modifier))


def _kits(catalogue: Catalogue) -> dict[str, str]:
    if "kits" not in catalogue.memo:
        jobs = catalogue.game.occupations
        catalogue.memo["kits"] = {each.name: kit_words(each, catalogue.rules) for each in jobs}
    return dict(catalogue.memo["kits"])


def draw_occupations(page: Page, draft: CharacterDraft) -> None:
    sheet, rows = draft.sheet, dict[str, Any]()
    kits, owed = _kits(draft.catalogue), set(kits_owed(sheet.game, sheet.character))
    goals = {goal.occupation for goal in sheet.character.plan}
    for pk, name in draft.catalogue.names["occupations"].items():
        occupation, path = sheet.game.occupation[name], f"occupations.{pk}"
        held = name in sheet.character.occupations
        if occupation.retired and not held:
            continue
        lacks = occupation_lacks(sheet, name)
        needs = "; ".join(each if isinstance(each, str) else each.brief for each in lacks)
        page.control(path, HELD, held, name)
        is_goal = name in goals and not held
        reach = "" if held or needs else "Within reach"
        page.words(f"{path}.reach", "Planned" if is_goal else reach)
        page.words(f"{path}.needs", f"Needs {needs}." if needs else "Its requirements are met.")
        first = not sheet.character.occupations and len(rows) < FIRST_OCCUPATIONS
        page.words(f"{path}.mark", SHOWN if held or first or is_goal else "")
        limit = occupation.allowance
        allowance = "No limit" if limit is None else sheet.rules.show_cp(limit)
        rows[str(pk)] = {
            "emblem": emblem_of(occupation),
            "description": occupation.description,
            "requires": some_of([each.brief for each in occupation.requires]),
            "training": occupation.training,
            "perquisites": occupation.perquisites,
            "kit": kits[name],
            "kit_owed": name in owed,
            "traits": [trait_line(sheet.game.trait[each]) for each in occupation.traits],
            "allowance": "" if sheet.character.in_play else allowance,
        }
    page.rows("group.occupations", "builder/occupation.html", rows)
