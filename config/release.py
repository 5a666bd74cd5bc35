"""Tells one release from another, with no number for anyone to forget to raise."""

from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

LIBRARIES = ("django", "django-htmx")  # These bring static files of their own.


def digest(base: Path, source: Path) -> str:
    """Of all that makes a page. `base` holds the templates and static files."""
    found = blake2b(" ".join(map(version, LIBRARIES)).encode(), digest_size=5)
    for folder, pattern in (
        (base / "static", "*.*"),
        (base / "templates", "*.html"),
        (source / "characters", "*.py"),
        (source / "rules", "*.py"),
    ):
        for file in sorted(folder.rglob(pattern)):
            if file.is_file():
                found.update(file.read_bytes())
    return found.hexdigest()
