"""The one answer to "what uses this entry?".

Only the present counts. A history, an encounter's steps and old transfers may name what has gone,
and going back to them is then refused. Goods that can be handed back count, as their receiver's.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from characters.models import LISTS, Character, Combatant, Encounter, Entry, Stash, Tracked
from characters.storage import tables
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.drafts import AnyDraft, CharacterDraft, load, make_draft
from characters.storage.play import PLAY_SHELVES, followed_play
from characters.storage.references import (
    Key,
    Walk,
    followed,
    followed_fields,
    followed_goods,
    named_by,
    shelves_of,
    walk_of,
)
from rules.kinds import Kind
from rules.parts import Rows, stored_kinds_of
from rules.references import references_in

USERS: tuple[type[Tracked], ...] = (Character, Stash, Encounter, *LISTS.values())
MOST_ASKED_FOR = 900  # ids in one query; for more it is quicker to read all of their games' rows
HAD = ("template", "abilities", "traits", "occupations", "inventory")
Uses = dict[type[Tracked], set[int]]  # the ids of the users, by their model


class Place(NamedTuple):
    """A column that names entries."""

    user: type[Tracked]
    table: type[Model]
    link: str  # from the table to its user; empty for the user's own table
    column: str
    shelves: set[str]
    walk: Walk

    def uses(self, shelf: str, ids: set[int], games: Collection[int]) -> Iterator[tuple[int, int]]:
        """Pairs of an entry's id and its user's."""
        field: Any = self.table._meta.get_field(self.column)
        in_game = f"{self.link}__game__in" if self.link else "game__in"
        rows: QuerySet[Any] = self.table._default_manager.filter(**{in_game: games}).order_by()
        rows = rows.values_list(self.column, self.link or "pk")
        if field.is_relation:
            if len(ids) <= MOST_ASKED_FOR:
                rows = rows.filter(**{f"{self.column}__in": ids})
            yield from (pair for pair in rows if pair[0] in ids)
            return
        for value, user in rows.exclude(**{self.column: field.get_default()}).iterator():
            named = named_by(self.walk, value)
            yield from ((pk, user) for its, pk in named if its == shelf and pk in ids)


def _places_of(model: type[Tracked]) -> Iterator[Place]:
    for name, kind in model.kinds().items():
        if name not in model.row_sets:
            yield Place(model, model, "", name, *walk_of(model, name))
            continue
        rows = model.row_sets[name]
        relation: Any = model._meta.get_field(rows.related)
        cells: dict[str, Kind] = (
            stored_kinds_of(kind.of) if isinstance(kind, Rows) else {rows.key: kind}
        )
        for column, cell in cells.items():
            where = relation.related_model, relation.field.name, column
            yield Place(model, *where, shelves_of(cell), partial(followed, cell))


@cache
def places() -> list[Place]:
    """Worked out from the kinds. A combatant is no part of a document, and has none."""
    combatant = partial(Place, Encounter, Combatant, "encounter")
    return [
        *(place for model in USERS for place in _places_of(model) if place.shelves),
        combatant("template", {"templates"}, lambda pk, follow: follow("templates", pk)),
        combatant("goods", {"items"}, followed_goods),
        combatant("play", PLAY_SHELVES, followed_play),
    ]


def uses_by_id(shelf: str, ids: Iterable[int], games: Collection[int]) -> dict[int, Uses]:
    """For those of these entries that are used, in a number of queries that ignores how many."""
    wanted, found = set(ids), defaultdict[int, Uses](dict)
    for place in places():
        if shelf in place.shelves:
            for pk, user in place.uses(shelf, wanted, games):
                found[pk].setdefault(place.user, set()).add(user)
    return dict(found)


def uses_of(entry: Entry) -> Uses:
    """What names it, in the trash and in private too. Empty if nothing does."""
    return uses_by_id(entry.shelf, [entry.pk], [entry.game_id]).get(entry.pk, {})


def only_planning(entry: Entry) -> set[int]:
    """The ids of the characters that name it in their plans, and nowhere else."""
    planning, having = set[int](), set[int]()
    for place in places():
        if place.user is Character and entry.shelf in place.shelves:
            users = (user for _, user in place.uses(entry.shelf, {entry.pk}, [entry.game_id]))
            (planning if place.column == "plan" else having).update(users)
    return planning - having


def size_of(uses: Uses) -> int:
    return sum(map(len, uses.values()))


def reached_by(entry: Entry) -> QuerySet[Character]:
    """The characters that use it, or use an entry that does."""
    characters, waiting = set[int](), [(entry.shelf, {entry.pk})]
    while waiting:  # It ends, since an entry refers only to the lists before its own.
        shelf, ids = waiting.pop()
        users: Uses = {}
        for uses in uses_by_id(shelf, ids, [entry.game_id]).values():
            for model, found in uses.items():
                users.setdefault(model, set()).update(found)
        characters |= users.get(Character, set())
        if shelf == "items":  # What is in an occupation's kit is no part of those who hold it.
            users.pop(LISTS["occupations"], None)
        waiting += [(model.shelf, ids) for model, ids in users.items() if issubclass(model, Entry)]
    return Character.objects.filter(pk__in=characters, trashed=False)


def private_parts(draft: CharacterDraft) -> list[Key]:
    """The private entries that a character has, and those that these refer to."""
    choices = {name: draft.doc[name] for name in HAD}
    had = named_by(partial(followed_fields, Character), choices)
    draft.catalogue.fetch_items(pk for shelf, pk in had if shelf == "items")
    private = [(shelf, pk) for shelf, pk in had if draft.catalogue.stored[shelf][pk].private]
    found = with_private_needs(draft.catalogue, private)
    return sorted(found, key=lambda key: (key[0] != "traits", key))


def with_private_needs(catalogue: Catalogue, entries: Iterable[Key]) -> list[Key]:
    """These, then the private entries that they refer to, and so on."""
    found = list(entries)
    for shelf, pk in found:  # It grows as it is read.
        for to, name in sorted(references_in(catalogue.entry(shelf, pk))):
            needed = catalogue.id_of(to, name)
            if catalogue.stored[to][needed].private and (to, needed) not in found:
                found.append((to, needed))
    return found


def drafts_using(uses: Uses) -> list[AnyDraft]:
    """Characters first, while the catalogues that they are read with are still cached."""
    drafts: list[AnyDraft] = []
    for model, ids in uses.items():
        rows: QuerySet[Any] = model._default_manager.filter(pk__in=ids)
        subjects = list(rows.select_related("game", "owner"))
        if model is Character:
            drafts[:0] = load(subjects)
        elif model is not Encounter:
            pairs = zip(subjects, tables.read_all(subjects), strict=True)
            drafts += [make_draft(each, doc, catalogue_for(each)) for each, doc in pairs]
    return drafts
