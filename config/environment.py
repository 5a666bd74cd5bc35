"""Reading the environment. A bad variable ends the program with one line that names it."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

KEY_FILE = "secret_key"
SQLITE = "django.db.backends.sqlite3"
SMTP = "django.core.mail.backends.smtp.EmailBackend"
ESCAPES = "In USER and PASSWORD, write / as %2F, # as %23, ? as %3F, [ as %5B, ] as %5D, % as %25."
SWITCHES = {"on": True, "yes": True, "true": True, "1": True}
SWITCHES |= {"off": False, "no": False, "false": False, "0": False}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in SWITCHES:
        sys.exit(f"{name} must be on or off, not {word!r}.")
    return SWITCHES.get(word, default)


def count(name: str, default: int) -> int:
    digits = text(name)
    if digits and not digits.isdecimal():
        sys.exit(f"{name} must be a whole number, not {digits!r}.")
    return int(digits or default)


def data_folder() -> Path:
    chosen = text("MANO_DATA_DIR") or platformdirs.user_data_dir("mano-a-mano", appauthor=False)
    return Path(chosen).expanduser().absolute()


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use. Empty if it cannot be, as some commands need none."""
    path = folder / KEY_FILE
    try:
        if not path.exists():
            with _draft(folder, secrets.token_urlsafe(50)) as draft:
                try:
                    os.link(draft, path)  # Of several processes at once, only the first can.
                except OSError:
                    if not path.exists():  # The disk has no hard links.
                        draft.rename(path)
        return path.read_text(encoding="utf-8").strip()
    except OSError:
        return ""


def replace_secret_key(folder: Path, key: str) -> None:
    with _draft(folder, key) as draft:
        draft.replace(folder / KEY_FILE)


@contextmanager
def _draft(folder: Path, key: str) -> Iterator[Path]:
    """A key is written aside and then moved into place, so that nobody reads half of one."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as drafts:
        draft = Path(drafts, KEY_FILE)
        draft.touch(mode=0o600)
        draft.write_text(key, encoding="utf-8")
        yield draft


def site_url() -> str:
    url = text("MANO_URL").rstrip("/")
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        has_no_path = url.lower() == f"{parts.scheme}://{parts.netloc}".lower()
        is_one_host = parts.hostname and "@" not in url and "*" not in url
        if parts.scheme in ("http", "https") and has_no_path and is_one_host and parts.port != 0:
            return url.lower()
    sys.exit(f"MANO_URL must look like https://mano.example.org, with no path, not {url!r}.")


def sqlite(path: Path | str) -> dict[str, Any]:
    options = {
        # Each of the server's threads keeps a connection, so each gets a cache of only 256 kB.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-256",
        # With SQLite's defaults, writers that meet fail as "locked" instead of taking turns.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
    return {"ENGINE": SQLITE, "NAME": str(path), "OPTIONS": options, "CONN_MAX_AGE": None}


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return sqlite(folder / "mano.sqlite3")
    found: dict[str, Any] = {}
    if url.startswith(("sqlite://", "postgres://", "postgresql://")):
        with suppress(ValueError):
            found = environ.Env.db_url_config(url)
    if not found.get("NAME"):
        sys.exit(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME or sqlite:///FILE. "
            + ESCAPES
        )
    if found["ENGINE"] == SQLITE:
        return sqlite(found["NAME"])
    if not find_spec("psycopg"):
        sys.exit(
            "DATABASE_URL names PostgreSQL, whose driver is missing. Install it with:\n"
            f'  {sys.executable} -m pip install "psycopg[binary]"'
        )
    # Each request gives its connection back to the server's pool, which checks it before reuse.
    return found | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    url = text("EMAIL_URL")
    if not url:
        return {}
    found: dict[str, Any] = {}
    with suppress(ValueError, environ.ImproperlyConfigured):
        found = environ.Env.email_url_config(url)
    if found and found["EMAIL_BACKEND"] != SMTP:
        return found
    # A bare / # or ? ends the address early, and the user's name is then taken for the host.
    if not found.get("EMAIL_HOST") or url.count("@") != urlsplit(url).netloc.count("@"):
        sys.exit(f"EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587. {ESCAPES}")
    # Port 465 is encrypted from the first byte, and 587 only after a greeting.
    if found["EMAIL_PORT"] == 465 and not found.get("EMAIL_USE_SSL"):
        sys.exit("EMAIL_URL must start with smtp+ssl:// for port 465.")
    if found["EMAIL_PORT"] == 587 and found.get("EMAIL_USE_SSL"):
        sys.exit("EMAIL_URL must start with smtp+tls:// for port 587.")
    return found
