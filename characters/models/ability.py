from django.db import models

from characters.models.entry import Entry
from characters.models.fields import ExactJSONField, FractionField
from rules import abilities


class Ability(Entry):
    athletic = models.BooleanField(default=False)
    disability = models.BooleanField(default=False)
    restricted = models.BooleanField(default=False)
    priced = models.BooleanField(default=True)
    role = models.CharField(max_length=10, choices=abilities.ROLES, null=True, blank=True)
    surcharge = FractionField(default=0)
    allowed_levels = ExactJSONField(null=True, blank=True)

    part = abilities.Ability
    listed_in = shelf = "abilities"

    class Meta(Entry.Meta):
        verbose_name_plural = "abilities"
