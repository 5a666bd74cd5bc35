"""Remedies that change the species, the occupations or the body."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import trunc

from rules.body import BUILDS
from rules.character import Build
from rules.numbers import Number, clamp, show, show_in, signed
from rules.problems import Problem
from rules.remedies.equipment import give_up
from rules.remedies.remedy import Remedy, naming, priced
from rules.sheet import Sheet, make_sheet
from rules.suggest.occupations import obstacle
from rules.suggest.requirements import MOST_WORK, levels_needed, needs_of, price_of, quick_plan
from rules.template import Template

MOST_TRIED = 12  # species, since each takes a sheet
WORK_OF_A_WAY = 5  # Pricing a way takes this many times as long as looking at it in a search.


def _share_of_work(sheet: Sheet) -> int:
    """All of a character's remedies have one budget between them."""
    return MOST_WORK // max(1, len(sheet.problems))


def change_species(sheet: Sheet, problem: Problem, species: Sequence[Template]) -> Iterator[Remedy]:
    """The nearest in size that is rid of the problem, and within the budget if one is."""
    own = sheet.template
    others = (each for each in species if each.playable and not each.retired)
    found = []
    for other in sorted(others, key=lambda each: (each.power - own.power) ** 2)[:MOST_TRIED]:
        after = make_sheet(sheet.game, replace(sheet.character, template=other.name))
        left = {(each.code, each.place) for each in after.problems}
        if left.isdisjoint([(problem.code, problem.place), ("invalid_value", "template")]):
            found.append(after)
            if after.cp.remaining.number >= 0:
                del found[:-1]
                break
    for after in found[:1]:
        price = after.cp.total.number - sheet.cp.total.number
        yield Remedy(priced(sheet, f"Become {after.template.name}", price), after.character)


def studying(sheet: Sheet, occupations: Sequence[str]) -> tuple[Remedy, Number]:
    """With the levels that these need, which make the label. They must be within reach."""
    levels = levels_needed(sheet, occupations, _share_of_work(sheet)) or {}
    price = sum(sheet.ratings[name].price_of_reaching(to) for name, to in levels.items())
    words = naming([f"{name} {show(to)}" for name, to in levels.items()])
    abilities = {**sheet.character.abilities, **levels}
    return Remedy(words, replace(sheet.character, abilities=abilities)), price


def _resign(sheet: Sheet, names: Sequence[str]) -> Remedy:
    kept = tuple(each for each in sheet.character.occupations if each not in names)
    return Remedy(f"Give up {naming(names)}", replace(sheet.character, occupations=kept))


def qualify(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    if not obstacle(sheet, sheet.game.occupation[problem.about]):
        (levels, trained), price = studying(sheet, [problem.about])
        yield Remedy(priced(sheet, f"Buy {levels}", price), trained)
    yield _resign(sheet, [problem.about])


def recount(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Takes the occupations that are nearest to hand, or gives up the farthest."""
    held, number = sheet.character.occupations, int(problem.excess or 0)
    work_left = _share_of_work(sheet)

    @cache
    def distance(name: str) -> tuple[bool, Number]:
        """Once the work is spent, the rest count as out of reach."""
        nonlocal work_left
        occupation = sheet.game.occupation[name]
        if work_left < 0 or obstacle(sheet, occupation):
            return True, 0
        work_left -= WORK_OF_A_WAY * sum(len(each.any_of) for each in occupation.requires)
        return False, price_of(quick_plan(needs_of(sheet, name), {}))

    if len(held) >= sheet.rules.min_occupations:
        yield _resign(sheet, sorted(held, key=distance)[-number:])
        return
    others = (each.name for each in sheet.game.occupations if not each.retired)
    nearest = sorted((name for name in others if name not in held), key=distance)[:number]
    if len(nearest) == number and not distance(nearest[-1])[0]:
        (levels, trained), price = studying(sheet, nearest)
        words = f"Take {naming(nearest)}" + (f", with {levels}" if levels else "")
        yield Remedy(priced(sheet, words, price), replace(trained, occupations=(*held, *nearest)))


def rein_in(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Brings a measure of the body back to the nearest that is allowed."""
    character = sheet.character
    name = problem.about
    excess = problem.excess or 0
    if problem.code == "build_range":
        step = getattr(character.build, name)
        step += -excess if step > 0 else excess
        words = f"Set the {name} build to {signed(step)}"
        wanted = replace(character, build=replace(character.build, **{name: step}))
    elif problem.code == "body_range":
        measure = clamp(getattr(character, name), *getattr(sheet.template, name))
        words = f"Set the {name} to {show_in(measure, 'kg' if name == 'mass' else 'm')}"
        wanted = replace(character, mass=measure)
        wanted = wanted if name == "mass" else replace(character, height=measure)
    elif problem.code == "speed_bonus":
        words = f"Set the speed bonus to {show(sheet.rules.max_speed_bonus)}"
        wanted = replace(character, speed_bonus=sheet.rules.max_speed_bonus)
    else:
        words, wanted = "Take back the change of reach", replace(character, reach_change=0)
    price = make_sheet(sheet.game, wanted).cp.total.number - sheet.cp.total.number
    yield Remedy(priced(sheet, words, price), wanted)


def make_valid(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Of what the game has since ruled out, a ruling is left for the game master to mend."""
    if problem.place == "occupations":
        yield _resign(sheet, [problem.about])
        return
    if problem.place == "equipment":
        rows = enumerate(sheet.character.inventory)
        yield give_up(sheet, {place: 0 for place, row in rows if row.item == problem.about})
        return
    character = sheet.character
    limbs = {weapon.name: weapon.quantity for weapon in sheet.template.natural_weapons}
    lost = {name: min(n, limbs[name]) for name, n in character.lost.items() if name in limbs}
    phrases = ["forget the limbs that it never had"] if lost != character.lost else []
    wanted = replace(character, lost=lost) if phrases else character
    if any(character.objections(sheet.rules)):
        phrases.append("round to whole numbers")
        wanted = replace(
            wanted,
            abilities={name: trunc(n) for name, n in character.abilities.items() if trunc(n)},
            build=Build(**{name: trunc(getattr(character.build, name)) for name in BUILDS}),
            speed_bonus=trunc(character.speed_bonus),
            lasting=trunc(character.lasting),
            stun=trunc(character.stun),
        )
    if not any(wanted.objections(sheet.rules)):
        price = make_sheet(sheet.game, wanted).cp.total.number - sheet.cp.total.number
        yield Remedy(priced(sheet, ", and ".join(phrases).capitalize(), price), wanted)
