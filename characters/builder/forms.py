"""The builder's few forms of more than one field."""

from django import forms
from django.http import QueryDict

from characters.live.targets import aimed_at, target_menu
from characters.storage.catalogue import Catalogue
from characters.web.forms import RuleField, cleaned
from rules.character import Adjustment, Waiver
from rules.kinds import Points
from rules.parts import kinds_of
from rules.ruleset import Ruleset
from rules.suggest.aims import AIMS


class AdjustmentForm(forms.Form):
    def __init__(self, catalogue: Catalogue, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="adjustment-%s", label_suffix="")
        self.catalogue = catalogue
        self.fields["target"] = forms.ChoiceField(label="Adjust", choices=target_menu(catalogue))
        for name in ("amount", "note"):
            self.fields[name] = RuleField(kinds_of(Adjustment)[name], catalogue.rules)

    def adjustment(self) -> Adjustment:
        values = cleaned(self)
        target = aimed_at(values.pop("target"), self.catalogue)
        return Adjustment(**target, **values)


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
