from django import forms

from characters.web.forms import RuleField
from rules.body_plans import PLANS, Plan, blank_template, planned_template
from rules.game import Game
from rules.kinds import Amount, Choice, Text
from rules.numbers import Number
from rules.template import Template

MOST_MASS = 1_000_000


class NewTemplateForm(forms.Form):
    """Its `name` is for the preview. `NameForm` decides whether it will do."""

    plan = RuleField(
        Choice("Body plan", options={key: each.label for key, each in PLANS.items()}, null=True)
    )
    mass = RuleField(
        Amount("Typical mass", "Like 30 g or 2 t.", most=MOST_MASS, unit="kg", null=True)
    )
    name = RuleField(Text("Name"))

    @property
    def chosen(self) -> Plan | None:
        """None starts blank."""
        return PLANS.get(self.cleaned_data.get("plan") or "")

    def clean_mass(self) -> Number | None:
        mass: Number | None = self.cleaned_data["mass"]
        if mass == 0 and self.chosen:
            raise forms.ValidationError("Enter a mass above 0.")
        return mass

    def template(self, game: Game) -> Template:
        name, mass = self.cleaned_data["name"] or "Your species", self.cleaned_data["mass"]
        if plan := self.chosen:
            return planned_template(name, plan, mass or plan.mass, game)
        return blank_template(name, mass)
