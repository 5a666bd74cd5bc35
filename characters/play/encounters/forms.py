from django import forms
from django.http import QueryDict

from characters.play.forms import die_field, fall_fields
from characters.web.forms import RuleField, cleaned
from rules.campaign import MOST_COMBATANTS
from rules.fight.encounter.actions import ON_TOP, OUT_OF_REACH, SAME_WAY
from rules.fight.encounter.table import Terms
from rules.fight.positions import CIRCUMSTANCES, FROM_ABOVE
from rules.fight.strikes import Dice
from rules.kinds import NAME, Count, Flag, Text
from rules.ruleset import Ruleset

GIVEN = {
    FROM_ABOVE: CIRCUMSTANCES[FROM_ABOVE],
    OUT_OF_REACH: "Out of reach of a counterattack",
    ON_TOP: "Land on top",
    SAME_WAY: "Both go the same way",
}


class EncounterForm(forms.Form):
    name = RuleField(Text("A new encounter’s name"))


class NameForm(forms.Form):
    name = RuleField(NAME)


class RecruitForm(forms.Form):
    number = RuleField(Count("How many", least=1, most=MOST_COMBATANTS, null=True))
    hidden = RuleField(Flag("Hidden from the players"))

    number.widget.attrs |= {"inputmode": "numeric", "placeholder": "1"}


class TermsForm(forms.Form):
    """The dialog shows only the fields that its action asks for."""

    def __init__(self, rules: Ruleset, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="order-%s", label_suffix="")
        self.fields["die"], self.fields["their_die"] = die_field("Own die"), die_field("Other die")
        self.fields |= fall_fields(rules)
        self.fields |= {key: RuleField(Flag(label)) for key, label in GIVEN.items()}

    def terms(self, rolled: Dice, runs: bool) -> Terms:
        """Only the game master says who is out of reach."""
        asked = cleaned(self)
        dice = asked["die"] or rolled[0], asked["their_die"] or rolled[1]
        typed = bool(asked["die"] or asked["their_die"])
        given = tuple(key for key in GIVEN if asked[key] and (runs or key != OUT_OF_REACH))
        return Terms(dice, given, asked["metres"], asked["sharpness"], typed)
