"""An edition as it is stored, and as a following game's file encloses it: its file, gzipped."""

import base64
import gzip
import zlib
from io import BytesIO
from typing import Any

from rules.gamefile.text import MOST_WITH_PICTURES, BadFile

_START = "data:application/gzip;base64,"
_DAMAGED = "The edition in here is damaged. Download the game again."


def pack(text: str) -> bytes:
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def unpack(packed: bytes) -> bytes:
    """Enough of it for a reader to tell that there is too much."""
    try:
        with gzip.open(BytesIO(packed)) as file:
            return file.read(MOST_WITH_PICTURES + 1)
    except (OSError, EOFError, zlib.error):
        raise BadFile(_DAMAGED) from None


def to_address(packed: bytes) -> str:
    return _START + base64.b64encode(packed).decode()


def from_address(address: Any) -> bytes:
    if not (isinstance(address, str) and address.startswith(_START)):
        raise BadFile(f'must be an address that starts with "{_START}".')
    try:
        return base64.b64decode(address.removeprefix(_START), validate=True)
    except ValueError:
        raise BadFile(_DAMAGED) from None
