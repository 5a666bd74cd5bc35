"""Whether there is room to save."""

import errno
import shutil
import sqlite3
import time
from pathlib import Path

from django.db import connection

LEAST_FREE = 2**20
REMEMBERED = 30  # seconds; a quota, or the disk of another machine, shows only when a write fails
_POSTGRESQL_DISK_FULL = "53100"
_SQLITE_CANNOT_GROW = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_SHMSIZE,
)
_failed_until = 0.0


def ran_out(error: BaseException | None) -> bool:
    """Whether this came of a full disk. If so, it counts as full for a while."""
    global _failed_until
    while error:
        if (
            getattr(error, "sqlite_errorcode", None) in _SQLITE_CANNOT_GROW
            or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
            or getattr(error, "errno", None) == errno.ENOSPC
        ):
            _failed_until = time.monotonic() + REMEMBERED
            return True
        error = error.__cause__ or error.__context__
    return False


def is_full() -> bool:
    if time.monotonic() < _failed_until:
        return True
    folder = Path(connection.settings_dict["NAME"]).parent
    return connection.vendor == "sqlite" and shutil.disk_usage(folder).free < LEAST_FREE
