"""Which characters a change to the catalogue or the rules affects, and how."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from characters.models import (
    Ability,
    Anyone,
    BoughtTrait,
    Character,
    Effect,
    Entry,
    Game,
    HeldOccupation,
    InventoryEntry,
    Item,
    Levels,
    Occupation,
    Template,
    Trait,
)
from characters.storage.alterations import Alterations, effects
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import load
from characters.storage.merges import Merge
from characters.storage.snapshots import snapshot_of

MOST_COMPARED = 50


class Impact(NamedTuple):
    affected: list[tuple[Character, Alterations]]
    unaffected: int
    uncounted: int  # beyond `MOST_COMPARED`, or not the asker's to see

    @property
    def total(self) -> int:
        return len(self.affected) + self.unaffected + self.uncounted


def givers_of(entries: QuerySet[Any], traits: set[int]) -> list[int]:
    """The ids of the templates, occupations or items that give any of these traits."""
    rows = entries.exclude(traits=()).values_list("pk", "traits")
    return [pk for pk, given in rows if not traits.isdisjoint(given)]


def _having(shelf: str, ids: Iterable[int]) -> Q:
    rows: dict[str, QuerySet[Any]] = {
        "abilities": Levels.objects.filter(ability__in=ids),
        "traits": BoughtTrait.objects.filter(trait__in=ids),
        "occupations": HeldOccupation.objects.filter(occupation__in=ids),
        "items": InventoryEntry.objects.filter(item__in=ids),
    }
    if shelf == "templates":
        return Q(template__in=ids)
    return Q(pk__in=rows[shelf].values("character"))


def _given(game: Game, traits: set[int]) -> Q:
    """Whoever has one of these traits from anything, even a thing that is put away for now."""
    having = _having("traits", traits)
    for model in (Template, Occupation, Item) if traits else ():
        having |= _having(model.shelf, givers_of(model.objects.filter(game=game), traits))
    return having


def users_of(subject: Entry | Game) -> QuerySet[Character]:
    if isinstance(subject, Game):
        return subject.characters.filter(trashed=False)
    uses = _having(subject.shelf, [subject.pk])
    if isinstance(subject, Trait):
        uses = _given(subject.game, {subject.pk})
    elif isinstance(subject, Ability):
        moving = Effect.objects.filter(ability=subject).values_list("trait", flat=True)
        uses |= Q(template__in=Template.objects.filter(abilities__ability=subject))
        uses |= _given(subject.game, set(moving))
    return subject.game.characters.filter(uses, trashed=False)


def impact(
    characters: QuerySet[Character],
    user: Anyone,
    versions: Callable[[Catalogue], Iterable[Catalogue]],
    merge: Merge | None = None,
) -> Impact:
    """`versions` gives a character's catalogue as it is before the change, and after."""
    visible = characters.filter(pk__in=Character.objects.visible_to(user))
    compared = load(visible.select_related("game", "owner").order_by("sort_key")[:MOST_COMPARED])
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
