"""Which drawing stands for a thing: its author's choice, or the one that its figures suggest."""

from rules.equipment import AnyWeapon, Armor, Gear, Item, NaturalArmor, NaturalWeapon, Weapon
from rules.game import Game
from rules.numbers import HALF, Number
from rules.occupation import Occupation
from rules.parts import Entry
from rules.sheet import Sheet
from rules.template import Template

Depicted = Sheet | Occupation | AnyWeapon | NaturalArmor | Gear
Ladder = tuple[tuple[Number, str], ...]  # each drawing, with the least amount that it serves

# By power, which every template has
PEOPLES: Ladder = ((0, "halfling"), (8, "human"), (9, "ogre"))
BEASTS: Ladder = ((0, "mouse"), (4, "cat"), (6, "wolf"), (9, "bear"), (11, "elephant"))
FLIERS: Ladder = ((0, "eagle"), (9, "drake"))
# By the kg that they hold
CONTAINERS: Ladder = ((0, "pouch"), (5, "pack"), (20, "sack"))
# By absorption
BODY_ARMOR: Ladder = ((0, "jerkin"), (3, "mail"), (4, "plate"))


def _rung(ladder: Ladder, amount: Number) -> str:
    return [key for least, key in ladder if amount >= least][-1]


def emblem_of(thing: Depicted) -> str:
    """A character's sheet has its template's silhouette."""
    match thing:
        case Sheet():
            return silhouette_of(thing.template, thing.game)
        case Occupation():
            return thing.emblem or "traveller"
        case Weapon():
            return thing.emblem or (_melee(thing) if thing.kind == "melee" else _missile(thing))
        case Armor():
            return thing.emblem or _armor(thing)
        case Gear():
            return thing.emblem or (_rung(CONTAINERS, thing.holds) if thing.holds else "crate")
        case NaturalWeapon():
            return _limb(thing)
    return "shield"


def silhouette_of(template: Template, game: Game) -> str:
    if template.emblem:
        return template.emblem
    roles = {game.ability[row.ability].role: row.modifier for row in template.abilities}
    running = roles.get("running", 0)
    swims = roles.get("swimming", 0) > max(running, 0)
    if not any(map(_is_hand, template.natural_weapons)):
        if "flying" in roles:
            return _rung(FLIERS, template.power)
        if swims:
            return "shark" if running < 0 else "crocodile"
        return _rung(BEASTS, template.power) if template.build_range else "wagon"
    if not template.build_range:
        return "automaton"
    if "flying" in roles:
        return "sprite"
    return "merfolk" if swims and running < 0 else _rung(PEOPLES, template.power)


def emblem_in(game: Game, entry: Entry) -> str | None:
    """Of any entry of its catalogue. An ability has none."""
    if isinstance(entry, Template):
        return silhouette_of(entry, game)
    return emblem_of(entry) if isinstance(entry, Occupation | Item) else None


def badge_of(sheet: Sheet) -> str:
    """The emblem of a character's first occupation, if it has one."""
    occupations = sheet.character.occupations
    return emblem_of(sheet.game.occupation[occupations[0]]) if occupations else ""


def _is_hand(limb: NaturalWeapon) -> bool:
    """One grasping limb is a trunk or a tail."""
    return limb.dexterity is not None and (limb.quantity > 1 or limb.dexterity == 0)


def _limb(limb: NaturalWeapon) -> str:
    """A person's bare blows are free. Hooves and tails are paid for."""
    if limb.kind != "melee":
        return "dart"
    if limb.damage_kind == "blunt":
        return "fist" if limb.free or _is_hand(limb) else "impact"
    return "claws" if limb.quantity > 1 and limb.damage_kind == "cutting" else "fangs"


def _melee(weapon: Weapon) -> str:
    long = weapon.hands > 1 and weapon.reach > 1
    if weapon.sharpness is None:
        if weapon.grapple > 0:
            return "whip"
        return "staff" if long else "club"
    if weapon.damage_kind == "blunt":
        return "hammer" if weapon.hands > 1 else "mace"
    if long and weapon.parry <= 0:
        return "spear" if weapon.damage_kind == "impaling" else "polearm"
    if weapon.damage_kind == "cutting" and weapon.parry < 0:
        return "axe"
    return "dagger" if weapon.reach < HALF else "sword"


def _missile(weapon: Weapon) -> str:
    if weapon.kind == "bow":
        return "bow"
    if weapon.kind == "gun":
        short, long = ("handgun", "rifle") if (weapon.shots or 0) > 2 else ("pistol", "musket")
        return long if weapon.hands > 1 else short
    if weapon.ammunition or weapon.reload_turns:
        return "sling"
    return "stone" if weapon.damage_kind == "blunt" else "dart"


def _armor(piece: Armor) -> str:
    if piece.hands:
        return "shield"
    return "helmet" if piece.cover <= 1 else _rung(BODY_ARMOR, piece.absorption)
