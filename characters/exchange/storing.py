"""Plans the import of an equipment list against a stored game, and carries it out."""

from typing import Any

from django.db.models import QuerySet

from characters.exchange.lists import plan_list
from characters.exchange.plans import ListPlan
from characters.exchange.questions import Reading
from characters.models import Anyone, Character, Game, InventoryEntry, User
from characters.panels.impact import Impact, impact
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_list


def plan_for(stored: Game, listed_in: str, data: bytes, reading: Reading | None = None) -> ListPlan:
    return plan_list(data, catalogue_of(stored).game_with(), listed_in, reading)


def store_list(stored: Game, stamp: str, plan: ListPlan, author: User | None) -> None:
    """`stamp` is the one that the game had when the plan was shown."""
    add_list(stored, stamp, plan.added, [each.new for each in plan.changed], author)


def _held_and_changed(stored: Game, plan: ListPlan) -> dict[int, Any]:
    new = {each.new.name: each.new for each in plan.changed}
    held = InventoryEntry.objects.filter(character__game=stored, item__owner=None)
    rows = held.order_by().values_list("item", "item__name").distinct()
    return {pk: new[name] for pk, name in rows if name in new}


def _holding(stored: Game, items: dict[int, Any]) -> QuerySet[Character]:
    held = InventoryEntry.objects.filter(item__in=items).values("character")
    return stored.characters.filter(pk__in=held, trashed=False)


def holders(stored: Game, plan: ListPlan) -> QuerySet[Character]:
    """The characters who have something that the plan changes."""
    return _holding(stored, _held_and_changed(stored, plan)).order_by("sort_key")


def list_impact(stored: Game, plan: ListPlan, user: Anyone) -> Impact:
    items = _held_and_changed(stored, plan)
    return impact(_holding(stored, items), user, lambda each: (each, each.with_shared_items(items)))
