"""Bringing the database up to this release, and saying plainly when it cannot be used."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from characters.hosting.schema import migrate
from characters.operations.samples import offer_samples

UPGRADE_LOCK = 0x6D616E6F  # Any number that no other user of the database locks.


def prepare() -> None:
    """Migrate if needed, load the starter game if it never was, and offer it new samples."""
    check_data_folder()
    with _one_process_at_a_time():
        migrate(connection)
        offer_samples()


def check_data_folder() -> None:
    if problem := _data_folder_problem():
        raise CommandError(problem)


def trouble(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    if cause.startswith(("no such table", "no such column", "relation ", "column ")):
        return "The database is not set up for this release. Start the app once, or run migrate."
    return _data_folder_problem() or f"The database cannot be used: {cause}"


def _data_folder_problem() -> str:
    if os.environ.get("MANO_SECRET_KEY") and os.environ.get("DATABASE_URL"):
        return ""
    if not settings.DATA_DIR.is_dir() or not os.access(settings.DATA_DIR, os.W_OK):
        return (
            f"The data folder {settings.DATA_DIR} cannot be written to. "
            "Set MANO_DATA_DIR to one that can."
        )
    return ""


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Servers that start together must not both migrate. Either lock dies with its process."""
    if connection.vendor == "sqlite":
        name = f"{connection.settings_dict['NAME']}-lock"
        with closing(sqlite3.connect(name, timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [UPGRADE_LOCK])
