"""Beginning play, which closes a character's equipment allowance for good."""

from dataclasses import replace

from rules.character import Character
from rules.sheet import Sheet


def begun(character: Character) -> Character:
    return replace(character, in_play=True)


def is_ready(sheet: Sheet) -> bool:
    """Whether its player may begin play, and an award or a fight does so."""
    return not (sheet.character.in_play or sheet.problems)


def has_unused_allowance(sheet: Sheet) -> bool:
    return bool(sheet.allowance) and not sheet.allowance_spent.number


def without_rulings(character: Character) -> Character:
    """As a player may bring it to a table.

    Being in play excuses any amount of equipment, so it takes earned CP to stay there.
    """
    in_play = character.in_play and bool(character.earned)
    return replace(character, npc=False, in_play=in_play, waivers=(), adjustments=())
