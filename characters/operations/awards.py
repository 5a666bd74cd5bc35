"""Giving CP, to one character or to a whole party."""

from dataclasses import replace

from django.db import transaction

from characters.models import Change, Character, Game
from characters.storage.drafts import CharacterDraft
from characters.storage.record import Edit, locked, record
from rules.kinds import Amount
from rules.numbers import Number, count
from rules.parts import kinds_of
from rules.spelling import Refused
from rules.steps import added


def with_award(draft: CharacterDraft, points: Number) -> CharacterDraft:
    character = draft.frozen
    kind = kinds_of(type(character))["earned"]
    assert isinstance(kind, Amount)
    try:
        return draft.becoming(replace(character, earned=added(kind, character.earned, points)))
    except Refused:
        raise Refused(
            f"That would take the CP earned by {character.name} out of range: it stays 0 or more."
        ) from None


@transaction.atomic
def award_all(game: Game, characters: list[Character], points: Number, edit: Edit) -> str:
    """All or nothing. An edit whose id is already in the game's history is not applied again."""
    game = locked(Game, game.pk)
    words = f"Awarded {game.ruleset.show_cp(points)} to {count(len(characters), 'character')}"
    if not game.changes.filter(edit=edit.id).exists():
        for character in characters:
            record(character, lambda draft: with_award(draft, points), edit)
        edit.change(game, act=Change.Act.EVENT, label=words).save()
    return words
