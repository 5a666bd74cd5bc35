"""The sheets of stored characters."""

from collections.abc import Iterable
from dataclasses import replace

from characters.models import Character, Portrait
from characters.storage.drafts import load
from characters.workers.portraits import to_data_address
from rules.sheet import Sheet


def sheet_of(character: Character) -> Sheet:
    return load([character])[0].sheet


def sheets_to_hand_out(
    characters: Iterable[Character], with_notes: Iterable[int] = ()
) -> list[Sheet]:
    """Sheets with their portraits. Only the ids `with_notes` keep private notes and tags."""
    drafts, with_notes = load(characters), set(with_notes)
    portraits = Portrait.objects.in_bulk([each.portrait_id or 0 for each in drafts])
    sheets = []
    for each in drafts:
        sheet, portrait = each.sheet, portraits.get(each.portrait_id)
        character = replace(
            sheet.character,
            notes=sheet.character.notes if each.subject.pk in with_notes else "",
            tags=sheet.character.tags if each.subject.pk in with_notes else (),
            portrait=to_data_address(bytes(portrait.image)) if portrait else None,
        )
        sheets.append(replace(sheet, character=character))
    return sheets
