"""A stored thing as plain data, with ids for references. Documents are never changed in place.

A path names one value: "name", "build.power", "abilities.12", "inventory.1004" (a whole row)
or "inventory.1004.quantity". Outside `Nested` parts, putting None removes a key.

Each of an entry's traits has a path too, "traits.12", whose value is its place in their list. So
two people who add different ones do not clash, and each can undo their own.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from characters.models import Tracked
from rules.kinds import Kind
from rules.parts import Nested, Rows, defaults_of, kinds_of, once_per_class, stored_kinds_of
from rules.traits import TRAITS

Doc = dict[str, Any]


class PathChange(NamedTuple):
    path: str
    old: Any
    new: Any


def split(subject: Tracked, path: str) -> tuple[str, str, str]:
    """(field, key, column). Only a row has columns, so other keys may hold dots."""
    name, _, rest = path.partition(".")
    if isinstance(subject.kinds()[name], Rows):
        key, _, column = rest.partition(".")
        return name, key, column
    return name, rest, ""


def kind_at(subject: Tracked, path: str) -> Kind:
    name, key, column = split(subject, path)
    kind: Any = subject.kinds()[name]
    if column or (key and isinstance(kind, Nested)):
        return kinds_of(kind.of)[column or key]
    found: Kind = getattr(kind, "each", kind) if key else kind
    return found


@once_per_class
def _stored_defaults(part: type) -> Doc:
    return {name: each for name, each in defaults_of(part).items() if name in stored_kinds_of(part)}


def completed(part: type, stored: Doc) -> Doc:
    """A stored row or set of options, with the defaults of the fields added since."""
    return _stored_defaults(part) | stored


def get(subject: Tracked, doc: Doc, path: str) -> Any:
    """None for what is not there."""
    name, key, column = split(subject, path)
    if key and subject.kinds()[name] is TRAITS:
        return _places(doc[name]).get(int(key))
    found = doc[name].get(key) if key else doc[name]
    return found[column] if column and found else found


def _places(ids: tuple[int, ...]) -> dict[int, int]:
    return {pk: place for place, pk in enumerate(ids, 1)}


def _placed(ids: tuple[int, ...], pk: int, place: int | None) -> tuple[int, ...]:
    others = tuple(each for each in ids if each != pk)
    return (*others[: place - 1], pk, *others[place - 1 :]) if place else others


def by_number(rows: Doc) -> Doc:
    return dict(sorted(rows.items(), key=lambda pair: int(pair[0])))


def put(subject: Tracked, doc: Doc, path: str, value: Any) -> Doc:
    name, key, column = split(subject, path)
    if not key:
        return doc | {name: value}
    kind = subject.kinds()[name]
    if kind is TRAITS:
        return doc | {name: _placed(doc[name], int(key), value)}
    part = dict(doc[name])
    if column:
        if key in part:
            part[key] = part[key] | {column: value}
    elif value is None and not isinstance(kind, Nested):
        part.pop(key, None)
    else:
        # A row may come from the history, and be older than some of its fields.
        part[key] = completed(kind.of, value) if isinstance(kind, Rows) else value
        if name in subject.row_sets or isinstance(kind, Rows):
            part = by_number(part)
    return doc | {name: part}


def next_row(subject: Tracked, doc: Doc) -> int:
    """The lowest number above every row that the subject has had, and that `doc` has."""
    lists = (rows for name, rows in doc.items() if isinstance(subject.kinds()[name], Rows))
    return max([subject.next_row, *(int(key) + 1 for rows in lists for key in rows)])


def add_row(subject: Tracked, doc: Doc, name: str, row: Doc) -> Doc:
    return put(subject, doc, f"{name}.{next_row(subject, doc)}", row)


def _traits_differences(old: tuple[int, ...], new: tuple[int, ...]) -> Iterator[PathChange]:
    """The last is removed first, so that going back puts each in its old place."""
    for pk, place in reversed(_places(old).items()):
        if pk not in new:
            yield PathChange(f"traits.{pk}", place, None)
    for pk, place in _places(new).items():
        if pk not in old:
            yield PathChange(f"traits.{pk}", None, place)


def differences(subject: Tracked, before: Doc, after: Doc) -> Iterator[PathChange]:
    for name, new in after.items():
        old = before[name]
        if old is new or old == new:
            continue
        if subject.kinds()[name] is TRAITS:
            yield from _traits_differences(old, new)
            continue
        if not isinstance(new, dict):
            yield PathChange(name, old, new)
            continue
        has_rows = isinstance(subject.kinds()[name], Rows)
        for key in old | new:
            was = old.get(key)
            now = new.get(key)
            if was == now:
                continue
            if has_rows and was and now:
                for column in now:
                    if was[column] != now[column]:
                        yield PathChange(f"{name}.{key}.{column}", was[column], now[column])
            else:
                yield PathChange(f"{name}.{key}", was, now)
