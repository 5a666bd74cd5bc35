"""The drafts of characters that were lately in use, with their sheets already worked out."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from characters.models import Character, Tracked
from characters.storage.cache import StampedCache
from characters.storage.drafts import CharacterDraft, draft_of, load, stamp_of

DRAFTS: StampedCache[CharacterDraft] = StampedCache(lambda draft: draft.size)
MOST_ROWS = 200  # of equipment. One list of larger characters would push out everyone else's.


def _remember(draft: CharacterDraft) -> CharacterDraft:
    if len(draft.doc["inventory"]) <= MOST_ROWS:
        DRAFTS.put(draft.subject.pk, stamp_of(draft.subject), draft, draft.catalogue)
    return draft


def remember_saved(draft: CharacterDraft) -> None:
    if not (draft.subject.rides_id or draft.subject.ridden):  # Those change with each other.
        _remember(draft)


def drafts_of(characters: Iterable[Character]) -> dict[int, CharacterDraft]:
    """By id, to be read only. Those that have not changed are not read again."""
    by_id = {each.pk: each for each in characters}
    kept = {pk: draft for pk, each in by_id.items() if (draft := DRAFTS.get(pk, stamp_of(each)))}
    fresh = load(each for pk, each in by_id.items() if pk not in kept)
    return kept | {each.subject.pk: _remember(each) for each in fresh}


def draft_for(subject: Tracked) -> Any:
    """One to change. Saving alters its subject, so that is never one that others are reading."""
    if not isinstance(subject, Character) or subject.by_link:
        return draft_of(subject)
    if (kept := DRAFTS.get(subject.pk, stamp_of(subject))) is None:
        return draft_of(subject)
    draft = copy(kept)
    draft.subject, draft.frozen_fields = subject, dict(kept.frozen_fields)
    return draft
