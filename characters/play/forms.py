from django import forms
from django.http import QueryDict

from characters.web.forms import Options, RuleField
from rules.fight.positions import CIRCUMSTANCES
from rules.kinds import Amount, Count, Flag, Level, Sharpness, Text
from rules.ruleset import Ruleset


def _die(label: str) -> RuleField:
    field = RuleField(Count(label, least=1, most=6, null=True))
    field.widget.attrs |= {"inputmode": "numeric", "placeholder": "Roll"}
    return field


class AmountForm(forms.Form):
    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="wound-%s", label_suffix="")
        self.fields["amount"] = field = RuleField(Level("Amount"), rules, empty=1)
        field.widget.attrs |= {"inputmode": "decimal", "placeholder": "1"}


class HitForm(forms.Form):
    lasting = RuleField(Amount("Lasting damage"))
    stun = RuleField(Amount("Stun"))
    note = RuleField(Text("Note", long=True))


class AttackForm(forms.Form):
    """An empty die is rolled."""

    def __init__(self, targets: Options, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="roll-%s", label_suffix="")
        self.fields["target"] = forms.ChoiceField(
            label="Target",
            choices=targets,
            error_messages={"invalid_choice": "That target is no longer here."},
        )
        self.fields["die"], self.fields["their_die"] = _die("Your die"), _die("Their die")
        for key, label in CIRCUMSTANCES.items():
            self.fields[key] = RuleField(Flag(label))


class FallForm(forms.Form):
    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="fall-%s", label_suffix="")
        self.fields["metres"] = RuleField(Amount("Height in metres", unit="m"), empty=0)
        self.fields["sharpness"] = RuleField(Sharpness("Surface’s sharpness", null=True), rules)
        self.fields["metres"].widget.attrs["placeholder"] = "0"
        self.fields["sharpness"].widget.attrs["placeholder"] = "None"
        self.fields["their_die"], self.fields["die"] = _die("The ground’s die"), _die("Your die")


class RamForm(forms.Form):
    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="ram-%s", label_suffix="")
        self.fields["agility"] = RuleField(Level("Vehicle’s agility"), rules)
        for name, label in (("own", "Your movement"), ("other", "Their movement")):
            self.fields[name] = RuleField(Amount(label, unit="m"), empty=0)
        self.fields["same_way"] = RuleField(Flag("Both go the same way"))
