"""Which of the changes behind a character's sheet were an update's, by their own histories."""

from collections import defaultdict

from characters.models import LISTS, Change, Game, Tracked
from characters.storage.alterations import ABSENT, LISTED, Alteration, Alterations
from characters.storage.history import REACH, standing
from characters.storage.snapshots import WORDS
from characters.storage.undo import overlap


def editions_behind(causes: Alterations, game_id: int) -> dict[str, str]:
    """For the key of each that an update made, such words as "From edition 4 of Dust"."""
    places = defaultdict[type[Tracked], dict[str, tuple[int, str]]](dict)
    for key in causes:
        model, pk, path = _stored_at(key, game_id)
        places[model][key] = pk, path
    found = {}
    for model, some in places.items():
        histories = _histories(model, {pk for pk, _ in some.values()})
        for key, (pk, path) in some.items():
            if line := _update_of(causes[key], path, histories[pk]):
                found[key] = line.note
    return found


def _stored_at(key: str, game_id: int) -> tuple[type[Tracked], int, str]:
    """A cause's key is such as "weapons:7:reach" or "rules:0:budget"."""
    listed_in, _, rest = key.partition(":")  # One that has waited since 1.0.0 may have no colon.
    pk, *path = rest.split(":")
    if listed_in not in LISTS:
        return Game, game_id, ".".join([listed_in, *path])
    return LISTS[listed_in], int(pk), "description" if path == [WORDS] else ".".join(path)


def _histories(model: type[Tracked], ids: set[int]) -> dict[int, list[Change]]:
    """The newest first."""
    changes = Change.objects.of(model).filter(object_id__in=ids).exclude(field="")
    found = defaultdict(list)
    for change in changes.order_by("-pk")[: REACH * 2]:
        found[change.object_id].append(change)
    return found


def _update_of(cause: Alteration, path: str, history: list[Change]) -> Change | None:
    """The line that gave the path its present value, if that is an update's."""
    changes = [each for each in history if overlap(path, each.field)]
    stands = set(standing(reversed(changes)))
    for change in changes:
        if change.act != Change.Act.UPDATE:
            if change in stands:
                return None
        # An undoing is the cause only for a player who had seen what the update did.
        elif change in stands or (change.target and cause.was in (change.was, ABSENT, LISTED)):
            return change
    return None
