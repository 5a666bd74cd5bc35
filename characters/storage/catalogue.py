"""The one loader from models: a game's catalogue as one owner's characters see it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple, TypeVar

from characters.models import (
    MODELS,
    Ability,
    Entry,
    Game,
    Gear,
    Item,
    Occupation,
    Template,
    Tracked,
    Trait,
    User,
)
from characters.storage.cache import StampedCache, weight
from characters.storage.documents import Doc
from characters.storage.frozen import P, freeze, thaw, thaw_field
from characters.storage.tables import read, read_all
from rules import equipment
from rules import game as rules_game
from rules.equipment import ITEM_TYPES
from rules.names import free_name, name_key
from rules.parts import Part
from rules.ruleset import Ruleset

K = TypeVar("K")
V = TypeVar("V")
ASSORTMENT = 200  # of each kind of item
_CATALOGUES: StampedCache["Catalogue"] = StampedCache(lambda _: 0)  # Each is its own source.
# Drafts keep their catalogues alive. So long lists are kept apart, and can go when unused.
LONG_LIST = 1000
_IN_FULL: StampedCache["Catalogue"] = StampedCache(lambda whole: whole.size_of_items)
_FROZEN_TOO = 2  # An entry is kept as a document, and as an input for `rules`.
_MOST_SHEETS = 200  # of templates, that a `memo` comes to hold


class Stored(NamedTuple):
    model: type[Entry]
    private: bool
    doc: Doc

    @property
    def retired(self) -> bool:
        return bool(self.doc["retired"])


class Gone(KeyError):
    """Something names an entry that a catalogue lacks, as when it was deleted a moment ago."""


class _Shelf(dict[K, V]):
    def __missing__(self, key: K) -> V:
        raise Gone(key)


def _stored(entries: list[Any]) -> dict[int, Stored]:
    pairs = zip(entries, read_all(entries), strict=True)
    return {e.pk: Stored(type(e), e.owner_id is not None, doc) for e, doc in pairs}


def _told_apart(rows: list[tuple[int, str, bool]]) -> dict[int, str]:
    """Names by id. A private name that meets a shared one gets a suffix."""
    names = {pk: name for pk, name, _ in rows}
    if private := [(pk, name) for pk, name, own in rows if own]:
        shared = {name_key(name) for _, name, own in rows if not own}
        taken = shared | {name_key(name) for _, name in private}
        for pk, name in private:
            if name_key(name) in shared:
                names[pk] = free_name(name, taken)
                taken.add(name_key(names[pk]))
    return _Shelf(names)


class Catalogue:
    """Items are read only when asked for, so a long equipment list slows nothing down."""

    def __init__(
        self, game_id: int, owner_id: int | None, doc: Doc, stored: dict[str, dict[int, Stored]]
    ) -> None:
        self.game_id, self.owner_id, self.doc = game_id, owner_id, doc
        self.stored: dict[str, dict[int, Stored]] = {
            shelf: _Shelf(entries) for shelf, entries in stored.items()
        }
        self.rules = Ruleset(**doc["rules"])
        self._frozen: dict[tuple[str, int], Any] = {}
        self._ids: dict[tuple[str, str], int] = _Shelf()
        self.memo: dict[Any, Any] = {}  # results that depend on this catalogue alone
        self.size_of_items: int = 0
        self.names = {
            shelf: _told_apart([(pk, e.doc["name"], e.private) for pk, e in entries.items()])
            for shelf, entries in stored.items()
            if shelf != "items"
        }

    @property
    def size(self) -> int:
        """About how many bytes it takes, with all that it has read so far."""
        names = len(vars(self).get("item_names", ()))
        return self._size_without_items + self.size_of_items + 300 * names

    @cached_property
    def _size_without_items(self) -> int:
        docs = [each.doc for shelf in self.names for each in self.stored[shelf].values()]
        sheets = min(len(self.stored["templates"]), _MOST_SHEETS)
        return _FROZEN_TOO * weight(docs) + sheets * self.size_of_a_sheet

    @property
    def size_of_a_sheet(self) -> int:
        """One that has bought and carries nothing."""
        return 15_000 + 200 * len(self.stored["abilities"])

    def having(self, subject: Entry | Game, doc: Doc) -> "Catalogue":
        """This catalogue as it would be if the subject were `doc`."""
        if isinstance(subject, Game):
            return Catalogue(self.game_id, self.owner_id, doc, self.stored)
        stored = Stored(type(subject), subject.owner_id is not None, doc)
        return self.having_all({subject.shelf: {subject.pk: stored}})

    def with_shared_items(self, items: Mapping[int, equipment.Item]) -> "Catalogue":
        """This catalogue as it would be if these shared items had these values."""
        stored = {
            pk: Stored(MODELS[type(item)], False, thaw(item, self.id_of))
            for pk, item in items.items()
        }
        return self.having_all({"items": stored})

    def having_all(
        self, entries: Mapping[str, Mapping[int, Stored]], game: Doc | None = None
    ) -> "Catalogue":
        """The same with these entries, by shelf, and these of the game's own values."""
        stored = self.stored | {
            shelf: {**self.stored[shelf], **some} for shelf, some in entries.items()
        }
        return Catalogue(self.game_id, self.owner_id, self.doc | (game or {}), stored)

    def fetch_items(self, ids: Iterable[int]) -> list[int]:
        """Reads these items, and returns the ids of those that are in this catalogue."""
        known = self.stored["items"]
        ids = list(ids)
        if missing := set(ids) - known.keys():
            self._read_items(pk__in=missing)
        return [pk for pk in ids if pk in known]

    def _read_items(self, **which: set[int]) -> list[int]:
        items = Item.objects.in_catalogue(self.game_id, self.owner_id).filter(**which)
        items = items.select_related("weapon", "armor", "gear").order_by("pk")
        for item in items:
            whole = next(getattr(item, k) for k in ("weapon", "armor", "gear") if hasattr(item, k))
            stored = _stored([whole])[item.pk]
            if self.stored["items"].setdefault(item.pk, stored) is stored:
                self.size_of_items += _FROZEN_TOO * weight(stored.doc)
        return [item.pk for item in items]

    @cached_property
    def item_names(self) -> dict[int, str]:
        items = Item.objects.in_catalogue(self.game_id, self.owner_id).order_by("pk")
        rows = items.values_list("pk", "name", "owner")
        return _told_apart([(pk, name, owner is not None) for pk, name, owner in rows])

    @cached_property
    def gear(self) -> list[tuple[int, bool]]:
        """The id of each piece, and whether it is retired, by name."""
        pieces = Gear.objects.in_catalogue(self.game_id, self.owner_id).order_by("sort_key")
        return list(pieces.values_list("pk", "retired"))

    def name_of(self, shelf: str, pk: int) -> str:
        if shelf != "items":
            return self.names[shelf][pk]
        if pk not in self.stored["items"]:
            self.fetch_items([pk])
        stored = self.stored["items"][pk]
        name: str = stored.doc["name"]
        # `item_names` is read from the database, where an item that is being renamed still has
        # its old name. So it is trusted only to add a suffix to the name in hand.
        suffixed = stored.private and self.item_names.get(pk, "").startswith(f"{name[:90]} (")
        return self.item_names[pk] if suffixed else name

    def ids(self, shelf: str) -> dict[str, int]:
        names = self.item_names if shelf == "items" else self.names[shelf]
        return {name: pk for pk, name in names.items()}

    def id_of(self, shelf: str, name: str) -> int:
        """An entry that is in hand is found without reading the whole list of items."""
        if (shelf, name) not in self._ids:
            self._ids |= {(shelf, each): pk for each, pk in self.ids(shelf).items()}
        return self._ids[shelf, name]

    def frozen(self, part: type[P], values: Mapping[str, Any]) -> P:
        """A part from the values of its fields, which refer by id as a form's do."""
        return freeze(part, dict(values), self.name_of)

    def field_value(self, part: Part, name: str) -> Any:
        """A field of a part as its form has it, with ids for references."""
        return thaw_field(part, name, self.id_of)

    def entry(self, shelf: str, pk: int) -> Any:
        """The frozen input for an entry."""
        if (entry := self._frozen.get((shelf, pk))) is None:
            name, stored = self.name_of(shelf, pk), self.stored[shelf][pk]
            doc = stored.doc | {"name": name}
            if stored.private and doc.get("role") in self._shared_roles:
                doc["role"] = None
            entry = self._frozen[shelf, pk] = freeze(stored.model.part, doc, self.name_of)
            self._ids[shelf, name] = pk
        return entry

    @cached_property
    def _shared_roles(self) -> set[str]:
        return {e.doc["role"] for e in self.stored["abilities"].values() if not e.private} - {None}

    def entries(self, shelf: str) -> dict[int, Any]:
        if shelf == "items":
            return self._in_full()._items
        return {pk: self.entry(shelf, pk) for pk in self.stored[shelf]}

    def _in_full(self) -> "Catalogue":
        if len(self.item_names) <= LONG_LIST:
            return self
        if (whole := _IN_FULL.get(self, "")) is None:
            whole = self.having_all({})
            if whole._items:  # They are read first, so that they are weighed.
                _IN_FULL.put(self, "", whole, self)
        return whole

    @cached_property
    def _items(self) -> dict[int, equipment.Item]:
        return {pk: self.entry("items", pk) for pk in self._read_items()}

    def kit_ids(self, occupations: Iterable[int]) -> list[int]:
        """The items that these occupations issue."""
        kits = (self.stored["occupations"][pk].doc["kit"] for pk in occupations)
        return sorted({row["item"] for kit in kits for row in kit.values()})

    @cached_property
    def game(self) -> rules_game.Game:
        """The game without its equipment or characters."""
        # In one query, and not one for each name.
        self.fetch_items(self.kit_ids(self.stored["occupations"]))
        lists: Any = {shelf: tuple(self.entries(shelf).values()) for shelf in self.names}
        about = {name: self.doc[name] for name in ("name", "description", "as_typed")}
        return rules_game.Game(rules=self.rules, **about, **lists)

    def on_offer(self, shelf: str, *, private: bool) -> dict[int, Any]:
        """What a character may take. Only their owner may choose the `private` ones."""
        if shelf == "items":
            whole = self._in_full()
            entries, stored = whole._items, whole.stored[shelf]
        else:
            entries, stored = self.entries(shelf), self.stored[shelf]
        return {
            pk: entry
            for pk, entry in entries.items()
            if not entry.retired and (private or not stored[pk].private)
        }

    def assortment(self, *, private: bool) -> list[int]:
        """The ids of the items on offer, or in a kit that is.

        Of a long list, an even spread stands for the rest.
        """
        if (key := ("assortment", private)) not in self.memo:
            ids = self.kit_ids(self.on_offer("occupations", private=private))
            owner = self.owner_id if private else None
            for part in ITEM_TYPES.values():
                offered = MODELS[part].objects.in_catalogue(self.game_id, owner)
                listed = list(offered.filter(retired=False).values_list("pk", flat=True))
                ids += sorted(listed)[:: ceil(len(listed) / ASSORTMENT) or 1]
            self.memo[key] = sorted(set(ids))
        return list(self.memo[key])

    def game_with(self, item_ids: Iterable[int] | None = None) -> rules_game.Game:
        """The game with these items and their ammunition, or with all items."""
        if item_ids is None:
            items = list(self.entries("items").values())
        else:
            ids, stored = self.fetch_items(item_ids), self.stored["items"]
            shots = self.fetch_items(filter(None, [stored[pk].doc.get("ammunition") for pk in ids]))
            items = [self.entry("items", pk) for pk in dict.fromkeys(ids + shots)]
        lists: Any = {
            name: tuple(item for item in items if type(item) is part)
            for name, part in ITEM_TYPES.items()
        }
        return replace(self.game, **lists)


