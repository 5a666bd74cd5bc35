"""The builder's few forms of more than one field."""

from django import forms
from django.http import QueryDict

from characters.storage.catalogue import Catalogue
from characters.web.forms import RuleField, cleaned
from rules.character import Adjustment, Waiver
from rules.kinds import Points
from rules.parts import kinds_of
from rules.ruleset import Ruleset
from rules.suggest.aims import AIMS
from rules.traits import ADJUSTABLE


class AdjustmentForm(forms.Form):
    def __init__(self, catalogue: Catalogue, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="adjustment-%s", label_suffix="")
        self.catalogue = catalogue
        abilities = [(str(pk), name) for pk, name in catalogue.names["abilities"].items()]
        choices = [("Attributes", list(ADJUSTABLE.items())), ("Abilities", abilities)]
        self.fields["target"] = forms.ChoiceField(label="Adjust", choices=choices)
        for name in ("amount", "note"):
            self.fields[name] = RuleField(kinds_of(Adjustment)[name], catalogue.rules)

    def adjustment(self) -> Adjustment:
        values = cleaned(self)
        if (target := values.pop("target")) in ADJUSTABLE:
            return Adjustment(to=target, **values)
        return Adjustment(ability=self.catalogue.name_of("abilities", int(target)), **values)


class WaiverForm(forms.Form):
    problem = RuleField(kinds_of(Waiver)["problem"])
    about = RuleField(kinds_of(Waiver)["about"])
    note = RuleField(kinds_of(Waiver)["note"])
    up_to = RuleField(kinds_of(Waiver)["up_to"])


class FinishForm(forms.Form):
    aim = forms.ChoiceField(
        label="Aim",
        choices=[("", "Any aim"), *AIMS.items()],
        required=False,
        widget=forms.Select({"aria-label": "Aim", "autocomplete": "off"}),
    )

    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=False)
        self.fields["budget"] = RuleField(Points("Up to", least=None, null=True), rules)
