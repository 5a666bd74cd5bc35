"""The example game, and short ways to make the files that these tests read."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl

from characters.exchange.lists import plan_list
from characters.exchange.questions import Reading
from rules.gamefile.reader import read_game

EXAMPLES = Path(__file__).parent.parent / "examples"
GAME, _ = read_game((EXAMPLES / "game.json").read_bytes())
TRAITS, _ = read_game((EXAMPLES / "traits.json").read_bytes())
WEAPONS = (EXAMPLES / "weapons.csv").read_text(encoding="utf-8")


def document(**lists):
    return {"format": "mano-a-mano", "version": 1, "name": "Test"} | lists


def example():
    return json.loads((EXAMPLES / "game.json").read_bytes())


def game_of(data):
    return read_game(json.dumps(data))[0]


def named(things, name):
    return next(each for each in things if each.name == name)


def plan(data, kind="weapons", game=GAME, **reading):
    data = data.encode() if isinstance(data, str) else data
    return plan_list(data, game, kind, Reading(**reading))


def added(data, kind="weapons", game=GAME):
    made = plan(data, kind, game)
    assert made.errors == []
    return made.added


def error(data, kind="weapons", game=GAME):
    (only,) = plan(data, kind, game).errors
    return only


def workbook(*rows, prepare=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if prepare:
        prepare(book.active)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_xml(data, old, new, parts="sheet1.xml"):
    """The workbook with a change, in its first sheet unless told, that openpyxl would not write."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            part = source.read(name)
            if name.endswith(parts):
                assert old in part
                part = part.replace(old, new)
            copy.writestr(name, part)
    return file.getvalue()
