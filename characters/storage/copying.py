"""Makes the rows for frozen inputs, without saving them. `copier` says when they are written."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from characters.models import (
    LISTS,
    MODELS,
    Change,
    Character,
    Entry,
    Game,
    Note,
    Stash,
    Template,
    Tracked,
    User,
)
from characters.models.history import keys_of
from characters.storage import tables
from characters.storage.batch import Batch, give_ids
from characters.storage.book import next_place
from characters.storage.catalogue import Catalogue, Stored
from characters.storage.documents import Doc, next_row
from characters.storage.drafts import CharacterDraft, Saddle
from characters.storage.encounter_files import add_copies
from characters.storage.frozen import thaw
from characters.storage.journal import copy_journals
from characters.storage.mentions import mentions_by_id
from characters.storage.portraits import copy_portraits
from characters.storage.record import Edit, event
from characters.storage.rewriting import rewrite, rewrites
from characters.storage.snapshots import snapshot_of
from characters.workers import progress
from rules import campaign, character, game, parts
from rules.names import name_key
from rules.parts import Rows
from rules.sheet import as_rider
from rules.spelling import Refused

AT_A_TIME = 100  # characters


def check_room(stored: Game, model: type[Entry], more: int, owner: User | None = None) -> None:
    """Refuses entries that would make a list longer than a game file may have."""
    kind = parts.kinds_of(game.Game)[model.listed_in]
    assert isinstance(kind, Rows)
    held = model.objects.in_catalogue(stored.pk, owner.pk if owner else None).count()
    if held + more > kind.most:
        raise Refused(f"A game can list at most {kind.most:,} {model.listed_in}.")


class Copying:
    """What is to be added to one game, in terms of one of its catalogues."""

    def __init__(self, stored: Game, catalogue: Catalogue, author: User | None, origin: str):
        self.game, self.catalogue, self.author, self.origin = stored, catalogue, author, origin
        self.batch = Batch()
        self.added = defaultdict[str, dict[int, Stored]](dict)  # entries, by shelf
        self._new_ids: dict[tuple[str, str], int] = {}
        self._old_ids: dict[str, dict[str, int]] = {}

    def id_of(self, shelf: str, name: str) -> int:
        key = name_key(name)
        if pk := self._new_ids.get((shelf, key)):
            return pk
        if shelf not in self._old_ids:
            self._old_ids[shelf] = {name_key(n): pk for n, pk in self.catalogue.ids(shelf).items()}
        return self._old_ids[shelf][key]

    def know(self, shelf: str, name: str, pk: int) -> None:
        """For an entry that is about to get this name."""
        self._new_ids[shelf, name_key(name)] = pk

    def _new(self, model: Any, docs: list[Doc], owner: User | None) -> list[Any]:
        made: list[Tracked] = [
            model(**tables.columns(model, doc), **keys_of(doc["name"]), game=self.game, owner=owner)
            for doc in docs
        ]
        for each, doc in zip(made, docs, strict=True):
            each.next_row = next_row(each, doc)
        give_ids(made)
        return made

    def _insert(self, model: Any, made: list[Any], docs: list[Doc]) -> list[Any]:
        tables.insert(self.batch, model, made, docs)
        events = (event(each, self.author, self.origin) for each in made)
        self.batch.insert(Change, events, with_ids=False)
        return made

    def entries(self, entries: Sequence[parts.Entry], owner: User | None) -> list[Entry]:
        """Their names must be free. They may refer to each other and to what the catalogue has."""
        everything = []
        for model in LISTS.values():
            if not (new := [entry for entry in entries if type(entry) is model.part]):
                continue
            progress.report(f"Preparing the {model.listed_in}")
            check_room(self.game, model, len(new), owner)
            docs = [thaw(entry, self.id_of) for entry in new]
            made = self._new(model, docs, owner)
            if model is Template:
                copy_portraits(self.batch, made, new)  # type: ignore[type-var]
            for each, entry, doc in zip(made, new, docs, strict=True):
                each.file_key = entry.key or ""
                self.know(model.shelf, each.name, each.pk)
                self.added[model.shelf][each.pk] = Stored(model, owner is not None, doc)
            everything += self._insert(model, made, docs)
        return everything

    def overwrite(self, entries: Sequence[parts.Entry]) -> bool:
        """Gives shared entries the values of their namesakes, and says whether any differed."""
        wanted = []
        for part, model in MODELS.items():
            new = {
                self.id_of(model.shelf, each.name): each for each in entries if type(each) is part
            }
            wanted += rewrites(self.batch, model, new, self.id_of)
        return rewrite(self.batch, wanted, self.catalogue, Edit(self.author, note=self.origin))

    def characters(
        self, cast: Sequence[character.Character], owner: User | None
    ) -> list[Character]:
        """One that rides another of them goes on doing so. Any other is on foot."""
        docs: list[Doc] = [
            mentions_by_id(thaw(each, self.id_of), self.catalogue)
            | {"shown": each.shown, "play": {}}
            for each in cast
        ]
        self.catalogue.fetch_items(
            {row["item"] for doc in docs for row in doc["inventory"].values()} - {None}
        )
        made: list[Character] = self._new(Character, docs, owner)
        saddles = self._seat(made, docs, cast)
        copy_portraits(self.batch, made, cast)
        for start in range(0, len(made), AT_A_TIME):
            progress.report("Working out the sheets", start, len(made))
            some = slice(start, start + AT_A_TIME)
            self._insert_with_snapshots(made[some], docs[some], saddles)
        pairs = list(zip(made, cast, strict=True))
        copy_journals(self.batch, ((each, frozen.journal) for each, frozen in pairs))
        add_copies(self.batch, self.game, owner, ((each, frozen.copies) for each, frozen in pairs))
        return made

    def _insert_with_snapshots(
        self, made: list[Character], docs: list[Doc], saddles: dict[int, Saddle]
    ) -> None:
        for each, doc in zip(made, docs, strict=True):
            draft = CharacterDraft(each, doc, self.catalogue)
            draft.saddle = saddles.get(each.pk)
            each.snapshot = snapshot_of(draft)
        self._insert(Character, made, docs)
        for each in made:
            del each.snapshot  # The batch has it as text, far smaller. Django reads it if asked.

    def _seat(
        self, made: list[Character], docs: list[Doc], cast: Sequence[character.Character]
    ) -> dict[int, Saddle]:
        """By the id of each mount."""
        places, saddles = {each.id: n for n, each in enumerate(cast) if each.id}, {}
        for rider, doc, frozen in zip(made, docs, cast, strict=True):
            if frozen.rides in places:
                mount, its_doc = made[places[frozen.rides]], docs[places[frozen.rides]]
                rider.rides, mount.ridden = mount, True
                if mount.pk not in saddles:
                    own = CharacterDraft(mount, its_doc, self.catalogue)
                    saddles[mount.pk] = Saddle(own.game, own.alone, ())
                seated = CharacterDraft(rider, doc | {"rides": mount.pk}, self.catalogue)
                riders = (*saddles[mount.pk].riders, as_rider(seated.game, seated.alone))
                saddles[mount.pk] = saddles[mount.pk]._replace(riders=riders)
        return saddles

    def stashes(self, stashes: Iterable[campaign.Stash], owner: User | None) -> list[Stash]:
        docs = []
        for each in stashes:
            rows = tuple(replace(row, state="carried") for row in each.inventory)  # None is worn.
            shown = each.shown or each.party
            docs.append(thaw(replace(each, inventory=rows, shown=shown), self.id_of))
        return self._insert(Stash, self._new(Stash, docs, owner), docs)

    def notes(self, notes: Iterable[campaign.Note]) -> list[Note]:
        notes = list(notes)
        docs = [thaw(each, self.id_of) for each in notes]
        made = self._new(Note, docs, self.author)
        for place, (each, note) in enumerate(zip(made, notes, strict=True), next_place(self.game)):
            each.place, each.file_key = place, note.key or ""
        return self._insert(Note, made, docs)
