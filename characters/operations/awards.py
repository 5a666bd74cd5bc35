"""Giving CP, to one character or to a whole party."""

from collections import defaultdict
from dataclasses import replace

from django.db import transaction
from django.db.models import F

from characters.models import Change, Character, Game, Membership
from characters.storage.checks import checked
from characters.storage.drafts import NO_ROWS, CharacterDraft, load
from characters.storage.recent import draft_for
from characters.storage.record import Edit, commit, locked
from rules.beginning import is_ready
from rules.kinds import Amount
from rules.numbers import Number, clamp, count
from rules.parts import kinds_of
from rules.spelling import Refused
from rules.steps import added, net_rise, not_from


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


def begins_play(draft: CharacterDraft, points: Number) -> bool:
    """Whether this award would. Taking CP back never does."""
    return points > 0 and not draft.frozen.in_play and is_ready(with_award(draft, points).sheet)


def award_all(game: Game, characters: list[Character], points: Number, edit: Edit) -> str:
    """All or nothing."""
    new = (each for each in characters if not each.in_play)
    ready = {each.pk for each in new if begins_play(draft_for(each), points)}
    return _award_all(game, characters, points, ready, edit)


@transaction.atomic
def _award_all(
    game: Game, characters: list[Character], points: Number, ready: set[int], edit: Edit
) -> str:
    game = locked(Game, game.pk)
    words = f"Awarded {game.ruleset.show_cp(points)} to {count(len(characters), 'character')}"
    # The game's lock is theirs too. It is held for less time if they are read together.
    latest = game.characters.filter(pk__in=[each.pk for each in characters]).order_by("sort_key")
    for stored in load(latest.select_related("owner"), inventory=NO_ROWS):
        wanted = with_award(stored, points)
        if stored.subject.pk in ready:
            wanted = wanted.with_values({"in_play": True})
        commit(stored, checked(stored, wanted), edit)
    edit.change(game, act=Change.Act.EVENT, label=words).save()
    return f"{words}. Play has begun for {len(ready)} of them" if ready else words


def self_awarded(drafts: list[CharacterDraft]) -> dict[int, Number]:
    """By id, the earned points that a player gave themselves, or brought in with a file or copy.

    A game master vouches for their own characters, and for what one had when they handed it over.
    """
    earners = {each.subject.pk: each for each in drafts if each.frozen.earned}
    masters_own = Character.objects.filter(
        pk__in=earners,
        game__memberships__user=F("owner"),
        game__memberships__role=Membership.Role.MASTER,
    )
    for pk in masters_own.values_list("pk", flat=True):
        del earners[pk]
    awards = Change.objects.of(Character).filter(object_id__in=earners, field="earned")
    by_owner = defaultdict[int, list[tuple[Number, Number]]](list)
    by_others = defaultdict[int, list[tuple[Number, Number]]](list)
    rows = awards.values_list("object_id", "revision", "author", "old", "new")
    for pk, revision, author, old, new in rows:
        character = earners[pk].subject
        if revision >= character.handed_at:
            (by_owner if author == character.owner_id else by_others)[pk].append((old, new))
    return {
        pk: clamp(net_rise(by_owner[pk]), 0, each.frozen.earned)
        if each.subject.handed_at
        else not_from(by_others[pk], each.frozen.earned)
        for pk, each in earners.items()
    }
