"""The backups that happen by themselves: one a day, and one before any migration."""

import os
import shutil
import subprocess
import threading
import time
from math import ceil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from characters.hosting import backups
from characters.workers.pool import launch

DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
DAYS_KEPT = 7
FIRST_LOOK, LOOK_EVERY = 60, 3600  # seconds; the first leaves a start to itself
_next_look = time.monotonic() + FIRST_LOOK


def todays() -> Path:
    return backups.folder() / f"{DAILY}-{timezone.now():%Y-%m-%d}.sqlite3"


def on_request(**_: object) -> None:
    """Requests set it off, so any WSGI server does, and idle days push no good backup out."""
    global _next_look
    if time.monotonic() < _next_look:
        return
    _next_look = time.monotonic() + LOOK_EVERY
    if settings.BACKUP_MEGABYTES and not os.path.exists(todays()):
        threading.Thread(target=_run_command, daemon=True).start()


def _run_command() -> None:
    """In a process of its own, which holds up no edit and outlives a Ctrl+C."""
    launch("django", "backup", "--daily", stdout=subprocess.DEVNULL, start_new_session=True).wait()


def before_upgrade() -> Path | None:
    if settings.BACKUP_MEGABYTES and "characters_game" in connection.introspection.table_names():
        return keep(backups.dated(BEFORE_UPGRADE))
    return None


def keep(path: Path) -> Path:
    """Older backups go only once this one is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    needed = 2 * _database_bytes()  # The database must still have room to grow.
    if shutil.disk_usage(path.parent).free < needed:
        raise CommandError(f"Make room: {path.parent} needs {ceil(needed / 1e6):,} MB free.")
    backups.save(path)
    thin_out()
    return path


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def thin_out() -> None:
    """The newest of each kind always stays, and so does any that a person asked for."""
    daily, upgrades = (
        sorted(backups.folder().glob(f"{kind}-*.sqlite3"), key=_made)
        for kind in (DAILY, BEFORE_UPGRADE)
    )
    for path in daily[:-DAYS_KEPT]:
        path.unlink(missing_ok=True)
    daily = daily[-DAYS_KEPT:]
    held = sum(path.stat().st_size for path in (*daily, *upgrades))
    for path in sorted([*daily[:-1], *upgrades[:-1]], key=_made):
        if held > settings.BACKUP_MEGABYTES * 1e6:
            held -= path.stat().st_size
            path.unlink(missing_ok=True)
    for draft in backups.folder().glob(f"{backups.UNFINISHED}*"):  # left by a power cut
        if _made(draft) < time.time() - 24 * 60 * 60:
            shutil.rmtree(draft)


def _made(path: Path) -> float:
    return path.stat().st_mtime
