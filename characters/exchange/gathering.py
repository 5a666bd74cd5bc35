"""Gathers stored things into the game that a download holds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from characters import models
from characters.models.character import CharacterQuerySet
from characters.operations.riding import parted
from characters.operations.subset import file_for, needed_by
from characters.storage.book import frozen_notes, setting_of
from characters.storage.catalogue import Catalogue, catalogue_for, catalogue_of
from characters.storage.drafts import H, holder_draft
from characters.storage.encounter_files import EncountersToExport
from characters.storage.followed import followed_by
from characters.storage.journal import journals
from characters.storage.keyed import KEYED
from characters.storage.portraits import illustrated, with_images
from characters.storage.rehoming import is_copy
from characters.storage.sheets import sheets_to_hand_out
from rules.abilities import Ability
from rules.belongings import Pack
from rules.campaign import Private, Stash
from rules.character import Character
from rules.editions.places import NOTES
from rules.game import Game
from rules.names import free_name, name_key
from rules.parts import Entry, Keyed
from rules.references import SHELVES, P, renamed
from rules.sheet import Sheet
from rules.template import Template

K = TypeVar("K", bound=Keyed)
Names = set[tuple[str, str]]  # each a shelf and a name


def template_file(template: models.Template) -> Game:
    catalogue = catalogue_for(template)
    return illustrated(file_for(catalogue.game, catalogue.entry("templates", template.pk)))


def character_file(character: models.Character, sheet: Sheet, user: models.Anyone) -> Game:
    """Others get only those of the owner's private abilities and traits that it uses."""
    own = [character] if user.pk and character.is_editable_by(user) else []
    journal = journals(own, user).get(character.pk, ())
    alone = replace(_packed(sheet.character, sheet.game), id=None, rides=None, journal=journal)
    file = replace(illustrated(file_for(sheet.game, alone)), left_out=parted([character]))
    if character.owner_id == user.pk:
        return file
    known = _names(catalogue_of(character.game).game) | _needs(sheet.game, alone)
    lists: Any = {
        shelf: tuple(each for each in getattr(file, shelf) if (shelf, each.name) in known)
        for shelf in ("abilities", "traits")
    }
    return replace(file, **lists)


class _Held(NamedTuple):
    """A character or a stash, with the entries that it is made of and their owner."""

    part: Any
    game: Game
    owner_id: int | None


def game_file(stored: models.Game, user: models.Anyone | None) -> Game:
    """What this user may see of a game; with None, all of it. The trash stays behind."""
    characters = stored.characters.filter(trashed=False)
    stashes = stored.stashes.filter(trashed=False)
    notes = stored.notes.filter(trashed=False, character=None).in_order()
    if user is not None:
        characters = characters.visible_to(user)
        stashes = stashes.visible_to(user)
        notes = notes.of_games(user)
    made = _gathered(stored, user, characters, stashes, notes, EncountersToExport(stored, user))
    if user is None or stored.is_run_by(user):  # A setting's id is also its secret link.
        return replace(made, follows=followed_by(stored, made, notes))
    return made


def trash_file(stored: models.Game, user: models.User) -> Game | None:
    """What this user could take out of a game's trash, if anything. Journal entries are notes."""
    own = stored.characters.editable_by(user)
    characters = own.filter(trashed=True)
    stashes = stored.stashes.visible_to(user).filter(trashed=True)
    entries = stored.notes.filter(owner=user, character__in=own)
    notes = (stored.notes.of_games(user) | entries).filter(trashed=True).order_by("pk")
    if not (characters.exists() or stashes.exists() or notes.exists()):
        return None
    no_fights = EncountersToExport(stored, AnonymousUser())
    return _gathered(stored, user, characters, stashes, notes, no_fights)


