"""A PostgreSQL database that a release filled is upgraded to just what SQLite's is.

A restore cannot show this, since it migrates the backup on SQLite first.
"""

import gzip
import json
import re
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.hosting.fixtures import ON_POSTGRESQL
from tests.hosting.sites import ROOT

pytestmark = [
    pytest.mark.database,
    pytest.mark.skipif(not ON_POSTGRESQL, reason="It needs PostgreSQL."),
]

RELEASED = sorted((ROOT / "tests" / "released").glob("*/mano.sqlite3.gz"))
NEWEST = "1.0.0-lives"  # It has nothing to migrate, so no backup is made of it unasked.
MAKE_TABLES = """
from django.core.management import call_command
for target in {targets}:
    call_command("migrate", *target, verbosity=0)
"""
UPGRADE = """
from django.core.management import call_command
call_command("migrate", verbosity=0)
call_command("dumpdata", "characters", "--all", "--natural-foreign")
"""
STAMP_OR_TIME = re.compile(r"\b[0-9a-f]{16}\b|\d{4}-\d\d-\d\dT[\d:.]+Z")


def make_tables(site, released):
    last = "SELECT app, max(name) FROM django_migrations GROUP BY app ORDER BY min(id)"
    code = MAKE_TABLES.format(targets=released.execute(last).fetchall())
    site.output("shell", "--command", code, MANO_BACKUP_MB="0")


def copy_rows(released, server):
    listed = server.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    tables = [name for (name,) in listed]
    server.execute(f"TRUNCATE {', '.join(tables)}")
    for table in tables:
        rows = released.execute(f"SELECT * FROM {table}")
        columns = ", ".join(f'"{column[0]}"' for column in rows.description)
        with server.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    for table, last_id in released.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
        server.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last_id])


def upgraded(site):
    """Every row, less what is random or comes from the clock."""
    return json.loads(STAMP_OR_TIME.sub("", site.python(UPGRADE)))


@pytest.mark.parametrize("packed", RELEASED, ids=lambda path: path.parent.name)
def test_the_migrations_do_on_postgresql_what_they_do_on_sqlite(packed, new_site, sqlite_site):
    sqlite_site.data.mkdir()
    path = sqlite_site.data / "mano.sqlite3"
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    with closing(sqlite3.connect(path)) as released:
        make_tables(new_site, released)
        with psycopg.connect(new_site.variables["DATABASE_URL"]) as server:
            server.execute("SET TIME ZONE 'UTC'")
            copy_rows(released, server)
    expected = upgraded(sqlite_site)
    assert upgraded(new_site) == expected

    backup = new_site.data / "newest.sqlite3"
    if packed.parent.name == NEWEST:
        new_site.output("backup", backup)
    else:
        (backup,) = (new_site.data / "backups").iterdir()  # made before that, of the old tables
    sqlite_site.output("restore", backup)
    assert upgraded(sqlite_site) == expected
