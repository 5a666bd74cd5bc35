"""References between entries: finding them, and following a change of name."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from rules.kinds import Kind
from rules.parts import Part, Ref, Refs, Rows, Tally, kinds_of, once_per_class

P = TypeVar("P", bound=Part)
Rename = Callable[[str, str], str]

# The shelf of each list. Entries on one shelf, such as all items, must have different names.
# An entry refers only to the lists before its own.
SHELVES = {
    "abilities": "abilities",
    "traits": "traits",
    "templates": "templates",
    "gear": "items",
    "weapons": "items",
    "armor": "items",
    "occupations": "occupations",
}


def renamed(part: P, rename: Rename) -> P:
    """The part with each reference passed through `rename(shelf, name)`."""
    held = ((name, kind, getattr(part, name)) for name, kind in _referring(type(part)))
    values = {name: _renamed(kind, value, rename) for name, kind, value in held if value}
    return replace(part, **values) if values else part


@once_per_class
def _referring(part: type) -> list[tuple[str, Kind]]:
    return [each for each in kinds_of(part).items() if isinstance(each[1], Rows | Ref | Tally)]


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
