"""Documents, which refer by id, to and from the frozen inputs of `rules`, which refer by name.

A stored row is inside the row of a number, and a frozen one inside the row of an id. Frozen ids
are places in the list, so that an inventory gives the same file wherever it is stored.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

from characters.storage.documents import Doc
from characters.storage.portraits import stored_address
from rules.character import Character, Mention, Picture
from rules.kinds import Kind
from rules.parts import Nested, Part, Ref, Refs, Rows, Tally, kinds_of, stored_kinds_of

P = TypeVar("P", bound=Part)
NameOf = Callable[[str, int], str]
IdOf = Callable[[str, str], int]
Frozen = dict[str, tuple[Any, Any]]  # by field, a value as stored and as frozen
# A character's are ticks, so that each has its own history. Each names something on this shelf.
TICKED = {"occupations": "occupations", "traits": "traits", "kits": "occupations"}


def refreeze(part: type[P], doc: Doc, name_of: NameOf, frozen_fields: Frozen, **identity: Any) -> P:
    """An edit leaves most fields alone, and those are taken from `frozen_fields`."""
    values = {}
    for name, kind in stored_kinds_of(part).items():
        stored = values[name] = doc[name]
        if type(kind) in _COMPOUND:
            if name not in frozen_fields or frozen_fields[name][0] is not stored:
                frozen_fields[name] = stored, _frozen(kind, stored, name_of)
            values[name] = frozen_fields[name][1]
    return part(**values | identity)


def freeze(part: type[P], doc: Doc, name_of: NameOf, **identity: Any) -> P:
    values = {}
    for name, kind in stored_kinds_of(part).items():
        values[name] = _frozen(kind, doc[name], name_of) if type(kind) in _COMPOUND else doc[name]
    return part(**values | identity)


def freeze_rows(part: type[P], rows: Doc, name_of: NameOf) -> tuple[P, ...]:
    outer = {row.get("inside") for row in rows.values()} - {None}
    ids = {int(key): str(place) for place, key in enumerate(rows) if outer and int(key) in outer}

    def links(key: str, row: Doc) -> Doc:
        return {"id": ids.get(int(key)), "inside": ids.get(row["inside"])} if outer else {}

    return tuple(
        freeze(part, row, name_of, number=int(key), **links(key, row)) for key, row in rows.items()
    )


def _frozen(kind: Kind, value: Any, name_of: NameOf) -> Any:
    if value is None or type(kind) not in _COMPOUND:
        return value
    if isinstance(kind, Mention):  # See `pins`.
        return value if isinstance(value, str) else name_of(*value)
    if isinstance(kind, Rows):
        return freeze_rows(kind.of, value, name_of)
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
    return {name: thaw_field(part, name, id_of) for name in stored_kinds_of(type(part))}


def thaw_rows(rows: Sequence[Any], numbers: Iterable[int], id_of: IdOf) -> Doc:
    numbered = list(zip(numbers, rows, strict=False))
    number_of = {row.id: number for number, row in numbered if getattr(row, "id", None)}
    docs = {str(number): thaw(row, id_of) for number, row in numbered}
    return {
        key: doc | {"inside": number_of.get(doc["inside"])} if doc.get("inside") else doc
        for key, doc in docs.items()
    }


def thaw_field(part: Part, name: str, id_of: IdOf) -> Any:
    value = _thawed(kinds_of(type(part))[name], getattr(part, name), id_of)
    if name in TICKED and isinstance(part, Character):
        return {str(pk): True for pk in sorted(value)}
    return None if name == "rides" else value  # The copier seats a rider once its mount has an id.


def _thawed(kind: Kind, value: Any, id_of: IdOf) -> Any:
    if value is None or type(kind) not in _COMPOUND or isinstance(kind, Mention):
        return value
    if isinstance(kind, Rows):
        return thaw_rows(value, count(), id_of)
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