def _gathered(
    stored: models.Game,
    user: models.Anyone | None,
    characters: CharacterQuerySet,
    stashes: QuerySet[models.Stash],
    notes: QuerySet[models.Note],
    fights: EncountersToExport,
) -> Game:
    characters = characters.order_by("pk")
    stashes = stashes.select_related("game", "owner").order_by("pk")
    mounts = {each.rides_id for each in characters}
    named = mounts | fights.characters
    ids = {each.pk: str(n) for n, each in enumerate(characters) if each.pk in named}
    held = _characters(characters.select_related("game", "owner"), user, ids, fights)
    for each in map(holder_draft, stashes):
        held.append(_Held(each.frozen, each.game, each.subject.owner_id))

    keys = _Keys(stored)
    file, new_names = _File(setting_of(stored), catalogue_of(stored), keys), {}
    for owner in models.User.objects.filter(pk__in=_owners_of_entries(stored)).order_by("pk"):
        whole = user is None or user.pk == owner.pk
        theirs = [h for h in held if h.owner_id == owner.pk]
        if whole or theirs:
            needs = (_needs(holder.game, holder.part) for holder in theirs)
            wanted = None if whole else set().union(*needs)
            new_names[owner.pk] = file.add_private(catalogue_of(stored, owner), wanted)
    parts = []
    for holder in held:
        renamed = new_names.get(holder.owner_id or 0, {})
        parts.append(_following(_packed(holder.part, holder.game), renamed))
    written = zip(notes, frozen_notes(notes), strict=True)
    return replace(
        file.with_characters(each for each in parts if isinstance(each, Character)),
        stashes=tuple(each for each in parts if isinstance(each, Stash)),
        notes=tuple(keys.given(NOTES, note.pk, each) for note, each in written),
        encounters=fights.for_file(ids, partial(_template_name, stored, new_names)),
        open_sheets=stored.open_sheets,
        left_out=parted(characters),
    )


def _template_name(
    stored: models.Game, new_names: dict[int, dict[tuple[str, str], str]], template: models.Template
) -> str | None:
    """None for someone else's private one, which the file does not have."""
    name = catalogue_of(stored, template.owner).name_of("templates", template.pk)
    return (
        new_names.get(template.owner_id, {}).get(("templates", name)) if template.owner_id else name
    )


def _characters(
    characters: CharacterQuerySet,
    user: models.Anyone | None,
    ids: dict[int, str],
    fights: EncountersToExport,
) -> list[_Held]:
    own = characters if user is None else characters.editable_by(user)
    own_ids = set(own.values_list("pk", flat=True))
    written = journals([each for each in characters if each.pk in own_ids], user)
    return [
        _Held(
            replace(
                sheet.character,
                id=ids.get(each.pk),
                rides=ids.get(each.rides_id or 0),
                company=None,
                shown=each.shown,
                copies=fights.copies_of(each.pk),
                journal=written.get(each.pk, ()),
            ),
            sheet.game,
            each.owner_id,
        )
        for each, sheet in zip(characters, sheets_to_hand_out(characters, own_ids), strict=True)
    ]


def _packed(holder: H, game: Game) -> H:
    """Without what has since become impossible, such as things in what no longer holds any."""
    return replace(holder, inventory=Pack(game, holder.inventory).rows)


def _owners_of_entries(stored: models.Game) -> set[int]:
    private = (
        model.objects.filter(game=stored, owner__isnull=False) for model in models.LISTS.values()
    )
    return {pk for entries in private for pk in entries.values_list("owner", flat=True)}


def _entries(game: Game) -> Iterator[tuple[str, Entry]]:
    for listed_in in SHELVES:
        for entry in getattr(game, listed_in):
            yield listed_in, entry


def _names(game: Game) -> Names:
    return {(SHELVES[listed_in], entry.name) for listed_in, entry in _entries(game)}


def _needs(game: Game, root: Character | Stash) -> Names:
    return _names(needed_by(game, root))


def _following(part: P, new_names: dict[tuple[str, str], str]) -> P:
    return renamed(part, lambda shelf, name: new_names.get((shelf, name), name))


def _picture(entry: Entry) -> str | None:
    return with_images([entry])[0].portrait if isinstance(entry, Template) else None


