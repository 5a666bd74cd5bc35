"""Takes a person's name off an edition."""

from collections.abc import Collection
from dataclasses import replace

from rules.gamefile.reader import read_edition
from rules.gamefile.writer import pack_edition
from rules.names import name_key


def unsigned(byline: str, keys: Collection[str]) -> str:
    """`keys` are those of their names. A pen name, or a byline that others share, is left."""
    return "" if name_key(byline) in keys else byline


def unsigned_edition(packed: bytes, keys: Collection[str]) -> bytes:
    """The same bytes, if it does not name them as its author or in a credit."""
    edition = read_edition(packed)
    imprint = edition.imprint
    credits = "\n".join(_unsigned_credit(line, keys) for line in imprint.based_on.split("\n"))
    wanted = replace(imprint, author=unsigned(imprint.author, keys), based_on=credits)
    author = unsigned(edition.author, keys)
    if (author, wanted) == (edition.author, imprint):
        return packed
    return pack_edition(replace(edition, author=author, setting=wanted))


def _unsigned_credit(line: str, keys: Collection[str]) -> str:
    title, by, byline = line.rpartition(" by ")
    return title if by and not unsigned(byline, keys) else line
