"""What uses an entry, as one person may know it: what they may not see is only counted."""

from collections.abc import Set
from typing import Any, NamedTuple

from django.db.models import Q

from characters.models import Anyone, Character, Entry, Tracked
from characters.storage.uses import USERS, Uses
from rules.names import listed

MOST_NAMED = 20  # of each sort


class Named(NamedTuple):
    name: str
    link: str  # empty if the asker cannot open it
    remark: str


class Users(NamedTuple):
    """Those of one sort."""

    title: str
    named: list[Named]
    more: int
    hidden: int


def _counted(model: type[Tracked], number: int) -> str:
    meta = model._meta
    if meta.verbose_name == meta.verbose_name_plural:
        return f"{number:,} {'piece' if number == 1 else 'pieces'} of {meta.verbose_name}"
    return f"{number:,} {meta.verbose_name if number == 1 else meta.verbose_name_plural}"


def in_brief(uses: Uses) -> str:
    """Such as "3 characters and 1 stash". Empty for none."""
    return listed(_counted(model, len(uses[model])) for model in USERS if model in uses)


def _named(thing: Any, editable: set[int], planning: Set[int]) -> Named:
    if isinstance(thing, Entry):
        link = thing.get_absolute_url() if thing.pk in editable else ""
        return Named(thing.name, link, "retired" if thing.retired else "")
    remarks = ["only in its plan"] * (thing.pk in planning) + ["in the trash"] * thing.trashed
    return Named(thing.name, thing.get_absolute_url(), ", ".join(remarks))


def in_full(uses: Uses, user: Anyone, planning: Set[int]) -> list[Users]:
    """The characters that are only `planning` it are named to those who may read their plans."""
    found = []
    for model in USERS:
        if ids := uses.get(model):
            rows: Any = model._default_manager
            visible = rows.visible_to(user).filter(pk__in=ids).order_by("sort_key", "pk")
            if planners := planning if model is Character else set():
                own = rows.editable_by(user).values("pk")
                visible = visible.filter(~Q(pk__in=planners) | Q(pk__in=own))
            first, seen = list(visible[:MOST_NAMED]), visible.count()
            editable = set[int]()
            if issubclass(model, Entry):
                own = rows.editable_by(user).filter(pk__in=[each.pk for each in first])
                editable.update(own.values_list("pk", flat=True))
            named = [_named(each, editable, planners) for each in first]
            found.append(
                Users(_counted(model, len(ids)), named, seen - len(first), len(ids) - seen)
            )
    return found
