"""The example game, characters from tiny to huge, and PDFs read back."""

import json
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image
from pypdf import PdfReader

from characters.workers.portraits import to_data_address
from rules.character import Adjustment, InventoryEntry
from rules.equipment import Gear
from rules.gamefile.reader import read_game
from rules.sheet import make_sheet

EXAMPLES = Path(__file__).parent.parent / "examples"
KNIGHT = "Knight at exactly capacity"


def example(**rules):
    document = json.loads((EXAMPLES / "game.json").read_bytes())
    return read_game(json.dumps(document | {"rules": rules}))[0]


def sheet_of(game, who=KNIGHT, **changes):
    character = next(each for each in game.characters if each.name == who)
    return make_sheet(game, replace(character, **changes))


def with_health(health, speed, **rules):
    """A plain human has health 3 and speed 2."""
    changes = (
        Adjustment(to="health", amount=health - 3, note="Charm"),
        Adjustment(to="speed", amount=speed - 2, note="Charm"),
    )
    return sheet_of(example(**rules), "Plain human", adjustments=changes)


def hoarder(items=300):
    game = example()
    gear = tuple(Gear(name=f"Curio {n:03}", mass=1, points=n) for n in range(items))
    arms = [InventoryEntry(item=weapon.name) for weapon in game.weapons] * 8
    inventory = (*arms, *(InventoryEntry(item=each.name) for each in gear))
    return sheet_of(replace(game, gear=gear), name="Hoarder", inventory=inventory)


def teal(size=(60, 90)):
    """A portrait."""
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, "JPEG")
    return to_data_address(file.getvalue())


def _text(page):
    """In lower case (small capitals read back either way), singly spaced."""
    return " ".join(page.extract_text().lower().split())


def pages(pdf):
    data = getattr(pdf, "data", pdf)
    return [_text(page) for page in PdfReader(BytesIO(data)).pages]


def one_page(data, index):
    """Reading a whole book takes a second."""
    return _text(PdfReader(BytesIO(data)).pages[index])


def lines(pdf):
    """The first page's lines as typst broke them."""
    return PdfReader(BytesIO(pdf.data)).pages[0].extract_text().splitlines()


def starts(pdf, word):
    """How far across the first page, in points, each run of text with this word begins."""
    found = []

    def note(text, matrix, *_):
        if word in text:
            found.append(matrix[4])

    PdfReader(BytesIO(pdf.data)).pages[0].extract_text(visitor_text=note)
    return found
