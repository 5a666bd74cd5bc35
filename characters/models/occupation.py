from django.db import models

from characters.models.entry import NumberedRow, TraitGiver
from characters.models.equipment import Item
from characters.models.fields import ExactJSONField, FractionField
from characters.models.history import RowSet
from rules import occupation


class Occupation(TraitGiver):
    templates = ExactJSONField(default=tuple, blank=True)  # ids
    starting = models.BooleanField(default=True)
    allowance = FractionField(null=True, blank=True)
    training = models.TextField(blank=True, default="")
    perquisites = models.TextField(blank=True, default="")
    coins = FractionField(default=0)

    part = occupation.Occupation
    listed_in = shelf = "occupations"
    row_sets = {"requires": RowSet("requires"), "kit": RowSet("kit")}


class Requirement(NumberedRow):
    occupation = models.ForeignKey(Occupation, models.CASCADE, related_name="requires")
    any_of = ExactJSONField()  # ids of abilities
    level = FractionField()

    class Meta(NumberedRow.Meta):
        constraints = [models.UniqueConstraint("occupation", "number", name="requirement_row")]


class KitItem(NumberedRow):
    occupation = models.ForeignKey(Occupation, models.CASCADE, related_name="kit")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="+")
    quantity = models.PositiveIntegerField(default=1)

    class Meta(NumberedRow.Meta):
        constraints = [models.UniqueConstraint("occupation", "number", name="kit_row")]
