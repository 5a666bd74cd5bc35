"""Stored characters and games as the frozen inputs of `rules`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from characters.models import Character, Portrait, Tracked
from characters.models.game import Game
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.documents import Doc
from characters.storage.tables import read_all
from characters.workers.portraits import to_data_address
from rules.sheet import Sheet


class Loaded(NamedTuple):
    character: Character
    doc: Doc
    catalogue: Catalogue

    @property
    def sheet(self) -> Sheet:
        return self.catalogue.sheet(self.doc)


def catalogue_for(subject: Tracked) -> Catalogue:
    if isinstance(subject, Game):
        return catalogue_of(subject)
    return catalogue_of(subject.game, subject.owner)  # type: ignore[attr-defined]


def load(characters: Iterable[Character]) -> list[Loaded]:
    """Reads many characters at once. Select their `game` and `owner` with them."""
    characters = list(characters)
    pairs = zip(characters, read_all(characters), strict=True)
    loaded = [Loaded(character, doc, catalogue_for(character)) for character, doc in pairs]
    items = defaultdict[Catalogue, set[int]](set)
    for _, doc, catalogue in loaded:
        items[catalogue].update(row["item"] for row in doc["inventory"].values())
    for catalogue, ids in items.items():
        catalogue.fetch_items(ids)
    return loaded


def sheet_of(character: Character) -> Sheet:
    return load([character])[0].sheet


def sheets_to_hand_out(
    characters: Iterable[Character], with_notes: Iterable[int] = ()
) -> list[Sheet]:
    """Sheets with their portraits. Private notes are left out, but for the ids `with_notes`."""
    loaded, with_notes = load(characters), set(with_notes)
    portraits = Portrait.objects.in_bulk([each.doc["portrait"] or 0 for each in loaded])
    sheets = []
    for each in loaded:
        sheet, portrait = each.sheet, portraits.get(each.doc["portrait"])
        character = replace(
            sheet.character,
            notes=sheet.character.notes if each.character.pk in with_notes else "",
            portrait=to_data_address(bytes(portrait.image)) if portrait else None,
        )
        sheets.append(replace(sheet, character=character))
    return sheets
