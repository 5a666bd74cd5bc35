"""Gzipped JSON: an edition as it is stored, and all that a game's file says of what it follows."""

import base64
import gzip
import re
import zlib
from io import BytesIO
from typing import Any

from rules.gamefile.text import MOST_BYTES, MOST_WITH_PICTURES, BadFile, size_without_pictures

MOST_ENCLOSED = 2 * MOST_BYTES  # the game over again, with its links and what it has deleted
DAMAGED = 'this is damaged. Download the game again, or remove "follows" to follow nothing.'
_START = "data:application/gzip;base64,"
ADDRESS = re.compile(rf'(?<="follows": "){_START}[^"]*'.encode())  # as the writer gives it


def pack(text: str) -> bytes:
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def unpack(packed: bytes) -> bytes:
    """Only for what this site has packed."""
    return gzip.decompress(packed)


def enclose(text: str) -> str:
    return _START + base64.b64encode(pack(text)).decode()


def enclosed_in(address: Any) -> str:
    """Raises `BadFile`, before anything that is too large has been read."""
    if not (isinstance(address, str) and address.startswith(_START)):
        raise BadFile(DAMAGED)
    try:
        packed = base64.b64decode(address.removeprefix(_START), validate=True)
        with gzip.open(BytesIO(packed)) as file:
            data = file.read(MOST_WITH_PICTURES + 1)
        fits = len(data) <= MOST_WITH_PICTURES and size_without_pictures(data) <= MOST_ENCLOSED
        if fits:
            return data.decode()
    except (ValueError, OSError, EOFError, zlib.error):
        raise BadFile(DAMAGED) from None
    raise BadFile(
        f"The editions that it follows are over the limit of {MOST_ENCLOSED // 2**20} MB, or "
        f"{MOST_WITH_PICTURES // 2**20} MB with pictures."
    )
