"""Cuts a game down to what one thing needs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.campaign import Stash
from rules.character import Character
from rules.game import Game
from rules.references import SHELVES, references_in
from rules.template import Template


def cut_down(game: Game, named: Iterable[tuple[str, str]]) -> Game:
    """With only these entries, by shelf and name, and all that they or its characters need."""
    wanted = set(named).union(*map(references_in, game.characters))
    lists: dict[str, Any] = {}
    for name, shelf in reversed(SHELVES.items()):
        lists[name] = tuple(each for each in getattr(game, name) if (shelf, each.name) in wanted)
        wanted.update(*map(references_in, lists[name]))
    return replace(game, **lists)


def needed_by(game: Game, root: Character | Template | Stash) -> Game:
    """One character, template or stash, and all that it refers to."""
    characters = (root,) if isinstance(root, Character) else ()
    lists: Any = {name: getattr(game, name) for name in SHELVES}
    alone = Game(name=root.name, rules=game.rules, characters=characters, **lists)
    named = {("templates", root.name)} if isinstance(root, Template) else references_in(root)
    return cut_down(alone, named)


def file_for(game: Game, root: Character | Template) -> Game:
    """What a download of one character or template holds.

    A character takes every ability along: an untouched one is on its sheet, at 0. It takes every
    trait too, since a sheet has a place for them only in a game that has some.
    """
    needed = needed_by(game, root)
    if needed.characters:
        return replace(needed, abilities=game.abilities, traits=game.traits)
    return needed
