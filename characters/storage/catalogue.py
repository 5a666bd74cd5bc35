"""The one loader from models: a game's catalogue as one owner's characters see it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from characters.models import Ability, Entry, Game, Item, Occupation, Template, User
from characters.storage.cache import StampedCache
from characters.storage.documents import Doc
from characters.storage.frozen import freeze
from characters.storage.tables import read, read_all
from rules import game as frozen
from rules.character import Character
from rules.equipment import ITEM_TYPES
from rules.names import free_name, name_key
from rules.ruleset import Ruleset
from rules.sheet import Sheet, make_sheet

_CATALOGUES: StampedCache["Catalogue"] = StampedCache(32)


class Stored(NamedTuple):
    model: type[Entry]
    private: bool
    doc: Doc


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
    return names


class Catalogue:
    """Items are read only when asked for, so a long equipment list slows nothing down."""

    def __init__(
        self, game_id: int, owner_id: int | None, doc: Doc, stored: dict[str, dict[int, Stored]]
    ) -> None:
        self.game_id, self.owner_id, self.doc, self.stored = game_id, owner_id, doc, stored
        self.rules = Ruleset(**doc["rules"])
        self._frozen: dict[tuple[str, int], Any] = {}
        self.memo: dict[Any, Any] = {}  # for whatever holds as long as the catalogue does
        self.names = {
            shelf: _told_apart([(pk, e.doc["name"], e.private) for pk, e in entries.items()])
            for shelf, entries in stored.items()
            if shelf != "items"
        }

    def having(self, subject: Entry | Game, doc: Doc) -> "Catalogue":
        """This catalogue as it would be if the subject were `doc`."""
        if isinstance(subject, Game):
            return Catalogue(self.game_id, self.owner_id, doc, self.stored)
        stored = Stored(type(subject), subject.owner_id is not None, doc)
        return self.with_entries(subject.shelf, {subject.pk: stored})

    def with_entries(self, shelf: str, entries: Mapping[int, Stored]) -> "Catalogue":
        stored = self.stored | {"items": dict(self.stored["items"])}
        stored[shelf] = {**stored[shelf], **entries}
        return Catalogue(self.game_id, self.owner_id, self.doc, stored)

    def fetch_items(self, ids: Iterable[int] | None = None) -> list[int]:
        """Reads these items, or all, and returns the ids of those that are in this catalogue."""
        known = self.stored["items"]
        items = Item.objects.none()
        if ids is None or (missing := set(ids := list(ids)) - known.keys()):
            items = Item.objects.in_catalogue(self.game_id, self.owner_id).order_by("pk")
            items = items if ids is None else items.filter(pk__in=missing)
            items = items.select_related("weapon", "armor", "gear")
        for item in items:
            whole = next(getattr(item, k) for k in ("weapon", "armor", "gear") if hasattr(item, k))
            known.setdefault(item.pk, _stored([whole])[item.pk])
        return [item.pk for item in items] if ids is None else [pk for pk in ids if pk in known]

    @cached_property
    def item_names(self) -> dict[int, str]:
        items = Item.objects.in_catalogue(self.game_id, self.owner_id).order_by("pk")
        rows = items.values_list("pk", "name", "owner")
        return _told_apart([(pk, name, owner is not None) for pk, name, owner in rows])

    def name_of(self, shelf: str, pk: int) -> str:
        if shelf != "items":
            return self.names[shelf][pk]
        if pk not in self.stored["items"]:
            self.fetch_items([pk])
        stored = self.stored["items"][pk]
        name: str = stored.doc["name"]
        # Only a suffix comes from the table, which has the old name during a renaming.
        suffixed = stored.private and self.item_names.get(pk, "").startswith(f"{name[:90]} (")
        return self.item_names[pk] if suffixed else name

    def ids(self, shelf: str) -> dict[str, int]:
        names = self.item_names if shelf == "items" else self.names[shelf]
        return {name: pk for pk, name in names.items()}

    def entry(self, shelf: str, pk: int) -> Any:
        """The frozen input for an entry."""
        if (entry := self._frozen.get((shelf, pk))) is None:
            name, stored = self.name_of(shelf, pk), self.stored[shelf][pk]
            doc = stored.doc | {"name": name}
            if stored.private and doc.get("role") in self._shared_roles:
                doc["role"] = None
            entry = self._frozen[shelf, pk] = freeze(stored.model.part, doc, self.name_of)
        return entry

    @cached_property
    def _shared_roles(self) -> set[str]:
        return {e.doc["role"] for e in self.stored["abilities"].values() if not e.private} - {None}

    def entries(self, shelf: str) -> dict[int, Any]:
        ids = self.fetch_items() if shelf == "items" else self.stored[shelf]
        return {pk: self.entry(shelf, pk) for pk in ids}

    @cached_property
    def game(self) -> frozen.Game:
        """The game without its equipment or characters."""
        lists: Any = {shelf: tuple(self.entries(shelf).values()) for shelf in self.names}
        about = {name: self.doc[name] for name in ("name", "description")}
        return frozen.Game(rules=self.rules, **about, **lists)

    def game_with(self, item_ids: Iterable[int] | None = None) -> frozen.Game:
        """The game with these items, or with all of them."""
        items = [self.entry("items", pk) for pk in self.fetch_items(item_ids)]
        lists: Any = {
            name: tuple(item for item in items if type(item) is part)
            for name, part in ITEM_TYPES.items()
        }
        return replace(self.game, **lists)

    def sheet(self, doc: Doc) -> Sheet:
        """The sheet for a character's document."""
        used = self.game_with(dict.fromkeys(row["item"] for row in doc["inventory"].values()))
        return make_sheet(used, freeze(Character, doc, self.name_of))


def catalogue_of(stored_game: Game, owner: User | None = None) -> Catalogue:
    """The shared entries, and the owner's private ones."""
    owner_id, private_stamp = (owner.pk, owner.stamp) if owner and owner.stamp else (None, "")
    key, stamp = (stored_game.pk, owner_id), stored_game.stamp + private_stamp
    if catalogue := _CATALOGUES.get(key, stamp):
        return catalogue
    # Entries are never deleted, so reading what refers before what is referred to finds all.
    stored = {
        model.shelf: _stored(list(model.objects.in_catalogue(*key).order_by("pk")))
        for model in (Occupation, Template, Ability)
    }
    catalogue = Catalogue(*key, read(stored_game), stored | {"items": {}})
    return _CATALOGUES.put(key, stamp, catalogue)
