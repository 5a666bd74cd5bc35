"""typst, which the server itself never loads."""

import json
import re
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

if TYPE_CHECKING:
    import typst

_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


@cache
def _compiler(folder: Path) -> "typst.Compiler":
    import typst

    return typst.Compiler(root=folder, font_paths=typst.Fonts())


def compiled(source: Path, inputs: dict[str, str], **options: Any) -> Any:
    return _compiler(source.parent).compile(source, sys_inputs=inputs, **options)


def as_jpeg(source: Path, inputs: dict[str, str]) -> bytes:
    """One page, at a pixel to the point. With a portrait, a PNG is too large for some chats."""
    file = BytesIO()
    with Image.open(BytesIO(compiled(source, inputs, format="png", ppi=72))) as page:
        page.convert("RGB").save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def without_glyphs(source: Path, letters: list[str]) -> str:
    """Those of the letters that no font has."""
    import typst

    try:
        # Typst draws a box in silence, unless it is held to an archival standard.
        compiled(source, {"data": json.dumps(letters)}, pdf_standards="a-2b")
    except typst.TypstError as error:
        quoted = "".join(_NO_GLYPH.findall(error.diagnostic))
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), quoted)
    return ""
