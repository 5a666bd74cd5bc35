"""Which characters a change to the catalogue or the rules affects, and how."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from characters.models import (
    Anyone,
    BoughtTrait,
    Character,
    Entry,
    Game,
    HeldOccupation,
    InventoryEntry,
    Levels,
    Template,
)
from characters.storage.alterations import Alterations, effects
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import load
from characters.storage.snapshots import snapshot_of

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
    pk = subject.pk
    uses = {
        "templates": Q(template=pk),
        "items": Q(pk__in=InventoryEntry.objects.filter(item=pk).values("character")),
        "occupations": Q(pk__in=HeldOccupation.objects.filter(occupation=pk).values("character")),
        "traits": Q(pk__in=BoughtTrait.objects.filter(trait=pk).values("character")),
        "abilities": Q(pk__in=Levels.objects.filter(ability=pk).values("character"))
        | Q(template__in=Template.objects.filter(abilities__ability=pk)),
    }
    return subject.game.characters.filter(uses[subject.shelf], trashed=False)


def impact(
    characters: QuerySet[Character],
    user: Anyone,
    versions: Callable[[Catalogue], Iterable[Catalogue]],
) -> Impact:
    """`versions` gives a character's catalogue as it is before the change, and after."""
    visible = characters.filter(pk__in=Character.objects.visible_to(user))
    compared = load(visible.select_related("game", "owner").order_by("sort_key")[:MOST_COMPARED])
    pairs = {
        catalogue: list(versions(catalogue)) for catalogue in {each.catalogue for each in compared}
    }
    affected = []
    for draft in compared:
        before, after = (snapshot_of(draft.using(each)) for each in pairs[draft.catalogue])
        if changed := effects(before["figures"], after["figures"]):
            affected.append((draft.subject, changed))
    return Impact(affected, len(compared) - len(affected), characters.count() - len(compared))
