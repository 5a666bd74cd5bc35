"""The emblems' drawings, as SVG."""

from functools import cache

from django.conf import settings

ROOT = 'xmlns="http://www.w3.org/2000/svg" id="emblem"'  # how each file's root begins


@cache
def drawings() -> dict[str, str]:
    files = (settings.BASE_DIR / "static" / "emblems").glob("*.svg")
    return {each.stem: each.read_text("utf-8").strip() for each in files}
