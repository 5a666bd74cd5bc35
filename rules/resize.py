"""A weapon for another size, or a template at another mass. This is advice, and ours."""

from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Any, TypeVar

from rules.advice import round_mass, suggested_attributes
from rules.equipment import AnyWeapon, Armor, Gear, Weapon
from rules.numbers import FIGURES, Number, clamp, exact, places_for, ratio, round_off, to_places
from rules.parts import Part, kinds_of
from rules.spelling import Refused
from rules.tables import weapon_mass_at
from rules.template import ATTRIBUTES, Template

P = TypeVar("P", bound=Part)
W = TypeVar("W", bound=AnyWeapon)

USUAL_SIZE = 8  # where a weapon without a size starts from
REACH_STEP = Fraction(1, 4)


def _cube_root(cube: Number, step: Number) -> Number:
    """To the nearest `step`, with a half rounded up. Comparing cubes keeps it exact."""
    target, halves = floor(ratio(8 * cube, step**3)), 0
    for bit in reversed(range(target.bit_length() // 3 + 1)):
        if (halves + 2**bit) ** 3 <= target:
            halves += 2**bit
    return exact((halves + 1) // 2 * step)


def scaled_reach(reach: Number, ratio: Number) -> Number:
    """Times the cube root of a ratio of masses, to the nearest quarter metre."""
    return _cube_root(reach**3 * ratio, REACH_STEP)


def scaled_height(height: Number, ratio: Number) -> Number:
    """Times the cube root of a ratio of masses, to three significant figures."""
    cube = height**3 * ratio
    first = Fraction(1)
    while cube and first**3 > cube:
        first /= 10
    while (10 * first) ** 3 <= cube:
        first *= 10
    return _cube_root(cube, first / 10 ** (FIGURES - 1))


def _changed(part: P, **values: Any) -> P:
    """The part with these values, if its fields can hold them."""
    for name, value in values.items():
        kind = kinds_of(type(part))[name]
        try:
            values[name] = kind.read(value)
        except Refused as refusal:
            raise Refused(f"Its {kind.label.lower()} would be out of range. {refusal}") from None
    return replace(part, **values)


def _reaching(weapon: W, by: Number) -> W:
    """A missile's reach is its range, which stays."""
    if weapon.kind != "melee":
        return weapon
    return _changed(weapon, reach=scaled_reach(weapon.reach, by))


def resized_weapon(weapon: Weapon, size: Number) -> Weapon:
    """Raises `Refused` if a result is more than its field can hold.

    Its traits, set price and cost are its author's word and follow no formula, so they stay.
    """
    old = USUAL_SIZE if weapon.size is None else weapon.size
    by = ratio(weapon_mass_at(size), weapon_mass_at(old))
    mass = weapon.mass * by
    # Rounding must not change the strength that it takes, which goes by whole steps of mass.
    step = weapon_mass_at(size)
    steps = mass // step * step, (mass // step + 1) * step
    if mass not in steps:
        mass = round_off(mass, places_for(mass), steps)
    return _reaching(_changed(weapon, size=size, mass=mass), by)


def resized_item(item: Armor | Gear, size: Number) -> Armor | Gear:
    """From a human's size, by the same ratio as a weapon. Raises `Refused` if it cannot be."""
    if item.mass is None:
        raise Refused("It has no mass of its own, so it fits any wearer as it is.")
    by = ratio(weapon_mass_at(size), weapon_mass_at(USUAL_SIZE))
    masses = {"mass": item.mass, "holds": item.holds if isinstance(item, Gear) else None}
    scaled = {name: mass * by for name, mass in masses.items() if mass}
    if not scaled:
        raise Refused("It has no mass to scale.")
    return _changed(item, **{name: to_places(m, places_for(m)) for name, m in scaled.items()})


def typical_mass(template: Template) -> Number:
    """The middle of its range. Raises `Refused` if that leaves nothing to scale."""
    if template.mass is None:
        raise Refused("It has no mass range to start from.")
    if not any(template.mass):
        raise Refused("Its mass is 0, which stays 0 at any scale.")
    return ratio(sum(template.mass), 2)


def _guided(template: Template, mass: Number) -> dict[str, Number]:
    old, new = suggested_attributes(typical_mass(template)), suggested_attributes(mass)
    return {name: getattr(template, name) + new[name] - old[name] for name in new}


def _scaled_span(span: tuple[Number, Number], by: Number) -> tuple[Number, Number]:
    """In round figures, about the same middle."""
    if by == 1:
        return span
    least, most = (end * by for end in span)
    middle = round_mass(ratio(least + most, 2))
    places = max(places_for(most), places_for(least, figures=2) if least else 0)
    least = min(middle, to_places(least, places))
    return least, 2 * middle - least


def resized_template(template: Template, mass: Number) -> Template:
    """The template with `mass` in the middle of its range. Raises `Refused` if it cannot be."""
    old = typical_mass(template)
    if mass <= 0:
        raise Refused("The new mass must be above 0.")
    by = ratio(mass, old)
    levels = {
        name: clamp(level, ATTRIBUTES[name].least, ATTRIBUTES[name].most)
        for name, level in _guided(template, mass).items()
    }
    resized = _changed(
        template,
        mass=template.mass and _scaled_span(template.mass, by),
        height=template.height and [scaled_height(end, by) for end in template.height],
        **levels,
    )
    return replace(
        resized, natural_weapons=tuple(_reaching(w, by) for w in resized.natural_weapons)
    )


def multiplied_template(template: Template, factor: Number) -> Template:
    """The template at so many times its own mass."""
    return resized_template(template, typical_mass(template) * factor)


def held_back(template: Template, resized: Template) -> list[str]:
    """The attributes that reached the end of their range before moving as far as the guide."""
    guided = _guided(template, typical_mass(resized))
    return [name for name, level in guided.items() if getattr(resized, name) != level]
