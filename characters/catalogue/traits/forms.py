from django import forms
from django.http import QueryDict

from characters.live.targets import aimed_at, target_menu
from characters.storage.catalogue import Catalogue
from characters.web.forms import RuleField, cleaned
from rules.kinds import Flag
from rules.parts import kinds_of
from rules.ruleset import Ruleset
from rules.traits import Effect, Trait

TARGET = "What it changes"
FIRST_AMOUNT = 1


class EffectForm(forms.Form):
    def __init__(self, catalogue: Catalogue, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="effect-%s", label_suffix="")
        self.catalogue = catalogue
        choices = [("", "Choose…"), *target_menu(catalogue)]
        self.fields["target"] = forms.ChoiceField(label=TARGET, choices=choices)
        amount = kinds_of(Effect)["amount"]
        self.fields["amount"] = RuleField(amount, catalogue.rules, initial=FIRST_AMOUNT)

    def effect(self) -> Effect:
        values = cleaned(self)
        return Effect(amount=values["amount"], **aimed_at(values["target"], self.catalogue))


class NewTraitForm(forms.Form):
    """One that is made for a species or a thing is restricted unless its author says otherwise."""

    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="trait-%s", label_suffix="")
        kinds = kinds_of(Trait)
        self.fields["name"] = RuleField(kinds["name"], label="New trait")
        self.fields["name"].widget.attrs["placeholder"] = "Its name"
        self.fields["description"] = RuleField(kinds["description"], label="What it does")
        self.fields["points"] = RuleField(kinds["points"], rules, empty=0, help_text="")
        self.fields["for_sale"] = RuleField(Flag("Characters can also buy it"))

    def trait(self) -> Trait:
        values = cleaned(self)
        return Trait(restricted=not values.pop("for_sale"), **values)
