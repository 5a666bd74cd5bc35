"""Ready-made natural weapons and armor, fitted to a body and a game. These are ours."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from math import floor

from rules.equipment import BONUS_PRICES, NaturalArmor, NaturalWeapon
from rules.game import Game
from rules.names import free_name, name_key
from rules.numbers import HALF, Number, ratio, show, signed
from rules.resize import USUAL_SIZE, scaled_reach, typical_mass
from rules.ruleset import Ruleset
from rules.tables import weapon_mass_at
from rules.template import Template, hands_price

BodyPart = NaturalWeapon | NaturalArmor

MODEL_MASS = 70  # kg: parts and plans give their lengths for a body of this mass
PARTS: dict[str, BodyPart] = {
    "hands": NaturalWeapon(name="Weapon Hands", reach=1, quantity=2, dexterity=0, free=True),
    "bite": NaturalWeapon(name="Bite", reach=HALF, sharpness=2, damage_kind="impaling"),
    "claws": NaturalWeapon(
        name="Claws", reach=HALF, sharpness=3, damage_kind="cutting", quantity=2
    ),
    "horns": NaturalWeapon(name="Horns", reach=HALF, sharpness=4, power=1, damage_kind="impaling"),
    "sting": NaturalWeapon(name="Sting", reach=1, sharpness=1, power=-1, damage_kind="impaling"),
    "hide": NaturalArmor(name="Hide", cover=6, absorption=1),
    "shell": NaturalArmor(name="Shell", cover=4, absorption=2),
}


def in_brief(part: BodyPart) -> str:
    """What matters of a part, on one line."""
    if not isinstance(part, NaturalWeapon):
        words = [f"cover {show(part.cover)}", f"absorption {show(part.absorption)}"]
        return ", ".join(filter(None, [*words, part.special_label]))
    bonuses = {name: getattr(part, name) for name in BONUS_PRICES}
    words = [
        f"×{part.quantity}" if part.quantity > 1 else "",
        "" if part.kind == "melee" else part.kind,
        "" if part.dexterity is None else f"dexterity {show(part.dexterity)}",
        "stuns" if part.sharpness is None else f"sharpness {show(part.sharpness)}",
        f"reach {show(part.reach)}\xa0m",
        *(f"{name} {signed(bonus)}" for name, bonus in bonuses.items() if bonus),
    ]
    return ", ".join(filter(None, words))


def _bulk(template: Template) -> Number:
    """Its mass over the model's. Without a mass, its power tells, as a weapon's size does."""
    if template.mass and any(template.mass):
        return ratio(typical_mass(template), MODEL_MASS)
    return ratio(weapon_mass_at(template.power), weapon_mass_at(USUAL_SIZE))


def fitted(part: BodyPart, template: Template, rules: Ruleset) -> BodyPart:
    """Armor needs no fitting: it adds to an absorption that already follows the body's size."""
    if not isinstance(part, NaturalWeapon):
        return part
    reach, sharpness = scaled_reach(part.reach, _bulk(template)), part.sharpness
    if sharpness is not None and rules.max_sharpness is not None:
        sharpness = min(sharpness, floor(rules.max_sharpness))
    # The Human's hands are free, but the reach of a giant's is worth paying for.
    return replace(part, reach=reach, sharpness=sharpness, free=part.free and reach <= part.reach)


def price_of_adding(part: BodyPart, template: Template, rules: Ruleset) -> Number:
    """Hands also end the refund for having none."""
    part = fitted(part, template, rules)
    if not isinstance(part, NaturalWeapon):
        return part.plain_price.number
    before, after = (hands_price([*template.natural_weapons, *new]) for new in ([], [part]))
    return part.plain_price.number + after.number - before.number


def _commonest_ability(templates: Iterable[Template], game: Game) -> str | None:
    used = Counter(
        weapon.ability
        for template in templates
        for weapon in template.natural_weapons
        if weapon.kind == "melee" and weapon.ability
    )
    ranked = (game.ability[name] for name, _ in used.most_common())
    return next((each.name for each in ranked if not (each.retired or each.disability)), None)


def natural_ability(template: Template, game: Game) -> str | None:
    """What its own natural weapons strike with, or else most of those in the game."""
    others = (each for each in game.templates if not each.retired)
    return _commonest_ability([template], game) or _commonest_ability(others, game)


def with_part(template: Template, part: BodyPart, game: Game) -> Template:
    """The template with one more part, fitted to it and under a name that is free."""
    part = fitted(part, template, game.rules)
    peers = template.natural_weapons if isinstance(part, NaturalWeapon) else template.natural_armor
    part = replace(part, name=free_name(part.name, {name_key(each.name) for each in peers}))
    if isinstance(part, NaturalWeapon):
        part = replace(part, ability=natural_ability(template, game))
        return replace(template, natural_weapons=(*template.natural_weapons, part))
    return replace(template, natural_armor=(*template.natural_armor, part))
