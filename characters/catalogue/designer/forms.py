from django import forms

from characters.web.forms import RuleField
from rules.advice import suggested_attributes, usual_span
from rules.kinds import Amount, Text
from rules.template import ATTRIBUTES, Template


class NewTemplateForm(forms.Form):
    name = RuleField(Text("Name", "You can change it later."))
    mass = RuleField(
        Amount(
            "Typical mass",
            "Like 30 g or 2 t. The size guide then suggests power, absorption and agility. "
            "Leave it empty to start blank.",
            most=1_000_000,
            unit="kg",
            null=True,
        )
    )

    def template(self) -> Template:
        mass = self.cleaned_data["mass"]
        levels = {name: attribute.free_at for name, attribute in ATTRIBUTES.items()}
        if mass is not None:
            levels |= suggested_attributes(mass)
        return Template(
            name=self.cleaned_data["name"] or "New template",
            mass=None if mass is None else usual_span(mass),
            speed=levels["speed"],
            agility=levels["agility"],
            absorption=levels["absorption"],
            power=levels["power"],
        )