def catalogue_of(stored_game: Game, owner: User | None = None) -> Catalogue:
    """The shared entries, and the owner's private ones."""
    owner_id, private_stamp = (owner.pk, owner.stamp) if owner and owner.stamp else (None, "")
    key, stamp = (stored_game.pk, owner_id), stored_game.stamp + private_stamp
    if catalogue := _CATALOGUES.get(key, stamp):
        return catalogue
    # Others may write between these queries. In this order, every entry that a list refers to is
    # in a list that is read after it.
    stored = {
        model.shelf: _stored(list(model.objects.in_catalogue(*key).order_by("pk")))
        for model in (Occupation, Template, Trait, Ability)
    }
    catalogue = Catalogue(*key, read(stored_game), stored | {"items": {}})
    return _CATALOGUES.put(key, stamp, catalogue, catalogue)


def unsaved_catalogue(
    game_id: int, owner_id: int | None, doc: Doc, entries: Mapping[str, dict[int, Stored]]
) -> Catalogue:
    """That of a game which is not in the database yet. No two entries may share a name."""
    stored = {model.shelf: entries.get(model.shelf, {}) for model in MODELS.values()}
    catalogue = Catalogue(game_id, owner_id, doc, stored)
    catalogue.item_names = {pk: each.doc["name"] for pk, each in stored["items"].items()}
    return catalogue


def catalogue_for(subject: Tracked) -> Catalogue:
    if isinstance(subject, Game):
        return catalogue_of(subject)
    return catalogue_of(subject.game, subject.owner)  # type: ignore[attr-defined]
