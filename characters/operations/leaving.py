"""Someone leaves a game: they take copies, and the game keeps the originals."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from characters.models import Ability, Change, Game, Item, Occupation, Template, User
from characters.models.entry import touch_catalogue
from characters.models.user import stand_in
from characters.operations.notices import tell
from characters.operations.own_game import own_game_for
from characters.operations.riding import parted
from characters.operations.roles import LAST_MASTER, is_last_master
from characters.storage.batch import Batch
from characters.storage.record import event, locked, record_event
from rules.names import NAME_LENGTH
from rules.spelling import Refused

SUFFIX = " (my copy)"
# Copying more characters would keep everyone waiting, so is done before the lock is taken. An
# edit that lands meanwhile is then in the original alone.
MOST_UNDER_LOCK = 100


def part_ways(game: Game, leaver: User, author: User) -> Game | None:
    """Returns the leaver's own game, if they had anything to keep."""
    owned = game.characters.filter(owner=leaver)
    if owned.count() > MOST_UNDER_LOCK:
        return _copy_and_go(game, leaver, author)
    with transaction.atomic():
        locked(Game, game.pk)
        list(owned.select_for_update(no_key=True).values_list("pk"))
        return _copy_and_go(game, leaver, author)


def _check_free_to_go(game: Game, leaver: User) -> None:
    if not (seat := game.memberships.filter(user=leaver).first()):
        raise Refused(f"{leaver} is no longer in {game}.")
    if is_last_master(seat):
        raise Refused(LAST_MASTER)


def _private(game: Game, leaver: User) -> list[QuerySet[Any]]:
    shelves = (Ability, Template, Occupation, Item)
    return [model.objects.filter(game=game, owner=leaver) for model in shelves]


def _copy_and_go(game: Game, leaver: User, author: User) -> Game | None:
    characters = list(game.characters.filter(owner=leaver).defer("snapshot"))
    words = f"{leaver} {'left' if leaver == author else 'was removed from'} the game"
    history = Batch()
    history.insert(Change, (event(each, author, words) for each in characters), with_ids=False)
    alone = parted(characters)

    def go(kept: Game | None) -> None:
        _check_free_to_go(locked(Game, game.pk), leaver)
        _hand_over(game, leaver)
        history.write()
        record_event(game, author, words)
        _tell(game, leaver, author, kept, alone)

    if not (characters or any(entries.exists() for entries in _private(game, leaver))):
        go(None)
        return None
    name = game.name[: NAME_LENGTH - len(SUFFIX)] + SUFFIX
    return own_game_for(characters, leaver, name, with_notes=True, source=game, then=go)


def _hand_over(game: Game, leaver: User) -> None:
    private = _private(game, leaver)
    owned = game.characters.filter(owner=leaver)
    # An owner can always see their own things, so the originals have to change hands.
    keeper = stand_in() if any(entries.exists() for entries in private) else None
    Template.objects.filter(game=game, owner=leaver).update(share=None, offered=False)
    for entries in private:
        entries.update(owner=keeper)
    owned.update(owner=keeper, companion=False, share=None)
    game.stashes.filter(owner=leaver).update(owner=keeper)
    if keeper:
        touch_catalogue(game, keeper)
        touch_catalogue(game, leaver)
    game.memberships.filter(user=leaver).delete()


def _tell(game: Game, leaver: User, author: User, kept: Game | None, alone: str) -> None:
    copies = f" Your characters are copied to a game of your own. {alone}" if kept else ""
    link = (
        (kept.get_absolute_url(), f"Open {kept}") if kept else (reverse("games:list"), "Your games")
    )
    tell(leaver, author, f"{author} removed you from {game}.{copies}".strip(), *link)
