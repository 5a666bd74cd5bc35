"""A stored game as plain data, to tell whether anything in it has changed."""

import io
from functools import cache

from PIL import Image

from characters.models import Character, Following, Game
from characters.storage import tables
from characters.storage.drafts import load
from characters.storage.keyed import KEYED
from characters.storage.snapshots import snapshot_of
from characters.workers.portraits import SIDE, clean_portrait, to_data_address


@cache
def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(file, "PNG")
    return to_data_address(clean_portrait(file.getvalue(), SIDE))


def _docs(rows):
    subjects = list(rows.order_by("pk"))
    docs = zip(subjects, tables.read_all(subjects), strict=True)
    return {each.pk: (each.key, bytes(each.sort_key), doc) for each, doc in docs}


def choices_in(game):
    return _docs(Character.objects.filter(game=game))


def links_of(game):
    return Following.objects.filter(game=game).earliest("pk").links


def state_of(game):
    """Documents have their rows' numbers and their pictures' ids."""
    characters = Character.objects.filter(game=game).order_by("pk")
    followings = Following.objects.filter(game=game)
    return {
        **{name: _docs(model.objects.filter(game=game)) for name, model in KEYED.items()},
        "game": _docs(Game.objects.filter(pk=game.pk)),
        "chapters": [each.pk for each in game.notes.chapters()],
        "followed": [(f.identity, f.number, f.name, bytes(f.file), f.links) for f in followings],
        "choices": choices_in(game),
        "sheets": [snapshot_of(each) for each in load(characters)],
    }
