"""The starter game, which everyone can build in and site staff run, and the other samples."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q

from characters.models import Game, Publication
from characters.storage.copier import add_game
from rules import game
from rules.gamefile.reader import read_game

FIXTURES = settings.BASE_DIR / "fixtures"
STARTER = FIXTURES / "starter.json"


@cache
def read_sample(file: Path) -> game.Game:
    return read_game(file.read_bytes())[0]


def starter_file() -> game.Game:
    return read_sample(STARTER)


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


def starter_identities() -> set[str]:
    """It is two settings: as the app has it, and as site staff keep it."""
    both = Publication.objects.filter(Q(sample=STARTER.stem) | Q(game__starter=True))
    return set(both.values_list("identity", flat=True))
