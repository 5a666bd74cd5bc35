from django import forms

from characters.web.forms import RuleField
from rules.character import InventoryEntry
from rules.kinds import NAME, Count, Money
from rules.parts import kinds_of


class WriteInForm(forms.Form):
    write_in = RuleField(NAME)
    mass = RuleField(kinds_of(InventoryEntry)["mass"], empty=0)


class CoinsForm(forms.Form):
    amount = RuleField(Money("How many", above_least=True))


class QuantityForm(forms.Form):
    amount = RuleField(Count("How many", least=1, null=True))


class PriceForm(forms.Form):
    price = RuleField(Money("Price of each", null=True))
