"""Adds one entry to a game, under a name that is free."""

from dataclasses import replace
from typing import Any

from django.db import transaction

from characters.models import MODELS, Entry, Game, Item, User
from characters.storage.copier import add_entries
from characters.storage.record import locked
from rules import parts
from rules.names import free_name


@transaction.atomic
def make_entry(
    game: Game, entry: parts.Entry, user: User, origin: str = "Created", *, private: bool = False
) -> Entry:
    """Shared if the user runs the game, else private."""
    locked(Game, game.pk)
    owner = user if private or not game.is_run_by(user) else None
    model: Any = MODELS[type(entry)]
    namesakes: Any = Item if issubclass(model, Item) else model
    peers = namesakes.objects.in_catalogue(game.pk, user.pk)
    entry = replace(
        entry, name=free_name(entry.name, set(peers.values_list("key", flat=True))), retired=False
    )
    return add_entries(game, [entry], user, owner=owner, origin=origin)[0]
