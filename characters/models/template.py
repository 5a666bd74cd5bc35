from django.db import models
from django.urls import reverse

from characters.models.ability import Ability
from characters.models.entry import NumberedRow, TraitGiver
from characters.models.equipment import ArmorFields, WeaponFields
from characters.models.fields import ExactJSONField, FractionField
from characters.models.history import RowSet
from characters.models.portrait import Portrait
from rules import template
from rules.names import NAME_LENGTH


class Template(TraitGiver):
    speed = FractionField()
    agility = FractionField()
    absorption = FractionField()
    power = FractionField()
    mass = ExactJSONField(null=True, blank=True)
    height = ExactJSONField(null=True, blank=True)
    build_range = FractionField(default=1)
    playable = models.BooleanField(default=True)
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    share = models.CharField(max_length=40, null=True, unique=True, editable=False)

    part = template.Template
    letter = "t"
    listed_in = shelf = "templates"
    row_sets = {name: RowSet(name) for name in ("abilities", "natural_weapons", "natural_armor")}

    def get_absolute_url(self) -> str:
        return reverse("designer:template", args=[self.pk])


class TemplateAbility(NumberedRow):
    template = models.ForeignKey(Template, models.CASCADE, related_name="abilities")
    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+")
    modifier = FractionField(default=0)
    limit = FractionField(null=True, blank=True)

    class Meta(NumberedRow.Meta):
        verbose_name = "ability"
        verbose_name_plural = "abilities"
        constraints = [
            models.UniqueConstraint("template", "number", name="template_ability_row"),
            models.UniqueConstraint("template", "ability", name="template_ability_once"),
        ]


class BodyPart(NumberedRow):
    name = models.CharField(max_length=NAME_LENGTH)
    description = models.TextField(blank=True, default="")

    class Meta(NumberedRow.Meta):
        abstract = True
        constraints = [models.UniqueConstraint("template", "number", name="%(class)s_row")]

    def __str__(self) -> str:
        return self.name


class NaturalWeapon(BodyPart, WeaponFields):
    template = models.ForeignKey(Template, models.CASCADE, related_name="natural_weapons")
    quantity = models.PositiveIntegerField(default=1)
    dexterity = FractionField(null=True, blank=True)
    free = models.BooleanField(default=False)


class NaturalArmor(BodyPart, ArmorFields):
    template = models.ForeignKey(Template, models.CASCADE, related_name="natural_armor")

    class Meta(BodyPart.Meta):
        verbose_name_plural = "natural armor"
