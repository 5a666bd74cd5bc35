"""A game's catalogue as a book lists it: abilities, traits, occupations and equipment."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from characters.display.direction import directed, right_to_left
from characters.display.items import price_figure
from characters.display.tables import Data, row, table
from characters.display.traits import TraitLine, gives, trait_line
from rules.abilities import Ability
from rules.emblems import emblem_of, silhouette_of
from rules.equipment import (
    BONUS_PRICES,
    USUAL_WEARER,
    WEAPON_KINDS,
    Armor,
    Gear,
    Item,
    Weapon,
)
from rules.folding import alphabetical
from rules.game import Game
from rules.kits import kit_words
from rules.names import listed
from rules.numbers import Number, show, show_in, show_mass, signed
from rules.occupation import Occupation
from rules.parts import Entry
from rules.ruleset import Ruleset
from rules.template import Template
from rules.traits import Trait

E = TypeVar("E", bound=Entry)

ABILITY_HEADS = ("Abilities", "Kind", "Used for")
WEAPON_HEADS = (
    "Weapons",
    "Reach",
    "Sharp",
    "Pow.",
    "Att.",
    "Parry",
    "Grap.",
    "Size",
    "Str.",
    "Mass",
)
ARMOR_HEADS = ("Armor", "Cover", "Absorption", "Special", "Hands", "Mass")
GEAR_HEADS = ("Gear", "Holds", "Mass")
DASH = "–"
MOST_ON_THE_COVER = 7


def offered(entries: Iterable[E]) -> list[E]:
    return sorted(
        (each for each in entries if not each.retired), key=lambda e: alphabetical(e.name)
    )


def parade(game: Game) -> list[str]:
    """Some of the game's silhouettes, from its weakest species to its mightiest, or its items'."""
    templates = sorted(offered(game.templates), key=lambda each: each.power)
    keys = list(dict.fromkeys(silhouette_of(each, game) for each in templates))
    keys = keys or list(dict.fromkeys(map(emblem_of, offered(game.item.values()))))
    if len(keys) <= MOST_ON_THE_COVER:
        return keys
    steps = MOST_ON_THE_COVER - 1
    return [keys[n * (len(keys) - 1) // steps] for n in range(MOST_ON_THE_COVER)]


def trait_lines(giver: Template | Occupation | Item, game: Game) -> list[TraitLine]:
    return [trait_line(game.trait[name]) for name in sorted(giver.traits, key=alphabetical)]


def _filled_table(heads: Sequence[str], rows: Iterable[Data]) -> Data:
    """Without the columns that no row has anything in. The last one always stays."""
    rows, last = list(rows), len(heads) - 2
    kept = [n for n in range(last) if any(each["cells"][n] != DASH for each in rows)] + [last]
    body = (each | {"cells": [each["cells"][n] for n in kept]} for each in rows)
    return table([heads[0], *(heads[n + 1] for n in kept)], body)


def trait_entry(trait: Trait, rules: Ruleset) -> tuple[str, str, str]:
    price = rules.show_cp(trait.points) if trait.points or not trait.restricted else ""
    notes = (price, trait_line(trait).figures, "cannot be bought" if trait.restricted else "")
    return trait.name, " · ".join(filter(None, notes)), trait.description


def ability_tables(game: Game) -> list[Data]:
    abilities = offered(game.abilities)
    return [
        _filled_table((title, *ABILITY_HEADS[1:]), (_ability(each, game.rules) for each in group))
        for title, disability in (("Abilities", False), ("Disabilities", True))
        if (group := [each for each in abilities if each.disability == disability])
    ]


def _ability(ability: Ability, rules: Ruleset) -> Data:
    levels = listed(map(show, ability.allowed_levels or ()), "or")
    notes = {
        f"only at level {levels}": ability.allowed_levels,
        "only for templates that list it": ability.restricted,
        f"templates pay {rules.show_cp(ability.surcharge)} more": ability.surcharge,
        "played, not bought": not ability.priced,
    }
    cells = ("athletic" if ability.athletic else DASH, ability.role or DASH)
    note = ", ".join(text for text, holds in notes.items() if holds)
    return row(ability.name, cells, note, ability.description)


def _named(line: TraitLine) -> str:
    return f"{directed(line.name)} ({line.figures})" if line.figures else directed(line.name)


def occupation_entry(occupation: Occupation, game: Game) -> Data:
    allowance, rules = occupation.allowance, game.rules
    lines = {
        "Requires": "; ".join(map(str, occupation.requires)) or "no abilities",
        "Templates": listed(occupation.templates, "or"),
        "Also needs": occupation.training,
        "New characters": "" if occupation.starting else "cannot start in it",
        "Equipment allowance": "" if allowance is None else rules.show_cp(allowance),
        "Kit": kit_words(occupation, rules),
        "Traits": ", ".join(map(_named, trait_lines(occupation, game))),
        "Perquisites": occupation.perquisites,
    }
    return {
        "name": occupation.name,
        "emblem": emblem_of(occupation),
        "description": occupation.description,
        "lines": [(label, text) for label, text in lines.items() if text],
    }


def equipment(game: Game) -> Data:
    sold = any(each.cost is not None for each in game.item.values() if not each.retired)
    key = f"Costs are in {game.rules.currency}." if sold else ""
    return {"tables": equipment_tables(game), "key": key}


def equipment_tables(game: Game) -> list[Data]:
    lists: tuple[tuple[Sequence[str], Sequence[Item], Callable[[Any], Data]], ...] = (
        (WEAPON_HEADS, offered(game.weapons), _weapon),
        (ARMOR_HEADS, offered(game.armor), partial(_armor, rules=game.rules)),
        (GEAR_HEADS, offered(game.gear), _gear),
    )
    tables = []
    for heads, items, draw in lists:
        if rows := [_priced(draw(each), each, game) for each in items]:
            tables.append(_filled_table((*heads, "Cost", "Price"), rows))
    return tables


def _priced(drawn: Data, item: Item, game: Game) -> Data:
    """An item's row, with what every kind of item has."""
    price = price_figure("price", game.price_of(item), game.rules).text
    lines = (drawn["description"], f"Gives {gives(item)}." if item.traits else "")
    return drawn | {
        "cells": [*drawn["cells"], _or_dash(item.cost), price],
        "description": "\n".join(filter(None, lines)),
        "emblem": emblem_of(item),
    }


