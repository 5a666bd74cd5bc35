from django import forms
from django.http import QueryDict

from characters.web.forms import RuleField, cleaned
from rules.fight.difficulty import DIFFICULTIES, STRONGEST_CIRCUMSTANCE, Challenge
from rules.fight.encounter.actions import SAME_WAY
from rules.fight.encounter.table import Charge, Terms
from rules.kinds import Amount, Choice, Count, Flag, Level, Sharpness
from rules.ruleset import Ruleset

OPPOSED = "opposed"


def die_field(label: str) -> RuleField:
    """An empty die is rolled."""
    field = RuleField(Count(label, least=1, most=6, null=True))
    field.widget.attrs |= {"inputmode": "numeric", "placeholder": "Roll"}
    return field


class AmountForm(forms.Form):
    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="wound-%s", label_suffix="")
        self.fields["amount"] = field = RuleField(Level("Amount"), rules, empty=1)
        field.widget.attrs |= {"inputmode": "decimal", "placeholder": "1"}


def fall_fields(rules: Ruleset) -> dict[str, forms.Field]:
    metres = RuleField(Amount("Height in metres", unit="m"), empty=0)
    sharpness = RuleField(Sharpness("Surface’s sharpness", null=True), rules)
    metres.widget.attrs["placeholder"], sharpness.widget.attrs["placeholder"] = "0", "None"
    return {"metres": metres, "sharpness": sharpness}


class FallForm(forms.Form):
    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="fall-%s", label_suffix="")
        self.fields |= fall_fields(rules)
        self.fields |= {"their_die": die_field("The ground’s die"), "die": die_field("Your die")}

    def terms(self) -> Terms:
        fall = cleaned(self)
        dice = fall["die"], fall["their_die"]
        return Terms(dice, metres=fall["metres"], sharpness=fall["sharpness"])


class CheckForm(forms.Form):
    """`play/check.html` draws it. What is left out is the easiest, with no circumstances."""

    difficulties = DIFFICULTIES
    strengths = range(STRONGEST_CIRCUMSTANCE + 1)

    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="check-%s", label_suffix="")
        options = {str(each): name for each, name in DIFFICULTIES.items()}
        options[OPPOSED] = "Another’s ability"
        self.fields["difficulty"] = RuleField(Choice("Difficulty", options=options, null=True))
        self.fields["theirs"] = RuleField(Level("Their ability", least=None), rules, empty=0)
        self.fields["theirs"].widget.attrs |= {"placeholder": "0", "aria-label": "Their ability"}
        for name, label in (("helped", "For you"), ("hindered", "Against you")):
            self.fields[name] = RuleField(Count(label, most=STRONGEST_CIRCUMSTANCE), empty=0)
        self.fields |= {"die": die_field("Your die"), "their_die": die_field("Their die")}

    def clean(self) -> None:
        if self.cleaned_data.get("difficulty") != OPPOSED:
            self.errors.pop("theirs", None)  # It is not used, so it cannot be wrong.

    def terms(self) -> Terms:
        asked = cleaned(self)
        opposed = asked["difficulty"] == OPPOSED
        difficulty = asked["theirs"] if opposed else int(asked["difficulty"] or 0)
        challenge = Challenge(difficulty, opposed, asked["helped"], asked["hindered"])
        dice = asked["die"], asked["their_die"]
        return Terms(dice, typed=any(dice), challenge=challenge)


class RamForm(forms.Form):
    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="ram-%s", label_suffix="")
        self.fields["agility"] = RuleField(Level("Vehicle’s agility"), rules)
        for name, label in (("own", "Your movement"), ("other", "Their movement")):
            self.fields[name] = RuleField(Amount(label, unit="m"), empty=0)
        self.fields["same_way"] = RuleField(Flag("Both go the same way"))

    def terms(self) -> Terms:
        ram = cleaned(self)
        given = (SAME_WAY,) if ram["same_way"] else ()
        return Terms(given=given, charge=Charge(ram["agility"], ram["own"], ram["other"]))
