"""Stores resized entries: all of them, or none."""

from collections.abc import Sequence

from django.db import transaction

from characters.models import Entry, Game, Item, Template, User
from characters.storage.copier import add_entries
from characters.storage.record import locked
from rules import parts
from rules.names import name_key
from rules.spelling import Refused


def refuse_archived(game: Game) -> None:
    if game.archived:
        raise Refused(f"{game} is archived, so nothing in it can be resized.")


def taken_keys(game: Game, shelf: str, user_id: int | None) -> set[str]:
    """The names that a new entry cannot have. Weapons share theirs with armor and gear."""
    model = Item if shelf == "items" else Template
    return set(model.objects.in_catalogue(game.pk, user_id).values_list("key", flat=True))


@transaction.atomic
def add_resized(
    game: Game, shelf: str, entries: Sequence[tuple[parts.Entry, bool]], user: User, origin: str
) -> list[Entry]:
    """Each entry comes with whether it is private."""
    refuse_archived(locked(Game, game.pk))
    taken, made = taken_keys(game, shelf, user.pk), []
    for entry, _ in entries:
        if name_key(entry.name) in taken:
            raise Refused(f"Someone has just added a “{entry.name}”. Choose another name.")
    for owner in (None, user):
        if theirs := [entry for entry, private in entries if private == bool(owner)]:
            made += add_entries(game, theirs, user, owner=owner, origin=origin)
    return made
