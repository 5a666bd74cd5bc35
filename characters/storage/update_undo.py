"""Takes an update back. A value that someone has changed since is left, and named."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from characters.models import LISTS, Change, Entry, Game, Note, TakenUpdate, Tracked
from characters.models.entry import touch_catalogue
from characters.storage import tables
from characters.storage.batch import Batch, in_queries
from characters.storage.catalogue import Stored, catalogue_of
from characters.storage.documents import Doc, get, kind_at, put
from characters.storage.frozen import freeze
from characters.storage.keyed import (
    KEYED,
    entries_in,
    game_notes,
    never_disabilities,
    place_in_game,
)
from characters.storage.record import Edit, Outdated
from characters.storage.references import Key, followed_fields, named_by
from characters.storage.rewriting import Rewrite, free_names, rewrite
from characters.storage.updating import GAME, docs_at, order_chapters
from characters.storage.uses import uses_by_id
from rules import game
from rules.editions.fitting import RULED_OUT, misfits
from rules.editions.namesakes import role_of
from rules.editions.order import in_common, rearranged
from rules.editions.places import Placed, shelf_of, with_parts
from rules.names import free_name, name_key
from rules.spelling import Refused

BY_NOBODY = (Change.Act.UPDATE, Change.Act.EVENT)  # lines of history that are no person's edit


class Undoing:
    """All but `write` happens outside the lock. It is `Refused` if old values no longer fit.

    What the update added is deleted, unless it is in use or has been edited, and is then retired.
    What is `provided` by another setting too stays on offer.
    """

    def __init__(
        self, stored: Game, taken: TakenUpdate, edit: Edit, provided: Collection[str]
    ) -> None:
        self.game, self.taken, self.provided = Game.objects.get(pk=stored.pk), taken, provided
        self.catalogue = catalogue_of(stored)
        self.left: list[str] = []  # values that stay
        self.kept: dict[str, str] = {}  # by place, the name of each addition that is only retired
        self._existing = {
            (shelf, pk)
            for shelf in self.catalogue.stored
            for pk in self.catalogue.ids(shelf).values()
        }
        changed = docs_at(place for place in taken.paths if place != GAME)
        self._game = self._reverted(GAME, self.game, tables.read(self.game))
        self._rewrites = [self._reverted(place_in_game(each), each, doc) for each, doc in changed]

        added = docs_at(taken.added)
        staying = self._staying(added)
        self._gone = [each for each, _ in added if each not in staying]
        self.deleted = set(map(place_in_game, self._gone))
        self._rewrites += self._put_away([(each, doc) for each, doc in added if each in staying])
        self._check()
        self._chapters = self._chapters_in_order()
        self._batch = Batch()
        rewrite(self._batch, [*self._rewrites, self._game], self.catalogue, edit)

    def _reverted(self, place: str, subject: Tracked, before: Doc) -> Rewrite:
        after = before
        for path, (old, new) in self.taken.paths.get(place, {}).items():
            now = get(subject, before, path)
            # A rule's path has a dot, and names no entry.
            lacks = "." not in path and _named_by(subject, {path: old}) - self._existing
            if path == "shared" and old and not now and self._written_in_since(subject):
                self.left.append(f"{subject}, which stays secret")
            elif now == new and not lacks:
                after = put(subject, after, path, old)
            elif now != old:
                self.left.append(f"{subject} {kind_at(subject, path).label.lower()}")
        return Rewrite(subject, before, after)

    def _written_in_since(self, note: Tracked) -> bool:
        """By a person, who may have trusted it with a secret."""
        changes = note.changes.order_by("pk")
        later = changes.filter(pk__gt=changes.filter(run=self.taken.run).values("pk")[:1])
        return later.exclude(act__in=BY_NOBODY).exists()

    def _staying(self, added: list[tuple[Tracked, Doc]]) -> set[Tracked]:
        subjects = [each for each, _ in added]
        staying = {each for each in subjects if place_in_game(each) in self.provided}
        staying |= set(_edited(subjects))
        needed = self._used_by_others(subjects)
        for subject, _, after in self._rewrites:
            needed |= _named_by(subject, after)
        for model in reversed(LISTS.values()):  # An entry refers only to the lists before its own.
            for each, doc in added:
                if type(each) is model and (each in staying or (model.shelf, each.pk) in needed):
                    staying.add(each)
                    needed |= _named_by(each, doc)
        return staying

    def _used_by_others(self, added: list[Tracked]) -> set[Key]:
        """By anything but what the update added or changed."""
        own = {(type(each), each.pk) for each in (*added, *(r.subject for r in self._rewrites))}
        used = set()
        for shelf in self.catalogue.stored:
            if ids := [each.pk for each in added if shelf_of(place_in_game(each)) == shelf]:
                for pk, uses in uses_by_id(shelf, ids, [self.game.pk]).items():
                    if {(model, user) for model in uses for user in uses[model]} - own:
                        used.add((shelf, pk))
        return used

    def _put_away(self, staying: list[tuple[Tracked, Doc]]) -> list[Rewrite]:
        """They give way to the names and roles that come back."""
        if not staying:
            return []
        added = set(self.taken.added)
        rest = {place: each for place, each in self._parts().items() if place not in added}
        roles, names = set(map(role_of, rest.values())), defaultdict[str, set[str]](set)
        for place, each in rest.items():
            names[shelf_of(place)].add(name_key(each.name))
        found = []
        for subject, before in staying:
            place, after = place_in_game(subject), dict(before)
            if isinstance(subject, Entry):
                after["name"] = free_name(subject.name, names[subject.shelf])
                names[subject.shelf].add(name_key(after["name"]))
            if before.get("role") and before["role"] in roles:
                after["role"] = None
            if place not in self.provided:
                after |= {"shared": False} if isinstance(subject, Note) else {"retired": True}
                self.kept[place] = after["name"]
            found.append(Rewrite(subject, before, after))
        return found

    def _parts(self) -> Placed:
        """The game's entries and notes, as the rewrites so far would leave them."""
        notes = list(game_notes(self.game))
        docs: dict[Tracked, Doc] = dict(zip(notes, tables.read_all(notes), strict=True))
        entries = defaultdict[str, dict[int, Stored]](dict)
        for subject, _, after in self._rewrites:
            if isinstance(subject, Entry):
                entries[subject.shelf][subject.pk] = Stored(type(subject), False, after)
            elif subject in docs:
                docs[subject] = after
        catalogue = self.catalogue.having_all(entries)
        parts = entries_in(catalogue)
        for note, doc in docs.items():
            parts[place_in_game(note)] = freeze(Note.part, doc, catalogue.name_of)
        return parts

    def _check(self) -> None:
        parts = {place: each for place, each in self._parts().items() if place not in self.deleted}
        rules = self.catalogue.having(self.game, self._game.after).rules
        faults = list(misfits(with_parts(game.Game(name=self.game.name, rules=rules), parts)))
        ruled_out = never_disabilities(self.game)
        for subject, _, after in self._rewrites:
            if after.get("disability") and place_in_game(subject) in ruled_out:
                faults.append(f"{subject}: {RULED_OUT}")
        if faults:
            raise Refused(f"The update cannot be undone as things stand. {faults[0]}")

    def _chapters_in_order(self) -> list[int]:
        """Empty if they are to stay as they are."""
        held = list(self.game.notes.chapters().values_list("pk", flat=True))
        was, made, now = in_common(*self.taken.chapters, held)
        if now == made:
            return rearranged(held, was)
        if was not in (made, now):
            self.left.append("The order of the chapters")
        return []

    def write(self) -> None:
        """Under the lock for a removal. Raises `Outdated` if an addition has come into use."""
        free_names(each for each in self._gone if isinstance(each, Entry))
        self._batch.write()
        for model in reversed(KEYED.values()):
            if ids := [each.pk for each in self._gone if type(each) is model]:
                if issubclass(model, Entry) and uses_by_id(model.shelf, ids, [self.game.pk]):
                    raise Outdated
                for some in in_queries(ids):
                    model._default_manager.filter(pk__in=some).delete()
        order_chapters(self._chapters)
        touch_catalogue(self.game, None)


def _named_by(subject: Tracked, fields: Doc) -> set[Key]:
    return named_by(partial(followed_fields, type(subject)), fields)


def _edited(subjects: Iterable[Tracked]) -> Iterator[Tracked]:
    """By a person, and not only by a later update that has been undone."""
    by_model = defaultdict[type[Tracked], dict[int, Tracked]](dict)
    for each in subjects:
        if each.revision:
            by_model[type(each)][each.pk] = each
    for model, by_id in by_model.items():
        edits = Change.objects.of(model).exclude(act__in=BY_NOBODY)
        for some in in_queries(list(by_id)):
            ids = edits.filter(object_id__in=some).values_list("object_id", flat=True)
            yield from (by_id[pk] for pk in ids.distinct())
