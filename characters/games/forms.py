from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.html import format_html

from characters.games import sources
from characters.models import Anyone, Character, Edition, Game, User
from characters.panels.forms import AwardForm
from characters.panels.pictures import picture_of
from characters.web.forms import RuleField
from rules.kinds import Text
from rules.names import name_key
from rules.ruleset import BASIC, BLOW_BY_BLOW, HACK_AND_SLASH, PRESET_NAMES, Ruleset

PRESET_WORDS = {
    BASIC: "simple turns, and the one to learn with",
    BLOW_BY_BLOW: "rounds fought one action at a time",
    HACK_AND_SLASH: "real time, with fractions and finer prices",
}


class NewGameForm(forms.Form):
    name = RuleField(Game.kinds()["name"])
    preset = forms.ChoiceField(
        label="Rules",
        choices=[
            ("", "Those that it comes with"),
            *((key, f"{name}: {PRESET_WORDS[key]}") for key, name in PRESET_NAMES.items()),
        ],
        required=False,
        help_text="You can change this later, and add house rules.",
    )

    def __init__(self, user: Anyone, data: QueryDict | None, only: Edition | None = None) -> None:
        """From an edition's own page, that is the `only` source, and gives the game its name."""
        super().__init__(data, initial={"name": only and only.name}, label_suffix="")
        self.settings = [sources.of_edition(only)] if only else sources.settings()
        self.own_games = [] if only else sources.own_games(user)
        self.offered = {each.key: each for each in (*self.settings, *self.own_games)}
        self.fields["source"] = forms.ChoiceField(
            label="Start from",
            choices=[(key, each.name) for key, each in self.offered.items()],
            required=False,
            disabled=bool(only),
            initial=self.settings[0].key,
            error_messages={"invalid_choice": "That one is no longer on offer. Choose another."},
        )

    def clean_source(self) -> sources.Source:
        return self.offered[self.cleaned_data["source"]]


class CalledForm(forms.Form):
    """A visitor has no account name, so the table needs something to call them."""

    called = RuleField(Text("What should the table call you?"))

    def __init__(self, game: Game, user: Anyone, data: QueryDict | None) -> None:
        super().__init__(data, initial={"called": getattr(user, "first_name", "")}, label_suffix="")
        self.others = User.objects.filter(memberships__game=game).exclude(pk=user.pk or 0)
        self.fields["called"].widget.attrs["autocomplete"] = "nickname"

    def clean_called(self) -> str:
        called: str = self.cleaned_data["called"]
        if name_key(called) in (name_key(str(each)) for each in self.others):
            raise forms.ValidationError(
                f"Someone at this table is already called {called}. If that is you, ask the game "
                "master for a link to your seat, and you get your characters back."
            )
        return called

    def name(self, user: User) -> None:
        if user.is_visitor and self.cleaned_data["called"]:
            user.first_name = self.cleaned_data["called"]
            user.save(update_fields=["first_name"])


class PartyAwardForm(AwardForm):
    def __init__(self, rules: Ruleset, characters: list[Character], data: QueryDict | None) -> None:
        super().__init__(rules, data)
        self.fields["amount"].label = "CP for each"
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            label="Who gets them",
            choices=[(each.pk, _label(each)) for each in characters],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Choose at least one character.",
                "invalid_choice": "One of those has left the party. Check the list, and try again.",
            },
        )

    def clean_amount(self) -> Any:
        if not self.cleaned_data["amount"]:
            raise forms.ValidationError("Give some CP, or take some back with a minus sign.")
        return self.cleaned_data["amount"]


def _label(character: Character) -> str:
    owner = character.owner
    name = f"{character} ({owner})" if owner and owner.is_active else character.name
    picture = render_to_string("panels/picture.html", {"shape": picture_of(character)})
    return format_html("{}{}", picture, name)
