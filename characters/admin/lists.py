"""The columns, filters and fields of each list of the catalogue."""

from typing import Any

from django.contrib import admin

from characters.admin.appraisal import Appraising
from characters.admin.entries import EntryAdmin
from characters.admin.resizing import Resizing
from characters.admin.spreadsheets import ListExchange
from characters.models import Ability, Armor, Gear, Item, Occupation, Template, Trait, Weapon
from characters.storage.catalogue import catalogue_of
from characters.storage.drafts import draft_of


def sections(*looks: str, **named: list[str]) -> list[Any]:
    return [
        (None, {"fields": ["name", "description", *looks]}),
        *(
            (name.replace("_", " ").capitalize(), {"fields": fields})
            for name, fields in named.items()
        ),
        ("Standing", {"fields": ["in_use", "retired"]}),
    ]


class ItemAdmin(ListExchange):
    @admin.display(description="Price")
    def cp(self, item: Item) -> str:
        draft = draft_of(item)
        return draft.catalogue.rules.show_cp(draft.catalogue.game.price_of(draft.frozen).number)


@admin.register(Weapon)
class WeaponAdmin(Resizing, Appraising, ItemAdmin):
    list_editable = ["mass", "size", "reach", "sharpness", "power", "attack", "parry"]
    list_display = ["title", "game", "cp", *list_editable, "retired"]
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
class ArmorAdmin(Appraising, ItemAdmin):
    list_editable = ["cover", "absorption", "mass", "mass_percent", "hands"]
    list_display = ["title", "game", "cp", *list_editable, "retired"]
    filters = ["hands"]
    fieldsets = sections(
        "emblem",
        protection=["cover", "absorption", "special_against", "special_bonus"],
        burden=["mass", "mass_percent", "hands"],
        traits_and_price=["traits", "fixed_points", "cost"],
    )


@admin.register(Gear)
class GearAdmin(ItemAdmin):
    list_editable = ["mass", "points", "holds"]
    list_display = ["title", "game", "cp", *list_editable, "retired"]
    fieldsets = sections(
        "emblem", burden=["mass", "holds"], traits_and_price=["traits", "points", "cost"]
    )


@admin.register(Ability)
class AbilityAdmin(EntryAdmin):
    filters = ["athletic", "disability", "restricted", "priced"]
    list_editable = [*filters, "role", "surcharge"]
    list_display = ["title", "game", *list_editable, "retired"]
    fieldsets = sections(rules=[*list_editable, "allowed_levels"])


@admin.register(Trait)
class TraitAdmin(EntryAdmin):
    list_editable = ["points", "uses", "restricted"]
    list_display = ["title", "game", "does", *list_editable, "retired"]
    filters = ["restricted"]
    fieldsets = sections(rules=list_editable)

    @admin.display(description="Effects")
    def does(self, trait: Trait) -> str:
        return ", ".join(map(str, catalogue_of(trait.game).entry("traits", trait.pk).effects))


@admin.register(Occupation)
class OccupationAdmin(EntryAdmin):
    list_editable = ["allowance", "starting"]
    list_display = ["title", "game", "needs", *list_editable, "retired"]
    filters = ["starting"]
    fieldsets = sections(
        "emblem",
        perquisites=["allowance", "perquisites", "traits"],
        who_may_take_it=["starting", "templates", "training"],
    )

    @admin.display(description="Requires")
    def needs(self, occupation: Occupation) -> str:
        frozen = catalogue_of(occupation.game).entry("occupations", occupation.pk)
        return "; ".join(map(str, frozen.requires))


@admin.register(Template)
class TemplateAdmin(Resizing):
    readonly_fields = ["cp", "in_use"]
    list_editable = ["speed", "agility", "absorption", "power", "playable"]
    list_display = ["title", "game", "cp", *list_editable, "retired"]
    filters = ["playable"]
    fieldsets = sections(
        "emblem",
        attributes=["cp", "speed", "agility", "absorption", "power", "traits"],
        members=["mass", "height", "build_range", "playable"],
    )

    @admin.display(description="Price")
    def cp(self, template: Template) -> str:
        if not template.pk:
            return "Worked out when you save."
        catalogue = catalogue_of(template.game)
        price = catalogue.game.price_of(catalogue.entry("templates", template.pk))
        return catalogue.rules.show_cp(price.number)
