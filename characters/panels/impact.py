"""Which characters a change to the catalogue or the rules affects, and how."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from characters.models import (
    Anyone,
    Character,
    Entry,
    Game,
    Template,
)
from characters.storage.alterations import Alterations, effects
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import load
from characters.storage.merges import Merge
from characters.storage.snapshots import snapshot_of
from characters.storage.uses import reached_by

MOST_COMPARED = 50


class Impact(NamedTuple):
    affected: list[tuple[Character, Alterations]]
    unaffected: int
    uncounted: int  # beyond `MOST_COMPARED`, or not the asker's to see

    @property
    def total(self) -> int:
        return len(self.affected) + self.unaffected + self.uncounted


def users_of(subject: Entry | Game) -> QuerySet[Character]:
    if isinstance(subject, Game):
        return subject.characters.filter(trashed=False)
    if isinstance(subject, Template):  # An occupation that is open to it passes nothing on.
        return Character.objects.filter(template=subject, trashed=False)
    return reached_by(subject)


def impact(
    characters: QuerySet[Character],
    user: Anyone,
    versions: Callable[[Catalogue], Iterable[Catalogue]],
    merge: Merge | None = None,
) -> Impact:
    """`versions` gives a character's catalogue as it is before the change, and after."""
    visible = characters.filter(pk__in=Character.objects.visible_to(user))
    players_first = visible.select_related("game", "owner").order_by("npc", "sort_key")
    compared = load(players_first[:MOST_COMPARED])
    pairs = {
        catalogue: list(versions(catalogue)) for catalogue in {each.catalogue for each in compared}
    }
    affected = []
    for draft in compared:
        before, after = map(draft.using, pairs[draft.catalogue])
        figures = snapshot_of(before)["figures"]
        if merge:
            figures, after = merge.carried(figures), merge.applied_to(after)
        if changed := effects(figures, snapshot_of(after)["figures"]):
            affected.append((draft.subject, changed))
    return Impact(affected, len(compared) - len(affected), characters.count() - len(compared))
