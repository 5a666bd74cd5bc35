"""Stores a band of game master's characters, and takes one back."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

from characters.models import Character, Game, User
from characters.operations.riding import trash_character
from characters.storage.copier import add_characters
from characters.storage.record import locked
from rules import character
from rules.names import name_key
from rules.spelling import Refused
from rules.suggest.bands import numbered


@transaction.atomic
def add_band(
    game: Game, members: Iterable[character.Character], name: str, owner: User
) -> list[Character]:
    """Numbers them on from any namesakes. `game` and `owner` are as when they were suggested."""
    stamps = locked(Game, game.pk).stamp, User.objects.get(pk=owner.pk).stamp
    if stamps != (game.stamp, owner.stamp):
        raise Refused("The game changed just now, so nobody was made. Try again.")
    # The trash counts, since they may come back.
    namesakes = Character.objects.visible_to(owner).filter(
        game=game, key__startswith=name_key(name)
    )
    names = numbered(name, set(namesakes.values_list("key", flat=True)))
    named = [replace(member, name=next(names)) for member in members]
    return add_characters(game, named, owner, origin="Made as one of a band")


@transaction.atomic
def trash_band(members: Iterable[Character], author: User) -> None:
    for member in members:
        trash_character(member, author)
