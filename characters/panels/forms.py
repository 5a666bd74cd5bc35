"""Forms that several jobs show."""

from django import forms
from django.http import QueryDict

from characters.web.forms import RuleField
from rules.kinds import Points, Text
from rules.ruleset import Ruleset


class AwardForm(forms.Form):
    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="award-%s", label_suffix="")
        self.fields["amount"] = RuleField(Points("CP earned", least=None), rules)
        self.fields["reason"] = RuleField(Text("Reason", required=True))
