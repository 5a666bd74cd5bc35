"""Things that pass to another owner take the private entries that they are made of along."""

from dataclasses import replace
from functools import cache
from typing import Any

from characters.models import Character, Game, Holder, User
from characters.models.user import stand_in
from characters.storage import tables
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.copier import add_entries
from characters.storage.drafts import CharacterDraft
from characters.storage.frozen import thaw, thaw_rows
from characters.storage.mentions import mentions_by_id
from rules import parts
from rules.abilities import Ability
from rules.character import WIELDED
from rules.names import free_name, name_key
from rules.parts import Rows, stored_kinds_of
from rules.references import P, references_in, renamed

ORIGIN = "Came with something that changed hands"
BESIDE_THE_POINT = ("name", "retired", "portrait", "role")  # when two entries are compared


def _is_private(catalogue: Catalogue, shelf: str, name: str) -> bool:
    return catalogue.stored[shelf][catalogue.id_of(shelf, name)].private


def _needs_private(part: parts.Part, catalogue: Catalogue) -> bool:
    return any(_is_private(catalogue, *each) for each in references_in(part))


def rehomed(part: P, source: Catalogue, holder: Holder, author: User | None) -> P:
    """The part as the holder's owner has it, who gets copies of the private entries it needs."""
    if source.owner_id == holder.owner_id or not _needs_private(part, source):
        return part
    if (owner := holder.owner) is None:
        owner = holder.owner = stand_in()
        type(holder).objects.filter(pk=holder.pk).update(owner=owner)

    @cache
    def follow(shelf: str, name: str) -> str:
        if not _is_private(source, shelf, name):
            return name
        entry = renamed(source.entry(shelf, source.id_of(shelf, name)), follow)
        return _namesake_or_copy(entry, shelf, holder.game, owner, author)

    return renamed(part, follow)


def is_copy(entry: Any, other: Any) -> bool:
    aside = {each: getattr(other, each, None) for each in BESIDE_THE_POINT if hasattr(entry, each)}
    return bool(replace(entry, **aside) == other)


def _namesake_or_copy(entry: Any, shelf: str, game: Game, owner: User, author: User | None) -> str:
    catalogue = catalogue_of(game, owner)
    passed = set[str]()
    ids = {name_key(name): pk for name, pk in catalogue.ids(shelf).items()}
    taken = {each.role for each in catalogue.game.abilities}
    name = free_name(entry.name, passed)
    while (key := name_key(name)) in ids:
        theirs = catalogue.entry(shelf, ids[key])
        if is_copy(entry, theirs):
            return str(theirs.name)
        passed.add(key)
        name = free_name(entry.name, passed)
    if isinstance(entry, Ability) and entry.role in taken:
        entry = replace(entry, role=None)
    add_entries(game, [replace(entry, name=name)], author, owner=owner, origin=ORIGIN)
    return name


def change_owner(stored: CharacterDraft, owner: User, author: User) -> None:
    """Its history is left as it is, so nothing may go back past this. It must be locked."""
    character, frozen = stored.subject, stored.alone
    character.owner, columns = owner, {}
    owner.refresh_from_db(fields=["stamp"])
    if _needs_private(frozen, stored.catalogue):
        frozen = rehomed(frozen, stored.catalogue, character, author)
        catalogue = catalogue_of(character.game, owner)
        kept = {name: stored.doc[name] for name in ("portrait", "rides")}
        doc = thaw(frozen, catalogue.id_of) | kept
        for name, kind in stored_kinds_of(type(frozen)).items():
            if isinstance(kind, Rows):
                numbers = map(int, stored.doc[name])
                doc[name] = thaw_rows(getattr(frozen, name), numbers, catalogue.id_of)
        drawn = (*WIELDED, "switched")  # They are kept by the old ids.
        doc["play"] = {k: v for k, v in stored.doc["play"].items() if k not in drawn}
        doc = mentions_by_id(doc, catalogue)
        tables.write_rows(character, stored.doc, doc)
        columns = tables.columns(Character, doc)
    Character.objects.filter(pk=character.pk).update(owner=owner, **columns)