def _gear(gear: Gear) -> Data:
    holds = DASH if gear.holds is None else show_mass(gear.holds)
    return row(gear.name, (holds, show_mass(gear.mass)), description=gear.description)


def _or_dash(number: Number | None) -> str:
    return DASH if number is None else show(number)


def _weapon(weapon: Weapon) -> Data:
    farthest = weapon.max_range.number
    notes = (
        weapon.ability,
        weapon.damage_kind,
        f"{weapon.hands} hands" if weapon.hands != 1 else "",
        f"up to {show_in(farthest, 'm')}" if farthest else "",
        f"{weapon.reload_turns}-turn reload" if weapon.reload_turns else "",
        f"clip of {weapon.shots}" if weapon.shots else "",
        f"shoots {weapon.ammunition}" if weapon.ammunition else "",
    )
    # Without a size, what it takes to wield depends on the wielder.
    strength = weapon.strength if weapon.size is None else weapon.strength_requirement(0).number
    cells = (
        show_in(weapon.reach, "m"),
        _or_dash(weapon.sharpness),
        *(signed(getattr(weapon, bonus)) for bonus in BONUS_PRICES),
        "any" if weapon.size is None else show(weapon.size),
        _or_dash(strength),
        show_mass(weapon.mass),
    )
    about = f"{WEAPON_KINDS[weapon.kind]}, {', '.join(filter(None, notes))}."
    gap = "\n" if right_to_left(weapon.description) else " "
    description = about + gap + weapon.description
    return row(weapon.name, cells, description=description)


def _armor(piece: Armor, rules: Ruleset) -> Data:
    special = piece.special_label if rules.special_armor else ""
    cells = (
        show(piece.cover),
        show(piece.absorption),
        special or DASH,
        str(piece.hands or DASH),
        show_mass(piece.mass_for(None).number),
    )
    fitted = f"fitted to {show_mass(USUAL_WEARER)}" if piece.mass is None else ""
    return row(piece.name, cells, fitted, piece.description)
