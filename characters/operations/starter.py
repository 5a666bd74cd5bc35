"""The starter game, which everyone can build in and site staff run."""

from functools import cache

from django.conf import settings
from django.db import IntegrityError, transaction

from characters.models import Game
from characters.storage.copier import add_game
from rules import game
from rules.gamefile.reader import read_game


@cache
def starter_file() -> game.Game:
    return read_game((settings.BASE_DIR / "fixtures" / "starter.json").read_bytes())[0]


def load_starter() -> Game:
    """The starter game. It is loaded from its file once, and never over later edits."""
    if stored := Game.objects.filter(starter=True).first():
        return stored
    try:
        with transaction.atomic():
            stored = add_game(starter_file(), None, origin="Came with the app")
            stored.starter = True
            stored.save()
    except IntegrityError:  # Another process loaded it first.
        return Game.objects.get(starter=True)
    return stored
