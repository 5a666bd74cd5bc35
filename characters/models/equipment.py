"""Weapons, armor and gear, over one set of item names."""

from django.db import models

from characters.models.ability import Ability
from characters.models.entry import TraitGiver
from characters.models.fields import ExactJSONField, FractionField
from rules import equipment


class WeaponFields(models.Model):
    kind = models.CharField(max_length=10, choices=equipment.WEAPON_KINDS, default="melee")
    ability = models.ForeignKey(Ability, models.RESTRICT, null=True, blank=True, related_name="+")
    reach = FractionField(default=0)
    sharpness = FractionField(null=True, blank=True)
    power = FractionField(default=0)
    attack = FractionField(default=0)
    parry = FractionField(default=0)
    grapple = FractionField(default=0)
    damage_kind = models.CharField(max_length=10, choices=equipment.DAMAGE_KINDS, default="blunt")

    class Meta:
        abstract = True


class ArmorFields(models.Model):
    cover = FractionField()
    absorption = FractionField()
    special_against = ExactJSONField(default=tuple, blank=True)
    special_bonus = FractionField(default=0)

    class Meta:
        abstract = True


class Item(TraitGiver):
    cost = FractionField(null=True, blank=True)

    shelf = "items"


class Weapon(Item, WeaponFields):
    mass = FractionField(default=0)
    size = FractionField(null=True, blank=True)
    strength = FractionField(null=True, blank=True)
    hands = models.PositiveIntegerField(default=1)
    pull = FractionField(null=True, blank=True)
    reload_turns = models.PositiveIntegerField(default=0)
    shots = models.PositiveIntegerField(null=True, blank=True)
    ammunition = models.ForeignKey(Item, models.RESTRICT, null=True, blank=True, related_name="+")
    fixed_points = FractionField(null=True, blank=True)

    part = equipment.Weapon
    letter = "w"
    listed_in = "weapons"

    class Meta:
        verbose_name = "weapon"


class Armor(Item, ArmorFields):
    mass = FractionField(null=True, blank=True)
    mass_percent = FractionField(null=True, blank=True)
    hands = models.PositiveIntegerField(default=0)
    fixed_points = FractionField(null=True, blank=True)

    part = equipment.Armor
    letter = "a"
    listed_in = "armor"

    class Meta:
        verbose_name_plural = "armor"


class Gear(Item):
    mass = FractionField(default=0)
    points = FractionField(default=0)
    holds = FractionField(null=True, blank=True)

    part = equipment.Gear
    listed_in = "gear"

    class Meta:
        verbose_name_plural = "gear"
