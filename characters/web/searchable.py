"""The words that a thing is found by: its name, and on a second line what it is."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from characters.models import Item
from characters.models.character import CharacterQuerySet
from characters.models.user import Anyone
from rules import equipment

ARMOR = "armor armour"  # both, or one name with a "u" would hide the rest from "armour"


def _text(name: str, *facts: str | None) -> str:
    return f"{name}\n{' '.join(filter(None, facts))}"


def _item_text(name: str, weapon_kind: str | None, ability: str | None, hands: int | None) -> str:
    """Only a weapon has a `weapon_kind`, and only armor has `hands`."""
    if weapon_kind:
        return _text(name, "weapons", equipment.WEAPON_KINDS[weapon_kind], ability)
    return _text(name, "gear") if hands is None else _text(name, ARMOR, "shields" if hands else "")


def item_words(item: equipment.Item) -> str:
    if isinstance(item, equipment.Weapon):
        return _item_text(item.name, item.kind, item.ability, None)
    hands = item.hands if isinstance(item, equipment.Armor) else None
    return _item_text(item.name, None, None, hands)


def character_words(
    characters: CharacterQuerySet, user: Anyone, rows: Iterable[tuple[int, str, str]]
) -> dict[int, str]:
    """`rows` hold the id, name and species of each.

    Tags are as private as notes, so nobody finds a character by those that they cannot read.
    """
    held = characters.filter(held_occupations__isnull=False).order_by()
    facts = defaultdict[int, list[str]](list)
    for pk, occupation in held.values_list("pk", "held_occupations__occupation__name"):
        facts[pk].append(occupation)
    for pk, tags in characters.editable_by(user).tags().items():
        facts[pk] += tags
    return {
        pk: _text(name, template, *facts[pk]) if pk in facts else f"{name}\n{template}"
        for pk, name, template in rows
    }


def words_of(things: QuerySet[Any], user: Anyone) -> dict[int, str]:
    """The text of each stored thing, by its id and in their order."""
    if isinstance(things, CharacterQuerySet):
        return character_words(things, user, things.values_list("pk", "name", "template__name"))
    if issubclass(things.model, Item):
        item = "" if things.model is Item else "item_ptr__"
        facts = f"{item}weapon__kind", f"{item}weapon__ability__name", f"{item}armor__hands"
        return {pk: _item_text(*row) for pk, *row in things.values_list("pk", "name", *facts)}
    return dict(things.values_list("pk", "name"))
