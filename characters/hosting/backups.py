"""A backup is one SQLite file, whichever database it came from or goes to.

It holds the secret key too, as no visitor's cookie opens their work without it.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone

from characters.hosting.numbering import number_from, unused_ids
from characters.hosting.schema import copy_rows, make_tables_like, migrate, opened
from config import environment

UNFINISHED = "unfinished-"


class Restored(NamedTuple):
    replaced: Path | None  # where the data that was there is kept
    needs_restart: bool


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def dated(label: str, place: Path | None = None) -> Path:
    """An unused name, by default among the data folder's backups."""
    place = place or folder()
    place.mkdir(parents=True, exist_ok=True)
    stem = f"{label}-{timezone.now():%Y-%m-%d-%H%M%S}"
    paths = (place / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not path.exists())


def save(path: Path) -> Path:
    """Write one moment of the database. The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as drafts:
        draft = Path(drafts, "backup")
        draft.touch(mode=0o600)
        _snapshot(draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
            copy.execute("CREATE TABLE mano_backup AS SELECT ? AS key", [settings.SECRET_KEY])
        draft.replace(path)
    return path


def _snapshot(path: Path) -> None:
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
    else:
        with opened(path) as target:
            models = make_tables_like(connection, target)
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                copy_rows(connection, target, models)


def restore(path: Path) -> Restored:
    """Replace everything with a backup, which is checked and migrated on a copy first."""
    with tempfile.TemporaryDirectory() as drafts:
        draft = Path(drafts, "backup")
        key = _unpack(path, draft)
        with opened(draft) as source:
            migrate(source)
            replaced = _keep_present_data()
            renumbered = _content_types(connection) not in ([], _content_types(source))
            ids = unused_ids(connection, source)
            if connection.vendor == "sqlite":
                number_from(source, ids)
                connection.ensure_connection()
                source.connection.backup(connection.connection)
            else:
                migrate(connection)
                with transaction.atomic():
                    copy_rows(source, connection, apps)
                    number_from(connection, ids)
    rekeyed = bool(key) and key != settings.SECRET_KEY
    if rekeyed:
        environment.replace_secret_key(settings.DATA_DIR, key)
    return Restored(replaced, rekeyed or renumbered)


def _unpack(path: Path, draft: Path) -> str:
    """Copy a backup to `draft` without its secret key, and return the key."""
    # SQLite opens only the copy, as it may fail on a network share or in a read-only folder.
    shutil.copyfile(path, draft)
    if (latest_changes := Path(f"{path.resolve()}-wal")).exists():
        shutil.copyfile(latest_changes, f"{draft}-wal")
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("SELECT 1 FROM characters_game, django_migrations LIMIT 1")
            if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            # A plain copy of the database file has no key, and is welcome too.
            copy.execute("CREATE TABLE IF NOT EXISTS mano_backup AS SELECT '' AS key")
            (key,) = copy.execute("SELECT key FROM mano_backup").fetchone()
            copy.execute("DROP TABLE mano_backup")
    except sqlite3.DatabaseError as error:
        raise CommandError(
            f"{path} is not a Mano a Mano backup, or is damaged. Nothing was changed. "
            "(A game file is read by import_game.)"
        ) from error
    return str(key)


def _keep_present_data() -> Path | None:
    try:
        return save(dated("before-restore")) if connection.introspection.table_names() else None
    except DatabaseError as error:
        cause = getattr(error.__cause__, "sqlite_errorcode", None)
        if cause not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
    connection.close()
    kept = dated("damaged")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(connection.settings_dict["NAME"] + suffix)).exists():
            part.rename(f"{kept}{suffix}")
    return kept


def _content_types(database: Database) -> list[tuple[int, str, str]]:
    """A running server remembers these ids, so it must restart if a backup has others."""
    if "django_content_type" not in database.introspection.table_names():
        return []
    with database.cursor() as cursor:
        cursor.execute("SELECT id, app_label, model FROM django_content_type ORDER BY id")
        return list(cursor.fetchall())
