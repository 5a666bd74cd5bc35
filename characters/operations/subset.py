"""References between entries: what something needs, and what follows when a name changes."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules.character import Character
from rules.equipment import ITEM_TYPES
from rules.game import Game
from rules.kinds import Kind
from rules.parts import Part, Ref, Refs, Rows, Tally, kinds_of
from rules.template import Template

P = TypeVar("P", bound=Part)
Rename = Callable[[str, str], str]

# The shelf of each list. Entries on one shelf, such as all items, must have different names.
SHELVES = {name: name for name in ("abilities", "templates", "occupations")} | dict.fromkeys(
    ITEM_TYPES, "items"
)


def renamed(part: P, rename: Rename) -> P:
    """The part with each reference passed through `rename(shelf, name)`."""
    kinds = kinds_of(type(part))
    return replace(part, **{n: _renamed(k, getattr(part, n), rename) for n, k in kinds.items()})


def _renamed(kind: Kind, value: Any, rename: Rename) -> Any:
    if isinstance(kind, Rows):
        return tuple(renamed(row, rename) for row in value)
    if isinstance(kind, Refs):
        return tuple(rename(kind.to, name) for name in value)
    if isinstance(kind, Ref) and value is not None:
        return rename(kind.to, value)
    if isinstance(kind, Tally):
        return {_renamed(kind.key, key, rename): each for key, each in value.items()}
    return value


def needed_by(game: Game, root: Character | Template) -> Game:
    """The game cut down to one character or template, and all that it refers to."""
    characters = (root,) if isinstance(root, Character) else ()
    wanted = set() if characters else {("templates", root.name)}

    def want(shelf: str, name: str) -> str:
        wanted.add((shelf, name))
        return name

    def follow(parts: Iterable[Part]) -> None:
        for part in parts:
            renamed(part, want)

    follow(characters)
    lists: dict[str, Any] = {}
    for name, shelf in reversed(SHELVES.items()):
        lists[name] = tuple(each for each in getattr(game, name) if (shelf, each.name) in wanted)
        follow(lists[name])
    return Game(name=root.name, rules=game.rules, characters=characters, **lists)


def file_for(game: Game, root: Character | Template) -> Game:
    """What a download of one character or template holds.

    A character takes every ability along: an untouched one is on its sheet, at 0.
    """
    needed = needed_by(game, root)
    return replace(needed, abilities=game.abilities) if needed.characters else needed