class _Keys:
    """Those that a game's entries and notes came with. Of two with one key, the older keeps it."""

    def __init__(self, stored: models.Game) -> None:
        keyed: dict[str, Any] = KEYED
        self.keys: dict[tuple[str, int], str] = {}
        for listed_in, model in keyed.items():
            rows = model.objects.filter(game=stored).exclude(file_key="").order_by("-pk")
            holders = dict(rows.values_list("file_key", "pk"))
            self.keys |= {(listed_in, pk): key for key, pk in holders.items()}

    def given(self, listed_in: str, pk: int, part: K) -> K:
        return replace(part, key=key) if (key := self.keys.get((listed_in, pk))) else part


class _File:
    """A shared catalogue, joined by private entries under names that nobody else has."""

    def __init__(self, shared: Game, catalogue: Catalogue, keys: _Keys) -> None:
        self.shared, self.keys = shared, keys
        self.lists: dict[str, Any] = {name: [] for name in SHELVES}
        self.taken = defaultdict[str, set[str]](set)
        self.private = defaultdict[str, tuple[str, ...]](tuple)
        self.namesakes = defaultdict[tuple[str, str], list[int]](list)  # places of private ones
        for listed_in, entry in _entries(shared):
            pk = catalogue.id_of(SHELVES[listed_in], entry.name)
            self.lists[listed_in].append(keys.given(listed_in, pk, entry))
            self.taken[SHELVES[listed_in]].add(name_key(entry.name))

    def add_private(self, catalogue: Catalogue, wanted: Names | None) -> dict[tuple[str, str], str]:
        """Adds the wanted ones, or all, and gives the names that they got."""
        new_names: dict[tuple[str, str], str] = {}
        for listed_in, shelf in SHELVES.items():
            private = models.LISTS[listed_in].objects.filter(
                game=catalogue.game_id, owner=catalogue.owner_id
            )
            ids = list(private.order_by("pk").values_list("pk", flat=True))
            if shelf == "items":
                catalogue.fetch_items(ids)
            for pk in ids:
                entry = catalogue.entry(shelf, pk)
                if wanted is None or (shelf, entry.name) in wanted:
                    following = self.keys.given(listed_in, pk, _following(entry, new_names))
                    new_names[shelf, entry.name] = self._added(listed_in, following)
        return new_names

    def _added(self, listed_in: str, entry: Entry) -> str:
        """Its name in the file. The copy that a gift or a hand-over made is the same entry."""
        entries, shelf = self.lists[listed_in], SHELVES[listed_in]
        places = self.namesakes[listed_in, entry.name]
        for place in places:
            if is_copy(entry, entries[place]) and _picture(entry) == _picture(entries[place]):
                retired = entry.retired and entries[place].retired
                entries[place] = replace(entries[place], retired=retired)
                return str(entries[place].name)
        name = free_name(entry.name, self.taken[shelf])
        self.taken[shelf].add(name_key(name))
        self.private[shelf] += (name,)
        places.append(len(entries))
        entries.append(self._with_free_role(replace(entry, name=name)))
        return name

    def _with_free_role(self, entry: Entry) -> Entry:
        if isinstance(entry, Ability) and entry.role in (a.role for a in self.lists["abilities"]):
            return replace(entry, role=None)
        return entry

    def with_characters(self, characters: Iterator[Character]) -> Game:
        """Choices are put in the file's order, which is the one they have once it is imported."""
        abilities, occupations, traits = (
            {entry.name: place for place, entry in enumerate(self.lists[name])}
            for name in ("abilities", "occupations", "traits")
        )
        ordered = tuple(
            replace(
                each,
                abilities=dict(sorted(each.abilities.items(), key=lambda pair: abilities[pair[0]])),
                occupations=tuple(sorted(each.occupations, key=occupations.__getitem__)),
                kits=tuple(sorted(each.kits, key=occupations.__getitem__)),
                traits=tuple(sorted(each.traits, key=traits.__getitem__)),
            )
            for each in characters
        )
        lists: Any = {name: tuple(entries) for name, entries in self.lists.items()}
        return illustrated(
            replace(self.shared, characters=ordered, private=Private(**self.private), **lists)
        )
