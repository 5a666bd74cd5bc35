"""Someone leaves a game: they take copies, and the game keeps the originals."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from characters.models import Ability, Change, Game, Item, Note, Occupation, Template, Trait, User
from characters.models.entry import touch_catalogue
from characters.models.user import stand_in
from characters.operations.notices import tell, tell_masters
from characters.operations.offers import end_offers
from characters.operations.own_game import own_game_for
from characters.operations.riding import parted
from characters.operations.roles import LAST_MASTER, is_last_master
from characters.storage.batch import Batch
from characters.storage.record import event, locked, record_event
from rules.names import NAME_LENGTH, some_of
from rules.spelling import Refused

SUFFIX = " (my copy)"
MOST_UNDER_LOCK = 100  # Copying more characters would keep everyone waiting.


class Edited(Refused):
    """The originals changed while they were being copied."""


def with_copies(game: Game, person: User, go: Callable[[Game | None], None]) -> Game | None:
    """Copies what a person has in a game into one of their own, if they have anything.

    `go` is given that game, under this one's lock, while the copies still match their originals.
    """
    with suppress(Edited):
        return _copy(game, person, go)
    if game.characters.filter(owner=person).count() > MOST_UNDER_LOCK:
        return _copy(game, person, go)
    with transaction.atomic():
        return _copy(locked(Game, game.pk), person, go)


def _copy(game: Game, person: User, go: Callable[[Game | None], None]) -> Game | None:
    copied = _stamps(game, person)

    def finish(kept: Game | None) -> None:
        locked(Game, game.pk)
        if _stamps(game, person) != copied:
            raise Edited(
                f"The characters of {person} are being edited, so nothing was changed. "
                "Try again in a moment."
            )
        go(kept)

    if not copied:
        with transaction.atomic():
            finish(None)
        return None
    characters = game.characters.filter(owner=person).only("pk")
    name = game.name[: NAME_LENGTH - len(SUFFIX)] + SUFFIX
    return own_game_for(characters, person, name, with_notes=True, source=game, then=finish)


def _stamps(game: Game, person: User) -> list[tuple[int, str]]:
    owned = game.characters.filter(owner=person)
    things = [owned, Note.objects.filter(character__in=owned), *_private(game, person)]
    return [row for each in things for row in each.order_by("pk").values_list("pk", "stamp")]


def _private(game: Game, person: User) -> list[QuerySet[Any]]:
    shelves = (Ability, Trait, Template, Occupation, Item)
    return [model.objects.filter(game=game, owner=person) for model in shelves]


def part_ways(game: Game, leaver: User, author: User) -> Game | None:
    """Returns the leaver's own game, if they had anything to keep."""
    words = f"{leaver} {'left' if leaver == author else 'was removed from'}"

    def go(kept: Game | None) -> None:
        _unseat(game, leaver)
        owned = game.characters.filter(owner=leaver).order_by("sort_key")
        characters = list(owned.only("name", "revision", "rides", "ridden", "trashed", "game"))
        history = Batch()
        lines = (event(each, author, f"{words} the game") for each in characters)
        history.insert(Change, lines, with_ids=False)
        history.write()
        leave_behind(game, leaver)
        record_event(game, author, f"{words} the game")
        _tell_leaver(game, leaver, author, kept, parted(characters))
        names = some_of([each.name for each in characters if not each.trashed], 5)
        told = f"{words} {game}." + (f" You now look after {names}." if names else "")
        tell_masters(game, author, told)

    return with_copies(game, leaver, go)


def _unseat(game: Game, leaver: User) -> None:
    if not (seat := game.memberships.filter(user=leaver).first()):
        raise Refused(f"{leaver} is no longer in {game}.")
    if is_last_master(seat):
        raise Refused(LAST_MASTER)
    # A game master has seen every link to a seat.
    links = game.ways_back.all()
    (links if game.is_run_by(leaver) else links.filter(visitor=leaver)).delete()
    seat.delete()


def leave_behind(game: Game, leaver: User, keeper: User | None = None) -> None:
    """What they own in a locked game becomes the game's. `keeper` is a stand-in to use."""
    private = _private(game, leaver)
    owned = game.characters.filter(owner=leaver)
    # An owner can always see their own things, so the originals have to change hands.
    # In the starter game, what has no owner is everyone's.
    needs_keeper = game.starter or any(entries.exists() for entries in private)
    keeper = (keeper or stand_in()) if needs_keeper else None
    Template.objects.filter(game=game, owner=leaver).update(share=None)
    end_offers(game, leaver)
    for entries in private:
        entries.update(owner=keeper)
    owned.update(owner=keeper, companion=False, share=None)
    game.stashes.filter(owner=leaver).update(owner=keeper)
    if keeper:
        touch_catalogue(game, keeper)
        touch_catalogue(game, leaver)


def _tell_leaver(game: Game, leaver: User, author: User, kept: Game | None, alone: str) -> None:
    copies = f" Your characters are copied to a game of your own. {alone}" if kept else ""
    tell(leaver, author, f"{author} removed you from {game}.{copies}".strip(), *link_after(kept))


def link_after(kept: Game | None) -> tuple[str, str]:
    """For the notice to someone who has lost their seat."""
    if kept:
        return kept.get_absolute_url(), f"Open {kept}"
    return reverse("games:list"), "Your games"
