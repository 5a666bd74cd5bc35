"""The one copier: stores frozen inputs, whether from a file, the starter game or another game."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from django.db import transaction

from characters.models import (
    LISTS,
    MODELS,
    Change,
    Character,
    Entry,
    Game,
    Membership,
    Note,
    Stash,
    Template,
    User,
)
from characters.models.entry import touch_catalogue
from characters.models.history import Tracked
from characters.models.user import stand_in
from characters.storage import tables
from characters.storage.catalogue import catalogue_of
from characters.storage.documents import Doc, by_number, next_row
from characters.storage.drafts import CharacterDraft
from characters.storage.frozen import thaw
from characters.storage.journal import copy_journals
from characters.storage.mustering import add_copies, add_encounters
from characters.storage.pins import pinned
from characters.storage.portraits import cleaned, copy_portraits, portrait_after
from characters.storage.record import Edit, advance, event, locked
from characters.storage.snapshots import snapshot_of
from rules import campaign, character, game, parts
from rules.names import name_key
from rules.parts import Rows
from rules.spelling import Refused


class _Ids(dict[str, dict[str, int]]):
    """Ids by shelf and name, read when first needed."""

    def __init__(self, stored: Game, owner: User | None) -> None:
        self.catalogue = catalogue_of(stored, owner)

    def read(self, shelf: str) -> dict[str, int]:
        self[shelf] = {name_key(name): pk for name, pk in self.catalogue.ids(shelf).items()}
        return self[shelf]

    __missing__ = read

    def of(self, shelf: str, name: str) -> int:
        return self[shelf][name_key(name)]


class _Scope(NamedTuple):
    game: Game
    owner: User | None


def _lock(stored: Game, owner: User | None) -> _Scope:
    if owner:
        owner.refresh_from_db(fields=["stamp"])
    stored.stamp = locked(Game, stored.pk).stamp
    return _Scope(stored, owner)


def _insert(
    model: Any, docs: list[Doc], scope: _Scope, author: User | None, origin: str
) -> list[Any]:
    made: list[Tracked] = [
        model(**tables.columns(model, doc), key=name_key(doc["name"]), **scope._asdict())
        for doc in docs
    ]
    for each, doc in zip(made, docs, strict=True):
        each.next_row = next_row(each, doc)
    tables.insert(model, made, docs)
    Change.objects.bulk_create(event(each, author, origin) for each in made)
    return made


def check_room(stored: Game, model: type[Entry], more: int, owner: User | None = None) -> None:
    """Refuses entries that would make a list longer than a game file may have."""
    kind = parts.kinds_of(game.Game)[model.listed_in]
    assert isinstance(kind, Rows)
    held = model.objects.in_catalogue(stored.pk, owner.pk if owner else None).count()
    if held + more > kind.most:
        raise Refused(f"A game can list at most {kind.most:,} {model.listed_in}.")


@transaction.atomic
def add_entries(
    stored: Game,
    entries: Iterable[parts.Entry],
    author: User | None,
    *,
    owner: User | None = None,
    origin: str = "Created",
) -> list[Entry]:
    """Adds entries whose names are free, privately if there is an `owner`.

    They may refer to each other and to what the catalogue has.
    """
    scope, entries, made = _lock(stored, owner), list(entries), []
    ids = _Ids(stored, owner)
    if any(getattr(entry, "ammunition", None) for entry in entries):
        ids.read("items")  # Now, so that no cached catalogue gets unsaved names.
    for model in LISTS.values():
        new: list[Any] = [entry for entry in entries if type(entry) is model.part]
        if new:
            check_room(stored, model, len(new), owner)
            docs = [thaw(entry, ids.of) for entry in new]
            saved = _insert(model, docs, scope, author, origin)
            if model is Template:
                tables.update_all(Template, copy_portraits(saved, new))
            if model.shelf != "items" or "items" in ids:
                ids[model.shelf] |= {each.key: each.pk for each in saved}
            made += saved
    if made:
        touch_catalogue(stored, owner)
    return made


@transaction.atomic
def overwrite_entries(
    stored: Game, entries: Iterable[parts.Entry], author: User | None, note: str = ""
) -> None:
    """Gives shared entries the values of their namesakes, each with its history."""
    _lock(stored, None)
    ids, edit, entries = _Ids(stored, None), Edit(author, note=note), list(entries)
    changes: list[Change] = []
    for part, model in MODELS.items():
        new: dict[int, Any] = {ids.of(model.shelf, e.name): e for e in entries if type(e) is part}
        subjects = list(model.objects.in_bulk(new).values())
        for subject, before in zip(subjects, tables.read_all(subjects), strict=True):
            after = _renumbered(subject, thaw(new[subject.pk], ids.of), before)
            if isinstance(subject, Template):
                after["portrait"] = portrait_after(subject, new[subject.pk])
            changes += advance(subject, before, after, ids.catalogue, edit)[1]
            tables.write_rows(subject, before, after)
        tables.update_all(model, subjects)
    Change.objects.bulk_create(changes)
    if changes:
        touch_catalogue(stored, None)


def _renumbered(subject: Tracked, after: Doc, before: Doc) -> Doc:
    """A row keeps the number of its namesake. Others get numbers that no old edit can name."""
    fresh = map(str, count(next_row(subject, before)))
    for name in subject.row_sets:
        kind, rows = subject.kinds()[name], list(after[name].values())
        assert isinstance(kind, Rows)
        if rows == list(before[name].values()):
            after = after | {name: before[name]}
            continue
        known = {row[kind.unique]: key for key, row in before[name].items() if kind.unique}
        numbered = {known.get(row.get(kind.unique)) or next(fresh): row for row in rows}
        after = after | {name: by_number(numbered)}
    return after


@transaction.atomic
def add_characters(
    stored: Game,
    characters: Iterable[character.Character],
    owner: User | None,
    *,
    origin: str = "Created",
) -> list[Character]:
    """Adds characters made of what the owner's catalogue has. A bad portrait is `Refused`.

    One that rides another of them goes on doing so. Any other is on foot.
    """
    if stored.archived:
        raise Refused(f"{stored} is archived, and takes no new characters.")
    scope, characters = _lock(stored, owner), list(characters)
    ids = _Ids(stored, owner)
    docs: list[Doc] = [
        pinned(thaw(each, ids.of), ids.catalogue) | {"shown": each.shown, "play": {}}
        for each in characters
    ]
    ids.catalogue.fetch_items(
        {row["item"] for doc in docs for row in doc["inventory"].values()} - {None}
    )
    made: list[Character] = _insert(Character, docs, scope, owner, origin)
    _seat(made, characters)
    for each, doc in zip(made, docs, strict=True):
        each.snapshot = snapshot_of(CharacterDraft(each, doc, ids.catalogue))
    copy_portraits(made, characters)
    copy_journals(zip(made, (each.journal for each in characters), strict=True))
    tables.update_all(Character, made)
    add_copies(stored, owner, zip(made, (each.copies for each in characters), strict=True))
    return made


def _seat(made: list[Character], characters: list[character.Character]) -> None:
    pairs = list(zip(made, characters, strict=True))
    mounts = {frozen.id: each for each, frozen in pairs if frozen.id}
    riders = {each: mounts[frozen.rides] for each, frozen in pairs if frozen.rides in mounts}
    for rider, mount in riders.items():
        rider.rides, mount.ridden = mount, True
    tables.update_all(Character, list(riders))


@transaction.atomic
def add_stashes(
    stored: Game,
    stashes: Iterable[campaign.Stash],
    author: User | None,
    owner: User | None,
    origin: str = "Created",
) -> list[Stash]:
    scope, stashes = _lock(stored, owner), list(stashes)
    ids, docs = _Ids(stored, owner), []
    for each in stashes:
        rows = tuple(replace(row, state="carried") for row in each.inventory)  # Nobody wears them.
        docs.append(thaw(replace(each, inventory=rows, shown=each.shown or each.party), ids.of))
    return _insert(Stash, docs, scope, author, origin)


def add_notes(
    stored: Game, notes: Iterable[campaign.Note], author: User | None, origin: str = "Created"
) -> list[Note]:
    docs = [thaw(each, lambda *_: 0) for each in notes]  # A note refers to nothing.
    return _insert(Note, docs, _Scope(stored, author), author, origin)


def add_game(frozen: game.Game, master: User | None, *, origin: str = "Created") -> Game:
    """A new game. Without a game master, site staff run it."""
    templates, characters = cleaned(frozen.templates), cleaned(frozen.characters)
    return _add_game(replace(frozen, templates=templates, characters=characters), master, origin)


@transaction.atomic
def _add_game(frozen: game.Game, master: User | None, origin: str) -> Game:
    stored = Game.objects.create(
        name=frozen.name,
        description=frozen.description,
        rules=asdict(frozen.rules),
        staff_run=master is None,
        open_sheets=frozen.open_sheets,
    )
    event(stored, master, origin).save()
    if master:
        Membership.objects.create(game=stored, user=master, role=Membership.Role.MASTER)
    entries, private = defaultdict[bool, list[parts.Entry]](list), frozen.private.names
    for name, model in LISTS.items():
        for entry in getattr(frozen, name):
            entries[(model.shelf, entry.name) in private].append(entry)
    add_entries(stored, entries[False], master, origin=origin)
    owner = master or (stand_in() if private else None)
    add_entries(stored, entries[True], master, owner=owner, origin=origin)
    # A file gives the wounds of copies twice, for programs that know nothing of encounters.
    entered = {one.character for each in frozen.encounters for one in each.combatants if one.name}
    entered.discard(None)
    cast = [replace(each, copies=()) if each.id in entered else each for each in frozen.characters]
    made = add_characters(stored, cast, owner, origin=origin)
    by_id = {each.id: character for each, character in zip(cast, made, strict=True) if each.id}
    add_encounters(stored, frozen.encounters, by_id, partial(_Ids(stored, owner).of, "templates"))
    add_stashes(stored, frozen.stashes, master, owner, origin)
    add_notes(stored, frozen.notes, master, origin)
    return stored
