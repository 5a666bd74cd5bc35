"""The body: a template with one individual's changes."""

from dataclasses import dataclass, replace

from rules.character import Character
from rules.equipment import POINTS_PER_METRE, NaturalWeapon
from rules.explain import Term, Value, at_least, at_most
from rules.numbers import Number, clamp, ratio, show_exact, signed
from rules.scale import level_for, triangle
from rules.template import ATTRIBUTES, SPEED, Template, limb_terms
from rules.traits import Effects

BUILDS = ("power", "absorption", "agility")


@dataclass(frozen=True)
class Body:
    speed: Value
    agility: Value
    absorption: Value
    power: Value
    reach: Value
    reach_change: Number
    natural_weapons: tuple[NaturalWeapon, ...]
    hands: int
    lost_any: bool
    lost_price: Number
    price: Value


def build_price(template: Template, name: str, step: Number) -> Number:
    attribute, level = ATTRIBUTES[name], getattr(template, name)
    built = clamp(level + step, attribute.least, attribute.most)
    return attribute.price(built) - attribute.price(level)


def build_for(template: Template, name: str, points: Number) -> Number:
    """The step of build that these points buy."""
    level: Number = getattr(template, name)
    return ATTRIBUTES[name].level_for(ATTRIBUTES[name].price(level) + points) - level


def speed_bonus_price(bonus: Number) -> Number:
    return SPEED.multiplier * triangle(bonus)


def speed_bonus_for(points: Number) -> Number:
    return level_for(ratio(points, SPEED.multiplier))


def reach_price(change: Number) -> Number:
    return POINTS_PER_METRE * change


def _built(template: Template, character: Character, name: str, effects: Effects) -> Value:
    attribute = ATTRIBUTES[name]
    terms = [Term(template.name, getattr(template, name))]
    if step := getattr(character.build, name):
        terms += [Term("Build", step), at_least(attribute.least), at_most(attribute.most)]
    return Value("body", terms + effects.on(name))


def make_body(template: Template, character: Character, effects: Effects) -> Body:
    left = tuple(
        replace(weapon, quantity=weapon.quantity - lost) if lost else weapon
        for weapon in template.natural_weapons
        if (lost := character.lost.get(weapon.name, 0)) < weapon.quantity
    )
    lost_any = any(character.lost.get(weapon.name) for weapon in template.natural_weapons)
    longest = max((w for w in left if w.kind == "melee"), key=lambda w: w.reach, default=None)
    reach = [Term(longest.name, longest.reach) if longest else Term("No natural weapon", 0)]
    reach_change = max(character.reach_change, -reach[0].amount)
    speed = [Term(template.name, template.speed)]

    prices = [
        Term(f"{name.title()} {signed(step)}", build_price(template, name, step))
        for name in BUILDS
        if (step := getattr(character.build, name))
    ]
    lost_price: Number = 0
    if lost_any:
        lost_price = sum(term.amount for term in limb_terms(left))
        lost_price -= sum(term.amount for term in limb_terms(template.natural_weapons))
        prices.append(Term("Lost limbs", lost_price))
    if bonus := character.speed_bonus:
        speed.append(Term("Speed bonus", bonus))
        prices.append(Term(f"Speed {signed(bonus)}", speed_bonus_price(bonus)))
    if reach_change:
        reach.append(Term("Reach change", reach_change))
        label = f"Reach change {show_exact(reach_change, 'm')}"
        prices.append(Term(label, reach_price(reach_change)))

    return Body(
        speed=Value("body", speed + effects.on("speed")),
        agility=_built(template, character, "agility", effects),
        absorption=_built(template, character, "absorption", effects),
        power=_built(template, character, "power", effects),
        reach=Value("body", reach, "m"),
        reach_change=reach_change,
        natural_weapons=left,
        hands=sum(weapon.quantity for weapon in left if weapon.dexterity is not None),
        lost_any=lost_any,
        lost_price=lost_price,
        price=Value("body", prices, "points"),
    )
