"""Small changes to the worked example's game, so that each test states only what matters."""

from dataclasses import replace
from pathlib import Path

from rules.abilities import TemplateAbility
from rules.character import Character, InventoryEntry
from rules.equipment import ITEM_TYPES, Gear, Weapon
from rules.gamefile.reader import read_game
from rules.ruleset import Ruleset
from rules.sheet import make_sheet
from rules.traits import Trait

EXAMPLES = Path(__file__).parent.parent / "examples"
GAME, _ = read_game((EXAMPLES / "game.json").read_bytes())
HUMAN = GAME.template["Human"]
BASIC, BLOWS, REAL_TIME = "basic", "blow-by-blow", "hack-and-slash"


def human(inborn=None, **changes):
    """The Human, changed. `inborn` maps each ability to a modifier, or a modifier and a limit."""
    if inborn is not None:
        pairs = {name: n if isinstance(n, tuple) else (n, None) for name, n in inborn.items()}
        changes["abilities"] = tuple(
            TemplateAbility(ability=name, modifier=modifier, limit=limit)
            for name, (modifier, limit) in pairs.items()
        )
    return replace(HUMAN, **changes)


def weapon(name="Blade", **fields):
    return Weapon(name=name, **fields)


def pack(kilograms):
    """An inventory of one thing of this mass."""
    return [(Gear(name="Pack", mass=kilograms), "carried")]


def sheet_of(template=HUMAN, *, items=(), entries=(), preset=BASIC, rules=None, **choices):
    """`items` holds (item or name, state[, quantity]); `entries` join the game's lists.

    A state may be "in" and the name of a container.
    """
    inventory, things = [], dict(GAME.item)
    for item, state, *quantity in items:
        thing = things[item] if isinstance(item, str) else item
        things[thing.name] = thing
        place = {"inside": state[3:]} if state.startswith("in ") else {"state": state}
        own_id = thing.name if getattr(thing, "holds", None) else None
        inventory.append(
            InventoryEntry(item=thing.name, quantity=(*quantity, 1)[0], id=own_id, **place)
        )

    def with_entries(known):
        kind = type(known[0])
        return tuple({e.name: e for e in (*known, *entries) if type(e) is kind}.values())

    game = replace(
        GAME,
        rules=Ruleset.of(preset, **rules or {}),
        templates=(template,),
        abilities=with_entries(GAME.abilities),
        occupations=with_entries(GAME.occupations),
        traits=tuple(each for each in entries if isinstance(each, Trait)),
        characters=(),
        **{
            key: tuple(thing for thing in things.values() if type(thing) is kind)
            for key, kind in ITEM_TYPES.items()
        },
    )
    character = Character(name="Ada", template=template.name, inventory=tuple(inventory), **choices)
    return make_sheet(game, character)


def attack_with(item, template=HUMAN, **more):
    return sheet_of(template, items=[(item, "primary")], **more).attacks[-1]


def numbers(values):
    return tuple(value.number for value in values)


def codes(sheet):
    return {problem.code for problem in sheet.problems}
