"""Plans an import against a stored game, and carries it out."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from characters.catalogue.impact import Impact, impact
from characters.exchange.lists import ListPlan, plan_list
from characters.exchange.merge import Merge, plan_merge
from characters.models import LISTS, Anyone, Character, Game, InventoryEntry, Template, User
from characters.storage.catalogue import Stored, catalogue_of
from characters.storage.copier import add_characters, add_entries, overwrite_entries
from characters.storage.frozen import thaw
from characters.storage.record import locked
from rules import character, game, template
from rules.names import listed
from rules.spelling import Refused


class Outdated(Refused):
    def __init__(self) -> None:
        super().__init__("The game has changed since this was worked out, so nothing was imported.")


def _lock_as_planned(stored: Game, stamp: str) -> None:
    # Planning is slow, so it is done before the lock is taken, and checked under it.
    if locked(Game, stored.pk).stamp != stamp:
        raise Outdated


def plan_for(stored: Game, kind: str, data: bytes) -> ListPlan:
    return plan_list(data, catalogue_of(stored).game_with(), kind)


@transaction.atomic
def store_list(stored: Game, stamp: str, plan: ListPlan, author: User | None) -> None:
    """`stamp` is the one that the game had when the plan was shown."""
    _lock_as_planned(stored, stamp)
    origin = "Imported from a list"
    overwrite_entries(stored, [each.new for each in plan.changed], author, origin)
    add_entries(stored, plan.added, author, origin=origin)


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
    return _holding(stored, _held_and_changed(stored, plan)).order_by("key")


def list_impact(stored: Game, plan: ListPlan, user: Anyone) -> Impact:
    items, abilities = _held_and_changed(stored, plan), catalogue_of(stored).ids("abilities")
    after = {
        pk: Stored(LISTS[plan.kind], False, thaw(item, lambda _, name: abilities[name]))
        for pk, item in items.items()
    }
    return impact(_holding(stored, items), user, lambda c: (c, c.with_entries("items", after)))


def adds_for_everyone(stored: Game, user: Anyone) -> bool:
    """What staff bring into the starter game is their own, like anyone's."""
    return not stored.starter and stored.is_run_by(user)


def merge_for(
    stored: Game,
    user: Anyone,
    file: game.Game,
    root: character.Character | template.Template,
    answers: dict[str, str],
) -> Merge:
    master = adds_for_everyone(stored, user)
    owner = user if isinstance(user, User) and not master else None
    merge = plan_merge(catalogue_of(stored, owner).game_with(), file, root, answers, master)
    if isinstance(merge.root, character.Character) and not (master or stored.starter):
        rulings = {
            "being a game master's character": merge.root.npc,
            "waivers": merge.root.waivers,
            "adjustments": merge.root.adjustments,
        }
        if dropped := [words for words, held in rulings.items() if held]:
            merge.notes.append(
                f"Left out, since only the game master grants it: {listed(dropped)}."
            )
            merge.root = replace(merge.root, npc=False, waivers=(), adjustments=())
    return merge


@transaction.atomic
def store_merge(stored: Game, merge: Merge, user: User) -> Character | Template:
    planned = user.stamp
    _lock_as_planned(stored, stored.stamp)
    user.refresh_from_db(fields=["stamp"])
    if user.stamp != planned:
        raise Outdated
    owner, origin = None if adds_for_everyone(stored, user) else user, "Imported from a file"
    add_entries(stored, merge.added, user, owner=owner, origin=origin)
    overwrite_entries(stored, merge.overwritten, user, origin)
    if isinstance(merge.root, character.Character):
        return add_characters(stored, [merge.root], user, origin=origin)[0]
    return Template.objects.get(pk=catalogue_of(stored, owner).ids("templates")[merge.root.name])
