"""Parting riders and mounts."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from characters.models import Character, User
from characters.storage.record import amend, locked
from rules.names import some_of


@transaction.atomic
def trash_character(character: Character, author: User) -> list[Character] | None:
    """Nobody rides in the trash. Returns who is now on foot, or None if it was there already."""
    locked(Character, character.pk)
    riding = Character.objects.filter(rides__isnull=False)
    riders = list(riding.filter(Q(rides=character) | Q(pk=character.pk)))
    for rider in riders:
        amend(rider, author, {"rides": None}, "" if rider == character else "The mount was deleted")
    return riders if amend(character, author, {"trashed": True}) else None


def parted(originals: Collection[Character]) -> str:
    """What becomes of riding when only these are copied. It names no other character."""
    ids = {each.pk for each in originals}
    afoot = [each.name for each in originals if each.rides_id and each.rides_id not in ids]
    ridden = [each for each in originals if each.ridden]
    bare = [each.name for each in ridden if each.riders.exclude(pk__in=ids).exists()]
    told = [f"The mount of {some_of(afoot)} stays behind."] if afoot else []
    return " ".join(told + ([f"Whoever else rides {some_of(bare)} stays behind."] if bare else []))
