"""The encodings that a preview offers, each with a sample of the file."""

import re

from rules.gamefile.text import USUAL_ENCODING

# What spreadsheets save as plain "CSV", by the language of the computer.
ENCODINGS = {
    USUAL_ENCODING: "Western European",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1257": "Baltic",
    "Windows-1258": "Vietnamese",
    "Mac-Roman": "Western European",
    "CP850": "MS-DOS",
    "KOI8-R": "Russian",
    "CP874": "Thai",
    "CP932": "Japanese, Shift JIS",
    "GB18030": "Simplified Chinese",
    "CP950": "Traditional Chinese, Big5",
    "CP949": "Korean",
    "UTF-16LE": "Unicode, little-endian",
    "UTF-16BE": "Unicode, big-endian",
}
_DOUBTFUL_WORD = re.compile(rb'[A-Za-z]{0,8}[\x80-\xff][^\x00-\x1f,;"]{0,15}')


def encodings_for(data: bytes) -> dict[str, str]:
    """A label for each. It starts with a little of the file, as that would read it."""
    doubtful = _DOUBTFUL_WORD.search(data)
    word = doubtful[0] if doubtful else b""
    labels = {}
    for name, script in ENCODINGS.items():
        # UTF-16 goes in pairs of bytes, so it can be read only from its start.
        sample = data[:32] if name.startswith("UTF-16") else word
        letters = "".join(filter(str.isprintable, sample.decode(name, "ignore")))
        labels[name] = f"{letters.strip('| ')} – {name} ({script})"
    return labels
