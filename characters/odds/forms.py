from django import forms

from characters.panels.contenders import Groups
from characters.web.forms import RuleField
from rules.fight.encounter.distance import DISTANCE
from rules.fight.tactics import TACTICS

_GONE = {"invalid_choice": "That one is not in this game, or not yours to see. Choose another."}


class DuelForm(forms.Form):
    def __init__(self, groups: Groups, data: dict[str, str]) -> None:
        super().__init__(data, label_suffix="")
        for side, label in (("one", "First side"), ("two", "Second side")):
            self.fields[side] = forms.ChoiceField(label=label, choices=groups, error_messages=_GONE)
            self.fields[f"{side}_tactic"] = forms.ChoiceField(
                label=f"{label}’s tactic", choices=list(TACTICS.items())
            )
        self.fields["seed"] = forms.IntegerField(label="Seed", min_value=0, max_value=10**9)
        self.fields["distance"] = RuleField(DISTANCE, empty=0, help_text="")
        self.fields["distance"].widget.attrs["placeholder"] = "0 m"


class BalanceForm(forms.Form):
    def __init__(self, groups: Groups, data: dict[str, str]) -> None:
        super().__init__(data, label_suffix="")
        shown = [("templates", "Templates"), ("characters", "Characters")]
        self.fields["show"] = forms.ChoiceField(label="Show", choices=shown)
        self.fields["opponent"] = forms.ChoiceField(
            label="Against", choices=groups, error_messages=_GONE
        )
