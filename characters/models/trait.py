from django.db import models

from characters.models.ability import Ability
from characters.models.entry import Entry, NumberedRow
from characters.models.fields import FractionField
from characters.models.history import RowSet
from rules import traits


class Trait(Entry):
    points = FractionField("price", default=0)
    restricted = models.BooleanField(default=False)
    uses = models.PositiveIntegerField(null=True, blank=True)

    part = traits.Trait
    listed_in = shelf = "traits"
    row_sets = {"effects": RowSet("effects")}


class Effect(NumberedRow):
    trait = models.ForeignKey(Trait, models.CASCADE, related_name="effects")
    to = models.CharField(max_length=10, choices=traits.ADJUSTABLE, null=True, blank=True)
    ability = models.ForeignKey(Ability, models.RESTRICT, null=True, blank=True, related_name="+")
    amount = FractionField()

    class Meta(NumberedRow.Meta):
        constraints = [models.UniqueConstraint("trait", "number", name="effect_row")]
