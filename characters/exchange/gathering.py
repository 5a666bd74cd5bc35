"""Gathers stored things into the game that a download holds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from characters import models
from characters.operations.subset import SHELVES, P, file_for, needed_by, renamed
from characters.storage.catalogue import Catalogue, catalogue_for, catalogue_of
from characters.storage.portraits import illustrated
from characters.storage.sheets import sheets_to_hand_out
from rules.abilities import Ability
from rules.character import Character
from rules.game import Game
from rules.names import free_name, name_key
from rules.parts import Entry
from rules.sheet import Sheet

Names = set[tuple[str, str]]  # each a shelf and a name


def template_file(template: models.Template) -> Game:
    catalogue = catalogue_for(template)
    return illustrated(file_for(catalogue.game, catalogue.entry("templates", template.pk)))


def character_file(character: models.Character, sheet: Sheet, user: models.Anyone) -> Game:
    """Others get only those of the owner's private abilities that the character uses."""
    file = illustrated(file_for(sheet.game, sheet.character))
    if character.owner_id == user.pk:
        return file
    shared, used = catalogue_of(character.game).game.ability, _needs(sheet)
    kept = (a for a in file.abilities if a.name in shared or ("abilities", a.name) in used)
    return replace(file, abilities=tuple(kept))


def game_file(stored: models.Game, user: models.Anyone | None) -> Game:
    """What this user may see of a game; with None, all of it. The trash stays behind."""
    characters = stored.characters.filter(trashed=False).select_related("game", "owner")
    characters = with_notes = characters.order_by("pk")
    owners = models.User.objects.exclude(stamp="").order_by("pk")
    if user is not None:
        characters, with_notes = characters.visible_to(user), characters.editable_by(user)
    sheets = sheets_to_hand_out(characters, with_notes.values_list("pk", flat=True))
    owned = defaultdict[int | None, list[Sheet]](list)
    for character, sheet in zip(characters, sheets, strict=True):
        owned[character.owner_id].append(sheet)
    file = _File(catalogue_of(stored).game_with())
    new_names = {}
    for owner in owners.filter(pk__in=_owners_of_entries(stored)):
        whole = user is None or user.pk == owner.pk
        if whole or owner.pk in owned:
            wanted = None if whole else set().union(*map(_needs, owned[owner.pk]))
            new_names[owner.pk] = file.add_private(catalogue_of(stored, owner), wanted)
    return file.with_characters(
        _following(sheet.character, new_names.get(character.owner_id or 0, {}))
        for character, sheet in zip(characters, sheets, strict=True)
    )


def _owners_of_entries(stored: models.Game) -> set[int]:
    private = (
        model.objects.filter(game=stored, owner__isnull=False) for model in models.LISTS.values()
    )
    return {pk for entries in private for pk in entries.values_list("owner", flat=True)}


def _entries(game: Game) -> Iterator[tuple[str, Entry]]:
    for listed_in in SHELVES:
        for entry in getattr(game, listed_in):
            yield listed_in, entry


def _needs(sheet: Sheet) -> Names:
    needed = needed_by(sheet.game, sheet.character)
    return {(SHELVES[listed_in], entry.name) for listed_in, entry in _entries(needed)}


def _following(part: P, new_names: dict[tuple[str, str], str]) -> P:
    return renamed(part, lambda shelf, name: new_names.get((shelf, name), name))


class _File:
    """A shared catalogue, joined by private entries under names that nobody else has."""

    def __init__(self, shared: Game) -> None:
        self.shared = shared
        self.lists: dict[str, Any] = {name: list(getattr(shared, name)) for name in SHELVES}
        self.taken = defaultdict[str, set[str]](set)
        for listed_in, entry in _entries(shared):
            self.taken[SHELVES[listed_in]].add(name_key(entry.name))

    def add_private(self, catalogue: Catalogue, wanted: Names | None) -> dict[tuple[str, str], str]:
        """Adds the wanted ones, or all, and gives the names that they got."""
        new_names = {}
        for listed_in, shelf in SHELVES.items():
            private = models.LISTS[listed_in].objects.filter(
                game=catalogue.game_id, owner=catalogue.owner_id
            )
            ids = list(private.order_by("pk").values_list("pk", flat=True))
            if shelf == "items":
                catalogue.fetch_items(ids)
            for entry in (catalogue.entry(shelf, pk) for pk in ids):
                if wanted is None or (shelf, entry.name) in wanted:
                    name = new_names[shelf, entry.name] = free_name(entry.name, self.taken[shelf])
                    self.taken[shelf].add(name_key(name))
                    entry = replace(_following(entry, new_names), name=name)
                    self.lists[listed_in].append(self._with_free_role(entry))
        return new_names

    def _with_free_role(self, entry: Entry) -> Entry:
        if isinstance(entry, Ability) and entry.role in (a.role for a in self.lists["abilities"]):
            return replace(entry, role=None)
        return entry

    def with_characters(self, characters: Iterator[Character]) -> Game:
        """Choices are put in the file's order, which is the one they have once it is imported."""
        abilities, occupations = (
            {entry.name: place for place, entry in enumerate(self.lists[name])}
            for name in ("abilities", "occupations")
        )
        ordered = tuple(
            replace(
                each,
                abilities=dict(sorted(each.abilities.items(), key=lambda pair: abilities[pair[0]])),
                occupations=tuple(sorted(each.occupations, key=occupations.__getitem__)),
            )
            for each in characters
        )
        lists: Any = {name: tuple(entries) for name, entries in self.lists.items()}
        return illustrated(replace(self.shared, characters=ordered, **lists))
