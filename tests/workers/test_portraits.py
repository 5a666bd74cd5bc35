import random
from io import BytesIO

import pytest
from PIL import Image

from characters.workers.portraits import (
    MOST_BYTES,
    clean_portrait,
    from_data_address,
    to_data_address,
)
from rules.spelling import Refused

ORIENTATION, MAKER = 0x0112, 0x010F


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def cleaned(data):
    return Image.open(BytesIO(clean_portrait(data)))


def noise(side):
    return Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_becomes_a_jpeg_of_at_most_480_pixels_a_side(kind):
    portrait = cleaned(saved(Image.new("RGB", (1200, 600), "red"), kind))
    assert (portrait.format, portrait.size) == ("JPEG", (480, 240))


@pytest.mark.parametrize("side", [1, 100, 480, 500])
def test_cleaning_twice_changes_nothing(side):
    once = clean_portrait(saved(noise(side), "PNG"))
    assert clean_portrait(from_data_address(to_data_address(once))) == once


def test_a_phone_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKER: "secret"})
    photo = saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif, comment="secret", quality=85)
    assert cleaned(photo).size == (20, 40)
    assert b"secret" not in clean_portrait(photo)


def test_bytes_after_a_clean_picture_are_dropped():
    clean = clean_portrait(saved(noise(20), "PNG"))
    assert b"secret" not in clean_portrait(clean + b"secret\xff\xd9")


@pytest.mark.parametrize(
    ("mode", "options"), [("RGBA", {}), ("LA", {}), ("P", {"transparency": 0})]
)
def test_transparency_becomes_white(mode, options):
    portrait = cleaned(saved(Image.new(mode, (8, 8)), "PNG", **options))
    assert portrait.getpixel((4, 4)) == (255, 255, 255)


def test_sixteen_bit_grey_keeps_its_shade():
    assert cleaned(saved(Image.new("I;16", (8, 8), 2**15), "PNG")).getpixel((4, 4)) == (128,) * 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a PNG"),
        (b"<svg/>", "not a PNG"),
        (saved(noise(8), "GIF"), "not a PNG"),
        (saved(noise(64), "PNG")[:500], "damaged"),
        (bytes(MOST_BYTES + 1), "10 MB"),
        (saved(Image.new("1", (8000, 8000)), "PNG"), "50 megapixels"),
    ],
    ids=["empty", "svg", "gif", "cut short", "heavy", "large"],
)
def test_a_bad_picture_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        clean_portrait(data)


@pytest.mark.parametrize("address", ["me.png", "data:text/html;base64,", "data:image/png;base64,é"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(Refused):
        from_data_address(address)
