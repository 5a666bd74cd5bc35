"""Moves documents in and out of their tables, in a number of queries that ignores their size."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db.models import Q

from characters.models import Tracked
from characters.storage.batch import Batch
from characters.storage.documents import Doc, completed
from rules.parts import Nested, Rows, once_per_class, stored_kinds_of

T = TypeVar("T", bound=Tracked)


@once_per_class
def _columns(model: Any) -> dict[str, str]:
    """The attribute that holds each field of a document that is not a row set."""
    names = (name for name in model.kinds() if name not in model.row_sets)
    return {name: model._meta.get_field(name).attname for name in names}


@once_per_class
def _kept_as_json(model: Any) -> dict[str, Nested | Rows]:
    """Parts stored in a JSON column. Migrations skip them, so defaults are added on reading."""
    kinds = ((name, model.kinds()[name]) for name in _columns(model))
    return {name: kind for name, kind in kinds if isinstance(kind, Nested | Rows)}


class _RowStore:
    """The table behind one row set. A tally's rows hold a single `value`."""

    def __init__(self, parent: type[Tracked], name: str) -> None:
        relation: Any = parent._meta.get_field(parent.row_sets[name].related)
        kind = parent.kinds()[name]
        self.model, self.parent = relation.related_model, relation.field.attname
        self.rows, self.key = self.model._default_manager, parent.row_sets[name].key
        self.flat = not isinstance(kind, Rows)
        self.names = list(stored_kinds_of(kind.of)) if isinstance(kind, Rows) else ["value"]
        self.columns = [self.model._meta.get_field(name).attname for name in self.names]

    def read(self, parents: list[int], which: Q) -> Iterable[tuple[int, str, Any]]:
        rows = self.rows.filter(which, **{f"{self.parent}__in": parents}).order_by(self.key)
        for parent, key, *values in rows.values_list(self.parent, self.key, *self.columns):
            row = values[0] if self.flat else dict(zip(self.names, values, strict=True))
            yield parent, str(key), row

    def values(self, row: Any) -> Doc:
        values = [row] if self.flat else [row[name] for name in self.names]
        return dict(zip(self.columns, values, strict=True))

    def instance(self, parent: int, key: str, row: Any) -> Any:
        return self.model(**{self.parent: parent, self.key: int(key)}, **self.values(row))

    def only_in(self, parent: int, rows: Doc, others: Doc) -> list[Any]:
        keys = (key for key in rows if rows[key] != others.get(key))
        return [self.instance(parent, key, rows[key]) for key in keys]

    def write(self, parent: int, old: Doc, new: Doc) -> None:
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        if len(keys) == 1 and keys[0] in old and keys[0] in new:
            row = self.rows.filter(**{self.parent: parent, self.key: int(keys[0])})
            row.update(**self.values(new[keys[0]]))
            return
        # Replacing the rows lets two of them trade a unique value, such as a wield slot.
        if gone := [int(key) for key in keys if key in old]:
            self.rows.filter(**{self.parent: parent, f"{self.key}__in": gone}).delete()
        self.rows.bulk_create(self.instance(parent, key, new[key]) for key in keys if key in new)


_row_store = cache(_RowStore)


def read_all(subjects: Sequence[Tracked], **only: Q) -> list[Doc]:
    """The documents of several things of one model. `only` picks among the rows of a row set."""
    if not subjects:
        return []
    model = type(subjects[0])
    docs: dict[int, Doc] = {}
    for subject in subjects:
        doc = {name: getattr(subject, column) for name, column in _columns(model).items()}
        for name, kind in _kept_as_json(model).items():
            if isinstance(kind, Nested):
                doc[name] = completed(kind.of, doc[name])
            else:
                doc[name] = {key: completed(kind.of, row) for key, row in doc[name].items()}
        docs[subject.pk] = doc | {name: {} for name in model.row_sets}
    for name in model.row_sets:
        for parent, key, row in _row_store(model, name).read(list(docs), only.get(name, Q())):
            docs[parent][name][key] = row
    return list(docs.values())


def read(subject: Tracked) -> Doc:
    return read_all([subject])[0]


def columns(model: type[Tracked], doc: Doc) -> Doc:
    """Model attributes for the fields that `doc` has."""
    return {column: doc[name] for name, column in _columns(model).items() if name in doc}


def write_rows(subject: Tracked, before: Doc, after: Doc) -> None:
    for name in subject.row_sets:
        if before[name] != after[name]:
            _row_store(type(subject), name).write(subject.pk, before[name], after[name])


def replace_rows(batch: Batch, model: type[T], changed: Sequence[tuple[T, Doc, Doc]]) -> None:
    """`write_rows` for many things, each with its documents before and after."""
    for name in model.row_sets:
        table, gone, come = _row_store(model, name), [], []
        for subject, before, after in changed:
            gone += table.only_in(subject.pk, before[name], after[name])
            come += table.only_in(subject.pk, after[name], before[name])
        batch.delete(table.model, gone, by=(table.parent, table.key))
        batch.insert(table.model, come, with_ids=False)


def insert(batch: Batch, model: type[T], subjects: list[T], docs: list[Doc]) -> None:
    """New things that have their ids, and the rows of their documents."""
    batch.insert(model, subjects)
    for name in model.row_sets:
        table = _row_store(model, name)
        rows = (
            table.instance(subject.pk, key, row)
            for subject, doc in zip(subjects, docs, strict=True)
            for key, row in doc[name].items()
        )
        batch.insert(table.model, rows, with_ids=False)
