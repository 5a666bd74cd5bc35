"""The columns, filters and fields of each list of the catalogue."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet

from characters.admin.appraisal import Appraising
from characters.admin.entries import EntryAdmin
from characters.admin.resizing import Resizing
from characters.admin.spreadsheets import ListExchange
from characters.display.items import price_figure
from characters.models import Ability, Armor, Game, Gear, Item, Occupation, Template, Trait, Weapon
from characters.storage.catalogue import catalogue_of
from characters.storage.drafts import draft_of
from rules.numbers import Number


def sections(*looks: str, **named: list[str]) -> list[Any]:
    return [
        (None, {"fields": ["name", "description", *looks]}),
        *(
            (name.replace("_", " ").capitalize(), {"fields": fields})
            for name, fields in named.items()
        ),
        ("Standing", {"fields": ["standing", "retired"]}),
    ]


def prices(entries: QuerySet[Any]) -> dict[int, Number]:
    """In CP, since a list may have several games."""
    found = {}
    for game in Game.objects.filter(pk__in=entries.values("game")):
        catalogue = catalogue_of(game)
        frozen = catalogue.entries(entries.model.shelf)
        for pk in frozen.keys() & entries.filter(game=game).values_list("pk", flat=True):
            found[pk] = catalogue.rules.cp(catalogue.game.price_of(frozen[pk]).number)
    return found


class Priced(EntryAdmin):
    figures = EntryAdmin.figures | {"cp": prices}

    @admin.display(description="Price", ordering="sort_key")
    def cp(self, entry: Item | Template) -> str:
        if not entry.pk:
            return "Worked out when you save."
        catalogue = catalogue_of(entry.game)
        # An item's row has all of it, and a catalogue has every template: neither takes a query.
        whole = isinstance(entry, Item)
        frozen = draft_of(entry).frozen if whole else catalogue.entry(entry.shelf, entry.pk)
        return price_figure("price", catalogue.game.price_of(frozen), catalogue.rules).text


@admin.register(Weapon)
class WeaponAdmin(Resizing, Appraising, Priced, ListExchange):
    list_editable = ["mass", "size", "reach", "sharpness", "power", "attack", "parry"]
    list_display = ["title", "game", "cp", *list_editable, "used_by", "retired"]
    filters = ["kind", "damage_kind", "hands"]
    fieldsets = sections(
        "emblem",
        in_a_fight=["kind", "ability", "damage_kind", "reach", "sharpness"],
        bonuses=["power", "attack", "parry", "grapple"],
        in_the_hand=["mass", "size", "strength", "hands"],
        bows_and_guns=["pull", "reload_turns", "shots", "ammunition"],
        traits_and_price=["traits", "fixed_points", "cost"],
    )


@admin.register(Armor)
class ArmorAdmin(Appraising, Priced, ListExchange):
    list_editable = ["cover", "absorption", "mass", "mass_percent", "hands"]
    list_display = ["title", "game", "cp", *list_editable, "used_by", "retired"]
    filters = ["hands"]
    fieldsets = sections(
        "emblem",
        protection=["cover", "absorption", "special_against", "special_bonus"],
        burden=["mass", "mass_percent", "hands"],
        traits_and_price=["traits", "fixed_points", "cost"],
    )


@admin.register(Gear)
class GearAdmin(Priced, ListExchange):
    list_editable = ["mass", "points", "holds"]
    list_display = ["title", "game", "cp", *list_editable, "used_by", "retired"]
    fieldsets = sections(
        "emblem", burden=["mass", "holds"], traits_and_price=["traits", "points", "cost"]
    )


@admin.register(Ability)
class AbilityAdmin(EntryAdmin):
    filters = ["athletic", "disability", "restricted", "priced"]
    list_editable = [*filters, "role", "surcharge"]
    list_display = ["title", "game", *list_editable, "used_by", "retired"]
    fieldsets = sections(rules=[*list_editable, "allowed_levels"])


@admin.register(Trait)
class TraitAdmin(EntryAdmin):
    list_editable = ["points", "uses", "restricted"]
    list_display = ["title", "game", "does", *list_editable, "used_by", "retired"]
    filters = ["restricted"]
    fieldsets = sections(rules=list_editable)

    @admin.display(description="Effects")
    def does(self, trait: Trait) -> str:
        return ", ".join(map(str, catalogue_of(trait.game).entry("traits", trait.pk).effects))


@admin.register(Occupation)
class OccupationAdmin(EntryAdmin):
    list_editable = ["allowance", "starting"]
    list_display = ["title", "game", "needs", *list_editable, "used_by", "retired"]
    filters = ["starting"]
    fieldsets = sections(
        "emblem",
        perquisites=["allowance", "coins", "perquisites", "traits"],
        who_may_take_it=["starting", "templates", "training"],
    )

    @admin.display(description="Requires")
    def needs(self, occupation: Occupation) -> str:
        frozen = catalogue_of(occupation.game).entry("occupations", occupation.pk)
        return "; ".join(map(str, frozen.requires))


@admin.register(Template)
class TemplateAdmin(Resizing, Priced):
    readonly_fields = ["cp", "standing"]
    list_editable = ["speed", "agility", "absorption", "power", "playable"]
    list_display = ["title", "game", "cp", *list_editable, "used_by", "retired"]
    filters = ["playable"]
    fieldsets = sections(
        "emblem",
        attributes=["cp", "speed", "agility", "absorption", "power", "traits"],
        members=["mass", "height", "build_range", "playable"],
    )
