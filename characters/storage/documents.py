"""A stored thing as plain data, with ids for references. Documents are never changed in place.

A path names one value: "name", "build.power", "abilities.12", "inventory.1004" (a whole row)
or "inventory.1004.quantity". Outside `Nested` parts, putting None removes a key.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from characters.models import Tracked
from rules.kinds import Kind
from rules.parts import Nested, Rows, kinds_of

Doc = dict[str, Any]
FIRST_ADDED_ROW = 1000  # rows that came from a file are numbered from 0


class Difference(NamedTuple):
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


def put(subject: Tracked, doc: Doc, path: str, value: Any) -> Doc:
    name, key, column = split(subject, path)
    if not key:
        return doc | {name: value}
    part = dict(doc[name])
    if column:
        if key in part:
            part[key] = part[key] | {column: value}
    elif value is None and not isinstance(subject.kinds()[name], Nested):
        part.pop(key, None)
    else:
        part[key] = value
        if name in subject.row_sets or isinstance(subject.kinds()[name], Rows):
            part = dict(sorted(part.items(), key=lambda pair: int(pair[0])))
    return doc | {name: part}


def add_row(subject: Tracked, doc: Doc, name: str, row: Doc) -> Doc:
    number = max([FIRST_ADDED_ROW + subject.revision, *(int(key) + 1 for key in doc[name])])
    return put(subject, doc, f"{name}.{number}", row)


def differences(subject: Tracked, before: Doc, after: Doc) -> Iterator[Difference]:
    for name, new in after.items():
        old = before[name]
        if old is new or old == new:
            continue
        if not isinstance(new, dict):
            yield Difference(name, old, new)
            continue
        has_rows = isinstance(subject.kinds()[name], Rows)
        for key in old | new:
            was, now = old.get(key), new.get(key)
            if was == now:
                continue
            if has_rows and was and now:
                for column in now:
                    if was[column] != now[column]:
                        yield Difference(f"{name}.{key}.{column}", was[column], now[column])
            else:
                yield Difference(f"{name}.{key}", was, now)
