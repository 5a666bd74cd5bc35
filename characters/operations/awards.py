"""Giving CP, to one character or to a whole party."""

from django.db import transaction

from characters.models import Change, Character, Game
from characters.storage.documents import Doc
from characters.storage.record import Edit, locked, record
from rules.character import Character as Choices
from rules.kinds import Amount
from rules.numbers import Number, count
from rules.parts import kinds_of
from rules.spelling import Refused
from rules.steps import added


def with_award(doc: Doc, points: Number) -> Doc:
    kind = kinds_of(Choices)["earned"]
    assert isinstance(kind, Amount)
    try:
        return doc | {"earned": added(kind, doc["earned"], points)}
    except Refused:
        raise Refused(
            f"That would take the CP earned by {doc['name']} out of range: it stays 0 or more."
        ) from None


@transaction.atomic
def award_all(game: Game, characters: list[Character], points: Number, edit: Edit) -> str:
    """All or nothing. The game's own line of history is what tells a repeat from a new award."""
    game = locked(Game, game.pk)
    words = f"Awarded {game.ruleset.show_cp(points)} to {count(len(characters), 'character')}"
    if not game.changes.filter(edit=edit.id).exists():
        for character in characters:
            record(character, lambda doc: with_award(doc, points), edit)
        edit.change(game, act=Change.Act.EVENT, label=words).save()
    return words
