"""Rows made ready ahead of a transaction, so that it holds the write lock only to write them.

New things get their ids beforehand, and so can refer to each other while they are unsaved.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from django.db import connections, transaction
from django.db.models import Model

T = TypeVar("T")

IN_A_QUERY = 500  # ids, since a database takes only so many values


def in_queries(ids: Sequence[T]) -> Iterator[Sequence[T]]:
    return (ids[start : start + IN_A_QUERY] for start in range(0, len(ids), IN_A_QUERY))


def _reserved(table: str, count: int) -> Sequence[int]:
    """Ids that nothing else will be given."""
    database = connections["default"]
    with transaction.atomic(savepoint=False), database.cursor() as cursor:
        if database.vendor != "sqlite":
            sql = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
            cursor.execute(sql, [table, count])
            return sorted(pk for (pk,) in cursor.fetchall())
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", [count, table])
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, count])
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
        return range(last - count + 1, last + 1)


def give_ids(new: Sequence[Any]) -> None:
    if new:
        table = _tables(type(new[0]))[0]._meta.db_table
        for each, pk in zip(new, _reserved(table, len(new)), strict=True):
            each.pk = each.id = pk
            each._state.adding, each._state.db = False, "default"


def _tables(model: type[Model]) -> list[Any]:
    return [*model._meta.parents, model]


class Batch:
    """Django's own writes do all their work inside the transaction, and cannot be prepared."""

    def __init__(self) -> None:
        self._database, self._steps = connections["default"], list[Callable[[], None]]()
        self._quoted = self._database.ops.quote_name

    def insert(self, model: type[Model], things: Iterable[Model], *, with_ids: bool = True) -> None:
        things = list(things) if model._meta.parents else things
        for table in _tables(model):
            fields = [f for f in table._meta.local_concrete_fields if with_ids or not f.primary_key]
            names = ", ".join(self._quoted(field.column) for field in fields)
            into = self._quoted(table._meta.db_table)
            slots = ", ".join(["%s"] * len(fields))
            self._add(f"INSERT INTO {into} ({names}) VALUES ({slots})", fields, things)

    def update(self, model: type[Model], things: Sequence[Model], columns: Collection[str]) -> None:
        for table in _tables(model):
            fields, pk = table._meta.local_concrete_fields, table._meta.pk
            fields = [field for field in fields if field.attname in columns]
            settings = ", ".join(f"{self._quoted(field.column)} = %s" for field in fields)
            name, key = self._quoted(table._meta.db_table), self._quoted(pk.column)
            self._add(f"UPDATE {name} SET {settings} WHERE {key} = %s", [*fields, pk], things)

    def delete(self, model: type[Model], things: Iterable[Model], by: Collection[str]) -> None:
        """The rows that match these in some columns. Nothing may refer to them."""
        [table] = _tables(model)
        fields = [field for field in table._meta.local_concrete_fields if field.attname in by]
        match = " AND ".join(f"{self._quoted(field.column)} = %s" for field in fields)
        self._add(f"DELETE FROM {self._quoted(model._meta.db_table)} WHERE {match}", fields, things)

    def _add(self, sql: str, fields: Sequence[Any], things: Iterable[Model]) -> None:
        database = self._database
        rows = [
            [field.get_db_prep_save(getattr(each, field.attname), database) for field in fields]
            for each in things
        ]
        if rows:
            self.call(partial(self._execute, sql, rows))

    def _execute(self, sql: str, rows: list[Any]) -> None:
        with self._database.cursor() as cursor:
            cursor.executemany(sql, rows)

    def call(self, step: Callable[[], None]) -> None:
        """For a write that is quick enough to need no preparing."""
        self._steps.append(step)

    def set_aside(self) -> "Batch":
        """Takes out what it holds so far."""
        other = Batch()
        other._steps, self._steps = self._steps, []
        return other

    def write(self) -> None:
        """In order, within a transaction. References are checked only at its end."""
        for step in self._steps:
            step()
        self._steps.clear()
