"""What a game's book holds besides its rules and catalogue: a cover, and chapters in an order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import Max

from characters.models import Game, Note
from characters.storage import tables
from characters.storage.catalogue import catalogue_of
from characters.storage.frozen import freeze
from characters.storage.portraits import stored_address
from rules import campaign, game
from rules.campaign import MOST_CHAPTERS
from rules.spelling import Refused


def frozen_notes(notes: Iterable[Note]) -> tuple[campaign.Note, ...]:
    docs = tables.read_all(list(notes))
    return tuple(freeze(campaign.Note, doc, lambda shelf, pk: "") for doc in docs)


def setting_of(stored: Game) -> game.Game:
    """All that anyone in the game may read or copy: its rules, shared catalogue and book."""
    chapters = frozen_notes(stored.notes.chapters().filter(shared=True))
    return with_cover(replace(catalogue_of(stored).game_with(), notes=chapters), stored)


def with_cover(frozen: game.Game, stored: Game) -> game.Game:
    """A catalogue's game has no author or picture."""
    portrait = stored_address(stored.portrait_id) if stored.portrait_id else None
    return replace(frozen, author=stored.author, portrait=portrait)


def stamp_of_setting(stored: Game) -> str:
    """Differs whenever `setting_of` would."""
    chapters = stored.notes.chapters().filter(shared=True).values_list("stamp", flat=True)
    return " ".join([stored.stamp, *chapters])


def next_place(stored: Game) -> int:
    return (Note.objects.filter(game=stored.pk).aggregate(last=Max("place"))["last"] or 0) + 1


def put_in_order(chapters: Sequence[Note]) -> None:
    for place, each in enumerate(chapters, 1):
        each.place = place
    Note.objects.bulk_update(chapters, ["place"])


def check_room_for_chapter(stored: Game) -> None:
    if stored.notes.chapters().count() >= MOST_CHAPTERS:
        raise Refused(f"A game has at most {MOST_CHAPTERS} chapters. Join two, or delete one.")


def check_note(note: Note, wanted: campaign.Note, *, trashed: bool) -> None:
    for _, message in wanted.clashes():
        raise Refused(message)
    if wanted.chapter and not trashed and (note.trashed or not note.chapter):
        check_room_for_chapter(note.game)
