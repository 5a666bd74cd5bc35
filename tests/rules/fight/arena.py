"""Sheets from the worked examples, under any rules."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from rules.character import Adjustment, InventoryEntry
from rules.equipment import Gear
from rules.fight.encounter.solo import Solo
from rules.fight.state import Combatant, Play
from rules.gamefile.reader import read_game
from rules.ruleset import Ruleset
from rules.sheet import make_sheet

EXAMPLES = Path(__file__).parents[2] / "examples"
GAME_FILE = EXAMPLES / "game.json"
BASIC, BLOWS, REAL_TIME = "basic", "blow-by-blow", "hack-and-slash"


@cache
def _example():
    return read_game(GAME_FILE.read_bytes())[0]


def game(preset=BASIC, **options):
    return replace(_example(), rules=Ruleset.of(preset, **options))


def game_text(preset):
    return json.dumps(json.loads(GAME_FILE.read_text("utf-8")) | {"rules": {"preset": preset}})


def sheet(name, rules=BASIC, **changes):
    """The example character whose name holds `name`, in a game or under a preset."""
    played = game(rules) if isinstance(rules, str) else rules
    character = next(each for each in played.characters if name in each.name)
    return make_sheet(played, replace(character, **changes))


def two_blades(preset):
    """The robber, made strong enough for the sword to be easy."""
    return sheet("Robber", preset, abilities={**sheet("Robber").character.abilities, "Strength": 1})


def adjusted(to, amount):
    return Adjustment(to=to, amount=amount, note="For a test")


def holding(**slots):
    return tuple(InventoryEntry(item=item, state=state) for state, item in slots.items())


def playing(name, rules=BASIC, **play):
    return Combatant(sheet(name, rules), Play(**play))


def then(who, step, *args):
    return Combatant(who.built, step(who, *args))


def alone(who, dice=(3, 3)):
    return Solo(who, lambda: dice)


def spend(who, key):
    """Its state after that action, taken alone."""
    solo = alone(who)
    solo.do(key)
    return solo.one.who.play


def packed(name, rules=BASIC, inside=()):
    """With these in a backpack, which weighs nothing itself."""
    played = game(rules)
    played = replace(played, gear=(*played.gear, Gear(name="Backpack", holds=50)))
    rows = [
        replace(row, inside="pack") if row.item in inside else row
        for row in sheet(name, played).character.inventory
    ]
    return sheet(name, played, inventory=(InventoryEntry(item="Backpack", id="pack"), *rows))


def named(sheet, weapon):
    return next(attack for attack in sheet.attacks if attack.name == weapon)
