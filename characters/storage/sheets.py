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
    """Sheets with their portraits. Private notes are left out, but for the ids `with_notes`."""
    drafts, with_notes = load(characters), set(with_notes)
    pictured = with_images(each.frozen for each in drafts)
    return [
        replace(
            each.sheet,
            character=replace(frozen, notes=frozen.notes if each.subject.pk in with_notes else ""),
        )
        for each, frozen in zip(drafts, pictured, strict=True)
    ]
