"""The one copier: stores frozen inputs, whether from a file, the starter game or another game.

A few things are prepared under the game's lock. A whole list or game is prepared before it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial

from django.db import transaction

from characters.models import (
    LISTS,
    Change,
    Character,
    Entry,
    Following,
    Game,
    Membership,
    Note,
    Stash,
    User,
)
from characters.models.entry import touch_catalogue
from characters.models.history import keys_of
from characters.models.user import stand_in
from characters.storage import tables
from characters.storage.batch import give_ids
from characters.storage.catalogue import catalogue_of, unsaved_catalogue
from characters.storage.copying import Copying
from characters.storage.encounter_files import add_encounters
from characters.storage.followed import followings_of, game_places
from characters.storage.portraits import cleaned_game, copy_portraits
from characters.storage.record import Outdated, event, lock_as_planned, locked
from characters.workers import progress
from rules import campaign, character, game, parts
from rules.equipment import Item
from rules.spelling import Refused


def _locked(stored: Game, owner: User | None, author: User | None, origin: str) -> Copying:
    if owner:
        owner.refresh_from_db(fields=["stamp"])
    stored.stamp = locked(Game, stored.pk).stamp
    return Copying(stored, catalogue_of(stored, owner), author, origin)


@transaction.atomic
def add_entries(
    stored: Game,
    entries: Iterable[parts.Entry],
    author: User | None,
    *,
    owner: User | None = None,
    origin: str = "Created",
) -> list[Entry]:
    """Adds entries whose names are free, privately if there is an `owner`."""
    copying = _locked(stored, owner, author, origin)
    if made := copying.entries(list(entries), owner):
        copying.batch.write()
        touch_catalogue(stored, owner)
    return made


@transaction.atomic
def overwrite_entries(
    stored: Game, entries: Iterable[parts.Entry], author: User | None, note: str = ""
) -> None:
    """Gives shared entries the values of their namesakes, each with its history."""
    copying = _locked(stored, None, author, note)
    if copying.overwrite(list(entries)):
        copying.batch.write()
        touch_catalogue(stored, None)


@transaction.atomic
def add_characters(
    stored: Game,
    characters: Iterable[character.Character],
    owner: User | None,
    *,
    origin: str = "Created",
) -> list[Character]:
    """Adds characters made of what the owner's catalogue has. A bad portrait is `Refused`."""
    if stored.archived:
        raise Refused(f"{stored} is archived, and takes no new characters.")
    copying = _locked(stored, owner, owner, origin)
    made = copying.characters(list(characters), owner)
    copying.batch.write()
    stored.renew_activity(owner)
    return made


@transaction.atomic
def add_stashes(
    stored: Game,
    stashes: Iterable[campaign.Stash],
    author: User | None,
    owner: User | None,
    origin: str = "Created",
) -> list[Stash]:
    copying = _locked(stored, owner, author, origin)
    made = copying.stashes(stashes, owner)
    copying.batch.write()
    stored.renew_activity(owner)
    return made


@transaction.atomic
def add_notes(
    stored: Game, notes: Iterable[campaign.Note], author: User | None, origin: str = "Created"
) -> list[Note]:
    copying = _locked(stored, None, author, origin)
    made = copying.notes(notes)
    copying.batch.write()
    stored.renew_activity(author)
    return made


def add_list(
    stored: Game, stamp: str, added: Sequence[Item], changed: Sequence[Item], author: User | None
) -> None:
    """`stamp` is the one that the game had when these were planned. Raises `Outdated`."""
    copying = Copying(stored, catalogue_of(stored), author, "Imported from a list")
    try:
        differs = copying.overwrite(changed) | bool(copying.entries(added, None))
    except KeyError:  # Something that the list names has just been renamed.
        raise Outdated from None
    progress.report("Saving")
    with transaction.atomic():
        lock_as_planned(stored, stamp)
        if differs:
            copying.batch.write()
            touch_catalogue(stored, None)


def add_game(
    frozen: game.Game,
    master: User | None,
    *,
    origin: str = "Created",
    then: Callable[[Game], None] | None = None,
) -> Game:
    """A new game. Without a game master, site staff run it. `then` shares its transaction.

    If it is made from an edition, it follows that setting.
    """
    frozen = cleaned_game(frozen)
    stored = Game(
        name=frozen.name,
        **keys_of(frozen.name),
        description=frozen.description,
        as_typed=frozen.as_typed,
        author=frozen.author,
        rules=asdict(frozen.rules),
        staff_run=master is None,
        open_sheets=frozen.open_sheets,
    )
    give_ids([stored])
    private = frozen.private.names
    owner = master or (stand_in() if private else None)
    catalogue = partial(
        unsaved_catalogue, stored.pk, owner.pk if owner else None, tables.read(stored)
    )
    copying = Copying(stored, catalogue({}), master, origin)
    copy_portraits(copying.batch, [stored], [frozen])
    copying.batch.insert(Game, [stored])
    copying.batch.insert(Change, [event(stored, master, origin)], with_ids=False)

    entries = defaultdict[bool, list[parts.Entry]](list)
    for name, model in LISTS.items():
        for entry in getattr(frozen, name):
            entries[(model.shelf, entry.name) in private].append(entry)
    copying.entries(entries[False], None)
    copying.entries(entries[True], owner)
    copying.catalogue = catalogue(copying.added)
    _people(copying, frozen, owner)
    notes = copying.notes(frozen.notes)
    followings = followings_of(stored, frozen, game_places(frozen, copying.id_of, notes))

    progress.report("Saving")
    with transaction.atomic():
        copying.batch.write()
        Following.objects.bulk_create(followings)
        if master:
            Membership.objects.create(game=stored, user=master, role=Membership.Role.MASTER)
        if entries[True]:
            touch_catalogue(stored, owner)
        if then:
            then(stored)
    return stored


def _people(copying: Copying, frozen: game.Game, owner: User | None) -> None:
    # A file gives the wounds of copies twice, for programs that know nothing of encounters.
    entered = {one.character for each in frozen.encounters for one in each.combatants if one.name}
    entered.discard(None)
    cast = [replace(each, copies=()) if each.id in entered else each for each in frozen.characters]
    made = copying.characters(cast, owner)
    by_id = {each.id: character for each, character in zip(cast, made, strict=True) if each.id}
    template_id = partial(copying.id_of, "templates")
    add_encounters(copying.batch, copying.game, frozen.encounters, by_id, template_id)
    copying.stashes(frozen.stashes, owner)
