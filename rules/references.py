"""References between entries: finding them, and following a change of name."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from rules.kinds import Kind
from rules.parts import Part, Ref, Refs, Rows, Tally, kinds_of

P = TypeVar("P", bound=Part)
Rename = Callable[[str, str], str]

# The shelf of each list. Entries on one shelf, such as all items, must have different names.
# An entry refers only to the lists before its own.
SHELVES = {
    "abilities": "abilities",
    "traits": "traits",
    "templates": "templates",
    "occupations": "occupations",
    "gear": "items",
    "weapons": "items",
    "armor": "items",
}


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


def references_in(part: Part) -> set[tuple[str, str]]:
    """Each as a shelf and a name."""
    found = set()

    def note(shelf: str, name: str) -> str:
        found.add((shelf, name))
        return name

    renamed(part, note)
    return found
