"""Which traits a suggestion may bring, on an item or an occupation, and which it buys."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from random import Random

from rules.abilities import BODY_ROLES
from rules.character import Character
from rules.equipment import Item
from rules.numbers import Number
from rules.occupation import Occupation
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, MISSILE, TOUGH, TRADE
from rules.suggest.calling import Calling, named_by
from rules.traits import MOST_HELD, Effect, Trait

CHANCE = Fraction(1, 3)  # of buying one, where one fits
MOST_SHARE = Fraction(1, 3)  # of the spare points
FAVORED = {
    MELEE: ("speed", "agility", "power", "health"),
    MISSILE: ("speed", "agility"),
    TOUGH: ("absorption", "health"),
    TRADE: (),
}


def _is_worse(sheet: Sheet, effect: Effect) -> bool:
    if effect.ability and sheet.game.ability[effect.ability].disability:
        return effect.amount > 0
    return effect.amount < 0


def _hinders(sheet: Sheet, effect: Effect) -> bool:
    """Whether it could slow the character, or cost it a weapon or an occupation."""
    if effect.ability is None:
        return effect.amount < 0 and effect.to in ("speed", "power")
    jobs = (sheet.game.occupation[name] for name in sheet.character.occupations)
    if effect.amount < 0 and effect.ability in named_by(jobs):
        return True
    role = sheet.game.ability[effect.ability].role
    return role in BODY_ROLES and (effect.amount > 0 if role == "lame" else effect.amount < 0)


def _is_harmless(sheet: Sheet, trait: Trait) -> bool:
    hinders = any(_hinders(sheet, effect) for effect in trait.effects)
    return not (hinders or any(trait.objections(sheet.rules)))


def is_safe(sheet: Sheet, entry: Item | Occupation) -> bool:
    """Whether the game allows its values, and its traits can raise no problem."""
    new = (sheet.game.trait[name] for name in entry.traits if name not in sheet.traits)
    return not any(entry.objections(sheet.rules)) and all(_is_harmless(sheet, t) for t in new)


def on_offer(sheet: Sheet, wanted: Callable[[Effect], bool]) -> list[Trait]:
    """Those that it could buy, which add to something that is wanted and have no drawback."""
    if len(sheet.character.traits) >= MOST_HELD:
        return []
    return [
        trait
        for trait in sheet.game.traits
        if trait.on_sale and trait.points >= 0 and trait.name not in sheet.traits
        if any(effect.amount > 0 and wanted(effect) for effect in trait.effects)
        if not any(_is_worse(sheet, effect) for effect in trait.effects)
        if _is_harmless(sheet, trait)
    ]


def with_a_trait(sheet: Sheet, calling: Calling, spare: Number, random: Random) -> Character:
    """Now and then, one for a character who has bought none. Only effects can be judged."""
    character, aim = sheet.character, calling.aim
    if character.traits or random.random() >= CHANCE:
        return character
    skills = calling.skills | {name for name, its in calling.fighting.items() if its == aim}
    fitting = on_offer(sheet, lambda effect: effect.to in FAVORED[aim] or effect.ability in skills)
    affordable = [trait for trait in fitting if trait.points <= spare * MOST_SHARE]
    return replace(character, traits=(random.choice(affordable).name,)) if affordable else character
