"""Portraits: any picture that a user gives becomes a small JPEG with no metadata."""

import base64
import re
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from rules.spelling import Refused

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_MEGAPIXELS = 50
SIDE = 480
COVER_SIDE = 1600
FORMAT_NAMES = "PNG, JPEG, WebP, GIF or AVIF"

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
_ADDRESS = re.compile(r"data:image/(?:png|jpe?g|webp|gif|avif);base64,", re.IGNORECASE)
_TOO_HEAVY = f"A portrait can be at most {MOST_MEGABYTES} MB. Save a smaller copy."
_TOO_LARGE = f"A portrait can have at most {MOST_MEGAPIXELS} megapixels. Save a smaller copy."
_NOT_A_PICTURE = f"This is not a {FORMAT_NAMES} picture, or it is damaged."
_START_OF_SCAN, _END_OF_IMAGE = b"\xff\xda", b"\xff\xd9"
_MARKER = re.compile(b"\xff[^\x00]")


class Clean(str):
    """The `data:` address of a picture that has been through `clean_portrait`."""


def clean_portrait(data: bytes, side: int = SIDE) -> bytes:
    """The picture as a JPEG; one that this made comes back as it is. Raises `Refused`."""
    if len(data) > MOST_BYTES:
        raise Refused(_TOO_HEAVY)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            if _is_clean(data, image, side):
                image.load()
                return data
            return _jpeg(_upright(_flattened(image, side), image))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(_TOO_LARGE) from None
    except MemoryError:
        raise
    except Exception:  # Pillow's decoders raise many kinds of error on damaged files.
        raise Refused(_NOT_A_PICTURE) from None


def pixels_to_shrink(address: str, side: int = SIDE) -> int:
    """Read from the header alone. A picture that will be refused has none."""
    with suppress(Exception), Image.open(BytesIO(from_data_address(address)), "r", _FORMATS) as it:
        pixels = it.width * it.height
        return pixels if side**2 < pixels <= MOST_MEGAPIXELS * 10**6 else 0
    return 0


def size_of(address: str) -> tuple[int, int]:
    """The width and height of a picture that is clean."""
    with Image.open(BytesIO(from_data_address(address))) as image:
        return image.size


def to_data_address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def from_data_address(address: str) -> bytes:
    """The bytes in a `data:` address, still to be cleaned. Raises `Refused`."""
    start = _ADDRESS.match(address)
    if not start:
        raise Refused('A portrait is an address that starts like "data:image/png;base64,".')
    if len(address) > 2 * MOST_BYTES:
        raise Refused(_TOO_HEAVY)
    try:
        return base64.b64decode("".join(address[start.end() :].split()), validate=True)
    except ValueError:
        raise Refused(_NOT_A_PICTURE) from None


def _flattened(image: Image.Image, side: int) -> Image.Image:
    image.draft(None, (2 * side, 2 * side))
    if image.mode == "I;16":  # Converting 16-bit grey clips it to white.
        image = image.point(lambda shade: shade / 256)
    if image.mode != "RGBA" and (image.mode != "RGB" or image.has_transparency_data):
        image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image if image.mode == "RGBA" else None)
    return paper


def _upright(copy: Image.Image, original: Image.Image) -> Image.Image:
    """The copy gets only this one tag: turning rewrites every tag, and raises on an odd one."""
    tag = ExifTags.Base.Orientation
    with suppress(Exception):  # Tags that are missing or unreadable do not spoil the picture.
        copy.getexif()[tag] = original.getexif()[tag]
    return ImageOps.exif_transpose(copy)


def _jpeg(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()


def _is_clean(data: bytes, image: Image.Image, side: int) -> bool:
    """Whether the file is our own header and one scan, which leaves no room for metadata."""
    if image.format != "JPEG" or max(image.size) > side or len(data) > 2 * side**2:
        return False
    header, _, scan = data.partition(_START_OF_SCAN)
    ours = _jpeg(Image.new("RGB", image.size)).partition(_START_OF_SCAN)[0]
    return header == ours and scan.endswith(_END_OF_IMAGE) and not _MARKER.search(scan[:-2])
