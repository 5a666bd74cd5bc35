"""A game file too large to go back and forth with its preview waits on disk, for an hour."""

import re
import time
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Lock, Timer

from django.conf import settings
from django.utils.crypto import salted_hmac

from characters.models import User

KEY = re.compile("held-[0-9]{1,18}-[0-9a-f]{64}")  # Base64 has no hyphen.
KEPT_FOR = 3600  # seconds since it was last previewed
MOST_HELD = 4

_timer: Timer | None = None
_sweeping = Lock()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "uploads"


def hold(data: bytes, user: User) -> str:
    """Gives its key. It takes the place of this person's last, so nobody crowds out the rest."""
    own = f"held-{user.pk}-"
    key = own + salted_hmac(__name__, data, algorithm="sha256").hexdigest()
    _folder().mkdir(exist_ok=True)
    try:
        for earlier in _folder().glob(f"{own}*"):
            earlier.unlink(missing_ok=True)
        with NamedTemporaryFile(dir=_folder(), delete=False) as file:
            file.write(data)
        Path(file.name).replace(_folder() / key)
    finally:
        sweep()
    return key


def fetch(key: str) -> bytes | None:
    with suppress(FileNotFoundError):
        return (_folder() / key).read_bytes() if KEY.fullmatch(key) else None
    return None


def forget(key: str) -> None:
    if KEY.fullmatch(key):
        (_folder() / key).unlink(missing_ok=True)


def sweep() -> None:
    """Removes what has had its hour, and comes back when the next is due."""
    global _timer
    with _sweeping:
        left = {}
        for path in _folder().glob("*"):
            with suppress(FileNotFoundError):  # Another process may sweep too.
                left[path] = path.stat().st_mtime + KEPT_FOR - time.time()
        newest = sorted(left, key=left.__getitem__, reverse=True)[:MOST_HELD]
        kept = [path for path in newest if left[path] > 0]
        for path in left.keys() - kept:
            with suppress(OSError):  # Windows keeps a file that is being read.
                path.unlink()
        if _timer:
            _timer.cancel()
        if kept:
            _timer = Timer(left[kept[-1]], sweep)
            _timer.daemon = True
            _timer.start()
