"""An uploaded edition, or a game file too large to go with its preview, waits on disk an hour."""

import os
import re
import time
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Lock, Timer

from django.conf import settings
from django.utils.crypto import salted_hmac

from characters.models import Anyone, User
from characters.workers import pool, progress
from characters.workers.files import read_upload
from rules.game import Game
from rules.gamefile.text import MOST_WITH_PICTURES
from rules.spelling import Refused

KEY = re.compile("held-[0-9]{1,18}-[0-9a-f]{64}")  # Base64 has no hyphen.
KEPT_FOR = 3600  # seconds since it was last previewed
MOST_HELD = 100
MOST_BYTES_HELD = 4 * MOST_WITH_PICTURES

_timer: Timer | None = None
_sweeping = Lock()


class Expired(Refused):
    def __init__(self) -> None:
        super().__init__("That preview has expired. Choose the file again.")


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "uploads"


def hold(data: bytes, user: User) -> str:
    """Gives its key. It takes the place of this person's last, so nobody crowds out the rest."""
    key = f"held-{user.pk}-" + salted_hmac(__name__, data, algorithm="sha256").hexdigest()
    _folder().mkdir(exist_ok=True)
    try:
        forget_all_of(user)
        with NamedTemporaryFile(dir=_folder(), delete=False) as file:
            file.write(data)
        Path(file.name).replace(_folder() / key)
    finally:
        sweep()
    return key


def fetch(key: str, user: Anyone) -> bytes:
    """Only for whoever uploaded it. Raises `Expired`."""
    if KEY.fullmatch(key) and key.startswith(f"held-{user.pk}-"):
        with suppress(FileNotFoundError):
            os.utime(_folder() / key)
            return (_folder() / key).read_bytes()
    raise Expired


def game_in(key: str, user: Anyone) -> Game:
    """For a heavy view. The file was read without fault before it was held."""
    progress.report("Reading the file")
    return pool.run(read_upload, fetch(key, user))[0]


def forget(key: str) -> None:
    if KEY.fullmatch(key):
        (_folder() / key).unlink(missing_ok=True)


def forget_all_of(user: User) -> None:
    for path in _folder().glob(f"held-{user.pk}-*"):
        path.unlink(missing_ok=True)


def sweep() -> None:
    """Removes what has had its hour, and comes back when the next is due."""
    global _timer
    with _sweeping:
        left, sizes = {}, {}
        for path in _folder().glob("*"):
            with suppress(FileNotFoundError):  # Another process may sweep too.
                stat = path.stat()
                left[path], sizes[path] = stat.st_mtime + KEPT_FOR - time.time(), stat.st_size
        newest = sorted(left, key=left.__getitem__, reverse=True)[:MOST_HELD]
        totals = zip(newest, accumulate(sizes[path] for path in newest), strict=True)
        kept = [path for path, total in totals if left[path] > 0 and total <= MOST_BYTES_HELD]
        for path in left.keys() - kept:
            with suppress(OSError):  # Windows keeps a file that is being read.
                path.unlink()
        if _timer:
            _timer.cancel()
        if kept:
            _timer = Timer(left[kept[-1]], sweep)
            _timer.daemon = True
            _timer.start()
