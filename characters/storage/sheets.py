"""The sheets of stored characters."""

from collections.abc import Iterable
from dataclasses import replace

from characters.models import Character
from characters.storage.drafts import load
from characters.storage.portraits import with_images
from rules.sheet import Sheet


def sheet_of(character: Character) -> Sheet:
    return load([character])[0].sheet


def sheets_to_hand_out(
    characters: Iterable[Character], with_notes: Iterable[int] = ()
) -> list[Sheet]:
    """Sheets with their portraits. Only the ids `with_notes` keep notes, tags and plans."""
    drafts = load(characters)
    with_notes = set(with_notes)
    sheets = []
    for each, pictured in zip(drafts, with_images(each.frozen for each in drafts), strict=True):
        sheet = each.sheet
        character = replace(
            sheet.character,
            notes=sheet.character.notes if each.subject.pk in with_notes else "",
            tags=sheet.character.tags if each.subject.pk in with_notes else (),
            plan=sheet.character.plan if each.subject.pk in with_notes else (),
            portrait=pictured.portrait,
        )
        sheets.append(replace(sheet, character=character))
    return sheets
