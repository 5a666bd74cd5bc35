"""What each of a game's lists can be narrowed by."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from characters.models import Ability, Armor, Occupation, Trait, Weapon
from characters.models.entry import TraitGiver
from characters.storage.catalogue import Catalogue
from characters.web.tables import Filter
from rules.equipment import DAMAGE_KINDS, WEAPON_KINDS
from rules.traits import ADJUSTABLE

ABILITY_KINDS = {"athletic": "Athletic", "disability": "Disabilities", "restricted": "Restricted"}
STARTING = {True: ("starting", "Open to new characters"), False: ("later", "Reached in play")}
SHIELD = {True: ("shield", "Shields"), False: ("worn", "Worn armor")}
RETIRED = {True: ("retired", "Retired"), False: ("offered", "On offer")}
WHOSE = {True: ("private", "Private"), False: ("shared", "The game’s")}


def _trait_kinds(entries: QuerySet[Trait]) -> Iterator[tuple[int, str, str]]:
    for pk, points, restricted, uses in entries.values_list("pk", "points", "restricted", "uses"):
        yield (pk, "restricted", "Restricted") if restricted else (pk, "bought", "Can be bought")
        if points < 0:
            yield pk, "disability", "Disabilities"
        if uses:
            yield pk, "uses", "With uses"


def _trait_effects(entries: QuerySet[Trait]) -> Iterator[tuple[int, Any, str]]:
    rows = entries.values_list("pk", "effects__to", "effects__ability", "effects__ability__name")
    for pk, to, ability, name in rows:
        if to or ability:
            yield pk, to or ability, ADJUSTABLE[to] if to else name


def _own_filters(entries: QuerySet[Any], catalogue: Catalogue) -> Iterator[Filter]:
    if entries.model is Ability:
        flagged = (
            (row["pk"], kind, words)
            for row in entries.values("pk", *ABILITY_KINDS)
            for kind, words in ABILITY_KINDS.items()
            if row[kind]
        )
        yield Filter("kind", "Kind", flagged)
    elif entries.model is Trait:
        yield Filter("kind", "Kind", _trait_kinds(entries))
        yield Filter("effect", "Effect", _trait_effects(entries))
    elif entries.model is Occupation:
        rows = entries.values_list("pk", "starting")
        yield Filter("kind", "Kind", ((pk, *STARTING[starting]) for pk, starting in rows))
        names = catalogue.names["abilities"]
        required = (
            (pk, ability, names[ability])
            for pk, any_of in entries.values_list("pk", "requires__any_of")
            for ability in any_of or ()
            if ability in names
        )
        yield Filter("ability", "Ability", required)
    elif entries.model is Weapon:
        rows = entries.values_list("pk", "kind", "damage_kind")
        yield Filter("kind", "Kind", ((pk, kind, WEAPON_KINDS[kind]) for pk, kind, _ in rows))
        yield Filter("damage", "Damage", ((pk, kind, DAMAGE_KINDS[kind]) for pk, _, kind in rows))
        trained = entries.exclude(ability=None).values_list("pk", "ability", "ability__name")
        yield Filter("ability", "Ability", trained)
    elif entries.model is Armor:
        rows = entries.values_list("pk", "hands")
        yield Filter("kind", "Kind", ((pk, *SHIELD[bool(hands)]) for pk, hands in rows))


def filters_of(entries: QuerySet[Any], catalogue: Catalogue) -> list[Filter]:
    filters = list(_own_filters(entries, catalogue))
    if issubclass(entries.model, TraitGiver):
        names = catalogue.names["traits"]
        givers = entries.exclude(traits=()).values_list("pk", "traits")
        given = ((pk, each, names[each]) for pk, ids in givers for each in ids if each in names)
        filters.append(Filter("trait", "Trait", given))
    rows = entries.values_list("pk", "owner", "retired")
    return [
        *filters,
        Filter("owner", "Owner", ((pk, *WHOSE[bool(owner)]) for pk, owner, _ in rows)),
        Filter("standing", "Standing", ((pk, *RETIRED[retired]) for pk, _, retired in rows)),
    ]
