"""Editions as they are stored."""

from typing import Any

from characters.models.edition import Packed
from characters.storage.cache import StampedCache
from characters.storage.portraits import cleaned_game
from characters.workers import pool
from rules import game
from rules.digests import digest_of
from rules.gamefile.reader import read_edition
from rules.gamefile.writer import pack_edition

SMALL = 50_000  # bytes of a packed edition that are read in less time than a worker takes to ask

# Entries and rows take about twice as many bytes as they have letters.
_READ: StampedCache[game.Game] = StampedCache(lambda edition: 2 * len(repr(edition)))


def packed(edition: game.Game) -> dict[str, Any]:
    """The columns of a `Packed`. Its pictures must be images, and clean."""
    file, imprint = pack_edition(edition), edition.imprint
    about = {"number": imprint.edition, "name": edition.name, "author": imprint.author}
    return about | {"file": file, "digest": digest_of(file)}


def unpacked(stored: Packed) -> game.Game:
    if edition := _READ.get(stored.digest, ""):
        return edition
    file = bytes(stored.file)
    edition = read_edition(file) if len(file) < SMALL else pool.run(read_edition, file)
    # A following's file is read after its digest, and an update may have landed in between.
    return _READ.put(digest_of(file), "", cleaned_game(edition, already=True))


def is_unpacked(stored: Packed) -> bool:
    return _READ.get(stored.digest, "") is not None
