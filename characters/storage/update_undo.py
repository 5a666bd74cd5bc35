"""Takes an update back. A value that someone has changed since is left, and named."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from characters.models import LISTS, Entry, Game, Note, TakenUpdate
from characters.models.entry import touch_catalogue
from characters.storage.batch import Batch
from characters.storage.book import frozen_notes
from characters.storage.catalogue import Catalogue, Stored, catalogue_of
from characters.storage.documents import get, kind_at, put
from characters.storage.editions import KEYED, game_notes, id_in, place_in_game, private_templates
from characters.storage.frozen import freeze
from characters.storage.record import Edit
from characters.storage.references import named_by, walk_of
from characters.storage.rewriting import Rewrite, free_names, rewrite, stored_docs
from characters.storage.updating import GAME, order_chapters
from characters.storage.uses import uses_by_id
from rules.editions.fitting import misfits
from rules.editions.places import NOTES, list_of
from rules.names import free_name, name_key
from rules.spelling import Refused


class Undoing:
    """All but `write` happens outside the lock. It is `Refused` if old values no longer fit."""

    def __init__(self, stored: Game, taken: TakenUpdate, edit: Edit) -> None:
        self.game, self.taken, self.edit = stored, taken, edit
        self.catalogue = catalogue_of(stored)
        self.whole = {shelf: self.catalogue.entries(shelf) for shelf in self.catalogue.stored}
        self.left: list[str] = []  # values that stay
        self.kept: list[str] = []  # what it added, and that is now in use or has been edited
        subjects = _subjects([place for place in taken.paths if place != GAME])
        subjects += stored_docs(Game, [stored.pk])
        self.rewrites = [self._reversed(*each) for each in subjects]
        self.added = [subject for subject, _ in _subjects(taken.added)]
        self.after = self._catalogue_after()
        self._check()
        self.batch = Batch()
        rewrite(self.batch, self.rewrites, self.catalogue, edit)
        self.game = self.rewrites[-1].subject  # type: ignore[assignment]

    def _reversed(self, subject: Any, before: dict[str, Any]) -> Rewrite:
        after, place = before, GAME if isinstance(subject, Game) else place_in_game(subject)
        for path, (old, new) in self.taken.paths.get(place, {}).items():
            now = get(subject, before, path)
            if now == new and self._is_whole(subject, path, old):
                after = put(subject, after, path, old)
            elif now != old:
                self.left.append(f"{subject} {kind_at(subject, path).label.lower()}")
        return Rewrite(subject, before, after)

    def _is_whole(self, subject: Any, path: str, old: Any) -> bool:
        """Whether all that an old value names is still there."""
        if "." in path:
            return True
        named = named_by(walk_of(type(subject), path)[1], old)
        return all(pk in self.whole[shelf] for shelf, pk in named)

    def _catalogue_after(self) -> Catalogue:
        entries = defaultdict[str, dict[int, Stored]](dict)
        for subject, _, after in self.rewrites:
            if isinstance(subject, Entry):
                entries[subject.shelf][subject.pk] = Stored(type(subject), False, after)
        return self.catalogue.having_all(entries, self.rewrites[-1].after)

    def _check(self) -> None:
        """Without what the update added, which gives way."""
        added = set(self.taken.added)
        lists: Any = {name: [] for name in KEYED}
        for shelf in self.whole:
            for pk, entry in self.after.entries(shelf).items():
                listed_in = next(name for name, each in LISTS.items() if each.part is type(entry))
                if f"{listed_in}:{pk}" not in added:
                    lists[listed_in].append(entry)
        notes = [each for each in game_notes(self.game) if place_in_game(each) not in added]
        by_id = dict(zip((each.pk for each in notes), frozen_notes(notes), strict=True))
        for subject, _, after in self.rewrites:
            if isinstance(subject, Note) and subject.pk in by_id:
                by_id[subject.pk] = freeze(Note.part, after, self.after.name_of)
        self.rest = replace(self.after.game, **lists | {NOTES: list(by_id.values())})
        for words in misfits(self.rest, private_templates(self.game)):
            raise Refused(f"The update cannot be undone as things stand. {words}")

    def write(self) -> None:
        """Under the game's lock, since a character may take up what was added at any moment."""
        entries = [each for each in self.added if isinstance(each, Entry)]
        free_names(entries)
        self.batch.write()
        self._retire(self._delete_unused(entries))
        notes = [each for each in self.added if isinstance(each, Note)]
        self.kept += [each.name for each in notes if each.revision]
        Note.objects.filter(pk__in=[each.pk for each in notes if not each.revision]).delete()
        self._order_chapters()
        touch_catalogue(self.game, None)

    def _delete_unused(self, entries: list[Entry]) -> list[Entry]:
        """Returns the rest. The last list goes first, since it may be all that uses another."""
        kept = []
        for model in reversed(LISTS.values()):
            if some := [each for each in entries if type(each) is model]:
                used = uses_by_id(model.shelf, (each.pk for each in some), [self.game.pk])
                kept += [each for each in some if each.pk in used or each.revision]
                gone = [each.pk for each in some if not (each.pk in used or each.revision)]
                model.objects.filter(pk__in=gone).delete()
        return kept

    def _retire(self, kept: list[Entry]) -> None:
        names = defaultdict[str, set[str]](set)
        for listed_in, model in LISTS.items():
            names[model.shelf] |= {name_key(each.name) for each in getattr(self.rest, listed_in)}
        roles = {each.role for each in self.rest.abilities}
        wanted = []
        for subject, before in _subjects([place_in_game(each) for each in kept]):
            name = free_name(subject.name, names[subject.shelf])
            names[subject.shelf].add(name_key(name))
            after = before | {"name": name, "retired": True}
            after |= {"role": None} if "role" in before and before["role"] in roles else {}
            subject.key = name_key(name)
            type(subject).objects.filter(pk=subject.pk).update(key=subject.key)
            wanted.append(Rewrite(subject, before, after))
            self.kept.append(name)
        rewrite(self.batch, wanted, self.catalogue, self.edit)
        self.batch.write()

    def _order_chapters(self) -> None:
        before, after = self.taken.chapters
        held = list(self.game.notes.chapters().values_list("pk", flat=True))
        both = set(before) & set(after) & set(held)
        was, made, now = ([pk for pk in each if pk in both] for each in (before, after, held))
        if now == made:
            moved = dict(zip(now, was, strict=True))
            order_chapters(tuple(moved.get(pk, pk) for pk in held))


def _subjects(places: Any) -> list[tuple[Any, dict[str, Any]]]:
    """Those that are still there, with their documents."""
    ids = defaultdict[str, list[int]](list)
    for place in places:
        ids[list_of(place)].append(id_in(place))
    return [each for name, some in ids.items() for each in stored_docs(KEYED[name], some)]
