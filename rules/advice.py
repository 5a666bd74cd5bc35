"""Advice that is not a rule: for those who design templates and choose equipment."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor
from typing import NamedTuple

from rules import load
from rules.abilities import template_ability_price
from rules.attacks import Usability, usability
from rules.equipment import Item, Weapon
from rules.explain import Absent, Explained, Term, Value, times
from rules.movement import movement
from rules.numbers import Number, exact, places_for, ratio, round_off, show, show_mass, to_places
from rules.sheet import Sheet
from rules.tables import SIZE_GUIDE, size_row

MOST_REFUND = 10
SIZE_LEEWAY = 2


def suggested_attributes(mass: Number) -> dict[str, int]:
    """The size guide's figures. A band of several powers is split in equal ratios of mass."""
    row = size_row(mass)
    power = row.powers[0]
    if (steps := len(row.powers)) > 1:
        top = SIZE_GUIDE[SIZE_GUIDE.index(row) + 1].mass
        power += sum(mass**steps >= row.mass ** (steps - n) * top**n for n in range(1, steps))
    return {"power": power, "absorption": row.absorption, "agility": row.agility}


def _travels(sheet: Sheet, encumbrance: Number) -> bool:
    speed = load.effective_speed(sheet.body.speed.number, encumbrance).number
    return movement(sheet.ratings, 0, speed, [], sheet.rules).travels


def round_mass(mass: Number) -> Number:
    """To three figures, or as many as keep it in its band of the size guide."""
    return round_off(mass, places_for(mass), [row.mass for row in SIZE_GUIDE])


def usual_span(mass: Number) -> tuple[Number, Number]:
    """A range to start from, about a quarter either side: 190 to 310 kg for 250."""
    middle = round_mass(mass)
    spread = ratio(middle, 4)
    spread = to_places(spread, places_for(spread, figures=1))
    return exact(middle - spread), exact(middle + spread)


def most_carried(sheet: Sheet) -> Explained:
    """The greatest load under which the character still walks, swims or flies."""
    rules, speed = sheet.rules, floor(sheet.body.speed.number)
    capacity = Term("Carrying capacity", sheet.carrying_capacity.number)
    if not _travels(sheet, 0):
        return Value("load", [], "kg", "It cannot move even with no load.")
    if rules.encumbrance == "thresholds":
        limit = rules.stop_above if rules.walk_factor else rules.walk_above
        return Value("load", [capacity, times("Stops above", limit)], "kg")
    # Encumbrance below the speed leaves a pace, and speed falls no lower than −1.
    stopped = next(
        (step for step in range(max(0, speed), speed + 3) if not _travels(sheet, step)), None
    )
    if rules.encumbrance == "ignored" or stopped is None:
        return Absent("load", "No load stops it.")
    return Value("load", [capacity, times("The encumbrance that stops it", stopped)], "kg")


def immobility(sheet: Sheet) -> str | None:
    """Why a character cannot move, with the house rules that would help."""
    if sheet.movement.travels:
        return None
    rules, laden = sheet.rules, _travels(sheet, 0)
    burden = load.burden(sheet.load.number, sheet.carrying_capacity.number, rules)
    crawling = replace(rules, crawl=True)
    words = ["Cannot move under this load: store something." if laden else "Cannot move."]
    for name, held in sheet.traits.items():
        if any(effect.to == "speed" and effect.amount < 0 for effect in held.trait.effects):
            words.append(f"{name} lowers its speed.")
    if sheet.stride.number < 0:
        words.append("The stride is below 0.")
    if movement(sheet.ratings, 0, sheet.effective_speed.number, burden, crawling).travels:
        words.append("The house rule “Crawling” allows 1 m a turn at effective speed 0.")
    if laden and not rules.strength_carry:
        words.append("The house rule “Strength carries” lets the strong carry more.")
    return " ".join(words)


def oddities(member: Sheet) -> Iterator[str]:
    """Warnings about a template, given the sheet of an untrained member."""
    template = member.template
    if stuck := immobility(member):
        yield stuck
    if member.health.number == 1 and any(each.athletic for each in member.game.abilities):
        yield "Health is 1, so one good hit ends a fight. An athletic ability would raise it."
    if template.mass:
        rows = [size_row(end) for end in template.mass]
        for name, guide in (
            ("power", [power for row in rows for power in row.powers]),
            ("absorption", [row.absorption for row in rows]),
            ("agility", [row.agility for row in rows]),
        ):
            level = getattr(template, name)
            least = min(guide)
            most = max(guide)
            if not least - SIZE_LEEWAY <= level <= most + SIZE_LEEWAY:
                usual = f"{least} to {most}" if least < most else str(least)
                yield (
                    f"{name.title()} {show(level)} is far from the size guide, which gives "
                    f"{usual} for a mass of up to {show_mass(template.mass[1])}."
                )
    abilities = member.game.ability
    prices = [template_ability_price(abilities[r.ability], r.modifier) for r in template.abilities]
    prices += [held.trait.points for held in member.traits.values()]
    if (refund := -sum(price for price in prices if price < 0)) > MOST_REFUND:
        show_cp = member.rules.show_cp
        weak = "Weak abilities and traits" if member.traits else "Weak abilities"
        yield (
            f"{weak} refund {show_cp(refund)}. Over {show_cp(MOST_REFUND)} makes a bargain "
            "of weaknesses that may never matter."
        )
    yield from template.objections(member.rules)
    for name, held in member.traits.items():
        yield from (f"In {name}, {each}" for each in held.trait.objections(member.rules))


class Fit(NamedTuple):
    """What taking one more of an item would do for a character."""

    usability: Usability | None
    mass: Number
    encumbrance: Number
    slowed: bool


def fit(sheet: Sheet, item: Item) -> Fit:
    rules, capacity = sheet.rules, sheet.carrying_capacity.number
    mass = load.item_mass(item, sheet.template).number
    before, after = sheet.load.number, sheet.load.number + mass
    return Fit(
        usability(item, sheet.template.power, sheet.wielder.strength, rules)
        if isinstance(item, Weapon)
        else None,
        mass,
        load.encumbrance(after, capacity, rules).number,
        load.burden(after, capacity, rules) != load.burden(before, capacity, rules),
    )
