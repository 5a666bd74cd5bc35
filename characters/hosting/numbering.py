"""After a restore no id is given out again, or an old tab would reach something newly made."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db.backends.base.base import BaseDatabaseWrapper as Database

# Those whose ids a browser keeps.
_MODELS = (
    "ability character encounter following game item note occupation portrait stash template "
    "trait transfer user"
)
TABLES = [apps.get_model("characters", name)._meta.db_table for name in _MODELS.split()]
GAP = 10_000  # for what was made on a site whose data is lost


def last_ids(database: Database) -> dict[str, int]:
    found = dict.fromkeys(TABLES, 0)
    present = database.introspection.table_names()
    with database.cursor() as cursor:
        for table in found.keys() & present:
            if database.vendor == "sqlite":
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
            else:
                cursor.execute("SELECT nextval(pg_get_serial_sequence(%s, 'id'))", [table])
            found[table] = cursor.fetchone()[0] or 0
    return found


def unused_ids(replaced: Database, backup: Database) -> dict[str, int]:
    given = last_ids(replaced)
    return {table: max(given[table], last + GAP) for table, last in last_ids(backup).items()}


def number_from(database: Database, ids: dict[str, int]) -> None:
    with database.cursor() as cursor:
        for table, last in ids.items():
            if database.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


@contextmanager
def numbering_kept(database: Database) -> Iterator[None]:
    """SQLite remakes a table to alter it, and would then give out the ids of deleted rows."""
    before = last_ids(database) if database.vendor == "sqlite" else {}
    yield
    after = last_ids(database) if before else {}
    number_from(database, {table: last for table, last in before.items() if last > after[table]})
