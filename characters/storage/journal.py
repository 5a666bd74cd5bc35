"""A character's journal: what people wrote in it, and the part of its history that is its story."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice

from django.db.models import Q
from django.utils import timezone

from characters.models import Anyone, Change, Character, Game, Note, User
from characters.models.history import keys_of
from characters.storage.batch import Batch
from characters.storage.history import HistoryEntry, entries
from rules.campaign import MOST_NOTES
from rules.character import MOST_JOURNAL_ENTRIES, JournalEntry
from rules.kinds import TEXT_LENGTH
from rules.names import NAME_LENGTH
from rules.spelling import Refused

TITLE = "Journal entry"
STORY = (
    Q(field__in=("earned", "coins", "in_play"))
    | Q(field__startswith="abilities.")
    | Q(field__startswith="occupations.")
    | Q(field__regex=r"^inventory\.[0-9]+(\.quantity)?$")
)
MOST_RETOLD = 1000  # lines of a history that go into a file


def check_room(game: Game, character: Character | None) -> None:
    """For one more entry in a journal or, with no character, one more of the game's notes."""
    kept = game.notes.filter(character=character, trashed=False).count()
    if character and kept >= MOST_JOURNAL_ENTRIES:
        raise Refused(f"A journal has at most {MOST_JOURNAL_ENTRIES:,} entries. Delete one first.")
    if not character and kept >= MOST_NOTES:
        raise Refused(f"A game has at most {MOST_NOTES} notes. Delete one first.")


def write_entry(character: Character, text: str, author: User) -> None:
    check_room(character.game, character)
    character.journal.create(game=character.game, owner=author, name=TITLE, description=text)


def journals(
    characters: Sequence[Character], user: Anyone | None
) -> dict[int, tuple[JournalEntry, ...]]:
    """By id, each as a file has it, and as far as the user may read it. With None, whole."""
    written = defaultdict[int | None, list[Note]](list)
    past = defaultdict[int, list[Change]](list)
    ids = [each.pk for each in characters]
    kept = Note.objects.filter(character__in=ids, trashed=False)
    for note in kept.select_related("owner").order_by("pk"):
        written[note.character_id].append(note)
    changes = Change.objects.of(Character).filter(STORY, object_id__in=ids)
    for change in changes.select_related("author").order_by("-pk"):
        past[change.object_id].append(change)

    found = {}
    for each in characters:
        closed = each.closed_to(user)
        notes = [note for note in written[each.pk] if not closed or note.at > closed]
        story = (c for c in past[each.pk] if not closed or c.revision >= each.handed_at)
        room = max(0, min(MOST_RETOLD, MOST_JOURNAL_ENTRIES - len(notes)))
        told = list(islice(entries(story, each.game.ruleset), room)) if past[each.pk] else []
        lines = [(note.at, note.writer, note.description) for note in notes if note.description]
        lines += [(line.at, str(line.author or ""), _retold(line)) for line in reversed(told)]
        found[each.pk] = tuple(_entry(*line) for line in sorted(lines, key=lambda line: line[0]))
    return found


def _retold(line: HistoryEntry) -> str:
    return line.note if line.act == Change.Act.TRANSFER else f"{line}\n{line.note}".strip()


def _entry(at: datetime, by: str, text: str) -> JournalEntry:
    return JournalEntry(text=text[:TEXT_LENGTH], by=by[:NAME_LENGTH], at=at.replace(microsecond=0))


def copy_journals(batch: Batch, pairs: Iterable[tuple[Character, Iterable[JournalEntry]]]) -> None:
    notes = (
        Note(
            game_id=character.game_id,
            character=character,
            name=TITLE,
            **keys_of(TITLE),
            description=entry.text,
            by=entry.by,
            at=entry.at or timezone.now(),
        )
        for character, journal in pairs
        for entry in journal
    )
    batch.insert(Note, notes, with_ids=False)
