"""Documents, which refer by id, to and from the frozen inputs of `rules`, which refer by name."""

from collections.abc import Callable
from typing import Any, TypeVar

from characters.storage.documents import Doc
from characters.storage.portraits import stored_address
from rules.character import Mention, Picture
from rules.kinds import Kind
from rules.parts import Nested, Part, Ref, Refs, Rows, Tally, kinds_of

P = TypeVar("P", bound=Part)
NameOf = Callable[[str, int], str]
IdOf = Callable[[str, str], int]


def freeze(part: type[P], doc: Doc, name_of: NameOf, **identity: int) -> P:
    values = {}
    for name, kind in kinds_of(part).items():
        # Most fields are plain, and each edit freezes every row.
        values[name] = _frozen(kind, doc[name], name_of) if type(kind) in _COMPOUND else doc[name]
    return part(**values, **identity)


def _frozen(kind: Kind, value: Any, name_of: NameOf) -> Any:
    if value is None or type(kind) not in _COMPOUND:
        return value
    if isinstance(kind, Mention):  # See `pins`.
        return value if isinstance(value, str) else name_of(*value)
    if isinstance(kind, Rows):
        return tuple(freeze(kind.of, row, name_of, number=int(key)) for key, row in value.items())
    if isinstance(kind, Nested):
        return freeze(kind.of, value, name_of)
    if isinstance(kind, Refs):
        return tuple(name_of(kind.to, int(each)) for each in value)
    if isinstance(kind, Ref):
        return name_of(kind.to, int(value))
    if isinstance(kind, Tally):
        return {_frozen(kind.key, key, name_of): number for key, number in value.items()}
    return stored_address(value)


def thaw(part: Part, id_of: IdOf) -> Doc:
    """Rows are numbered from 0, as those of something new."""
    return {name: thaw_field(part, name, id_of) for name in kinds_of(type(part))}


def thaw_field(part: Part, name: str, id_of: IdOf) -> Any:
    value = _thawed(kinds_of(type(part))[name], getattr(part, name), id_of)
    if name == "occupations":  # Stored as ticks, so that each has a history of its own.
        return {str(pk): True for pk in sorted(value)}
    return value


def _thawed(kind: Kind, value: Any, id_of: IdOf) -> Any:
    if value is None or type(kind) not in _COMPOUND or isinstance(kind, Mention):
        return value
    if isinstance(kind, Rows):
        return {str(number): thaw(row, id_of) for number, row in enumerate(value)}
    if isinstance(kind, Nested):
        return thaw(value, id_of)
    if isinstance(kind, Refs):
        return tuple(id_of(kind.to, name) for name in value)
    if isinstance(kind, Ref):
        return id_of(kind.to, value)
    if isinstance(kind, Tally):
        return {str(_thawed(kind.key, key, id_of)): number for key, number in value.items()}
    return None  # The copier stores a picture once its subject has an id.


_COMPOUND = {Rows, Nested, Refs, Ref, Tally, Picture, Mention}
