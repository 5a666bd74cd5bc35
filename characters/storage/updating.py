"""Stores an update, as `rules.editions` worked it out. All but `write` happens outside the lock."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import count
from typing import Any

from characters.models import LISTS, Game, Note, Tracked
from characters.models.entry import touch_catalogue
from characters.storage import tables
from characters.storage.book import put_in_order
from characters.storage.catalogue import Catalogue, Stored, catalogue_of
from characters.storage.copying import Copying
from characters.storage.documents import Doc
from characters.storage.frozen import thaw
from characters.storage.keyed import KEYED, id_in, place_in_game
from characters.storage.record import Edit
from characters.storage.rewriting import Rewrite, renumbered, rewrite, rewritten, stored_docs
from rules.editions.lines import Update
from rules.editions.places import NOTES, Links, list_of, shelf_of
from rules.editions.update import cover_of
from rules.parts import Nested

GAME = "game"  # the place of the game itself
UNUSED_ROW = 10**8  # above the number of any row that a template has ever had
Paths = dict[str, dict[str, tuple[Any, Any]]]


def catalogue_after(update: Update, shared: Catalogue) -> Callable[[Catalogue], Catalogue]:
    """Gives any owner's catalogue as the update would leave it, for working out sheets."""
    ids = dict(zip(update.added, count(-1, -1)))
    ids |= {place: id_in(place) for place in update.parts if place not in ids}
    by_name = {(shelf_of(place), each.name): ids[place] for place, each in update.parts.items()}
    entries = defaultdict[str, dict[int, Stored]](dict)
    for place in (*update.changed, *update.added):
        if model := LISTS.get(list_of(place)):
            pk, doc = ids[place], thaw(update.parts[place], lambda *name: by_name[name])
            if model.row_sets and pk > 0:  # A lost limb is known by its row.
                before = shared.stored[model.shelf][pk].doc
                doc = renumbered(model(next_row=UNUSED_ROW), doc, before)
            entries[model.shelf][pk] = Stored(model, False, doc)
    return lambda catalogue: catalogue.having_all(entries, {"rules": asdict(update.game.rules)})


class Updating:
    def __init__(self, stored: Game, update: Update, edit: Edit) -> None:
        self.game, self.update = Game.objects.get(pk=stored.pk), update
        self.copying = Copying(self.game, catalogue_of(stored), edit.author, edit.note)
        self.batch = self.copying.batch
        self.places = {place: place for place in update.parts}  # as they will be stored
        for place in update.parts.keys() - set(update.added):
            self.copying.know(shelf_of(place), update.parts[place].name, id_in(place))

        # What is added is written last, since it may take a name that another gives up.
        self._add()
        additions = self.batch.set_aside()
        self.rewrites = [*self._changed(), self._game()]
        catalogue = self.copying.catalogue.having_all(self.copying.added)
        rewrite(self.batch, self.rewrites, catalogue, edit)
        self.batch.call(additions.write)

    def _add(self) -> None:
        added = {place: self.update.parts[place] for place in self.update.added}
        notes = {place: each for place, each in added.items() if list_of(place) == NOTES}
        entries = [place for name in LISTS for place in added if list_of(place) == name]
        made = [
            *self.copying.entries([added[place] for place in entries], None),
            *self.copying.notes(notes.values()),
        ]
        self.places |= dict(zip([*entries, *notes], map(place_in_game, made), strict=True))

    def _changed(self) -> Iterator[Rewrite]:
        for subject, before in docs_at(self.update.changed):
            new = self.update.parts[place_in_game(subject)]
            yield rewritten(self.batch, subject, before, new, self.copying.id_of)

    def _game(self) -> Rewrite:
        game, before = self.update.game, tables.read(self.game)
        found = rewritten(self.batch, self.game, before, cover_of(game), self.copying.id_of)
        return found._replace(after=found.after | {"rules": asdict(game.rules)})

    @property
    def links(self) -> Links:
        return {place: self.places.get(own, own) for place, own in self.update.links.items()}

    @property
    def paths(self) -> Paths:
        """Each value that it changes, before and after. A list is one value."""
        return {
            GAME if isinstance(each.subject, Game) else place_in_game(each.subject): paths
            for each in self.rewrites
            if (paths := _paths(each))
        }

    @property
    def chapters(self) -> tuple[int, ...]:
        """In their new order."""
        parts = self.update.parts.items()
        places = (place for place, each in parts if list_of(place) == NOTES and each.chapter)
        return tuple(id_in(self.places[place]) for place in places)

    def write(self) -> None:
        """Under the game's lock."""
        self.batch.write()
        order_chapters(self.chapters)
        touch_catalogue(self.game, None)


def docs_at(places: Iterable[str]) -> list[tuple[Tracked, Doc]]:
    """The entries and notes that are still at these places of a game, with their documents."""
    ids = defaultdict[str, list[int]](list)
    for place in places:
        ids[list_of(place)].append(id_in(place))
    return [each for name, some in ids.items() for each in stored_docs(KEYED[name], some)]


def order_chapters(ids: Sequence[int]) -> None:
    notes = Note.objects.only("place").in_bulk(ids)
    put_in_order([notes[pk] for pk in ids if pk in notes])


def _paths(change: Rewrite) -> dict[str, tuple[Any, Any]]:
    subject, before, after = change
    found: dict[str, tuple[Any, Any]] = {}
    for name, new in after.items():
        if isinstance(subject.kinds()[name], Nested):
            found |= {f"{name}.{key}": (before[name][key], new[key]) for key in new}
        else:
            found[name] = before[name], new
    return {path: (old, new) for path, (old, new) in found.items() if old != new}
