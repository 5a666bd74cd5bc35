from dataclasses import replace

from django import forms

from characters.operations.starter import starter_file
from characters.web.forms import RuleField
from rules.body_parts import natural_ability
from rules.body_plans import PLANS, BodyPlan, blank_template, planned_template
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
    def chosen(self) -> BodyPlan | None:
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
            return _trained(planned_template(name, plan, mass or plan.mass, game), game)
        return blank_template(name, mass)


def _trained(template: Template, game: Game) -> Template:
    """A world's first species has no other to follow, so it strikes as the starter game's do."""
    usual = natural_ability(template, game) or natural_ability(template, starter_file())
    if not any(each.name == usual and not each.retired for each in game.abilities):
        return template
    limbs = tuple(replace(limb, ability=usual) for limb in template.natural_weapons)
    return replace(template, natural_weapons=limbs)
