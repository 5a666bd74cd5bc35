from typing import Any

from django import forms
from django.http import QueryDict

from characters.storage.catalogue import Catalogue
from characters.web.forms import RuleField
from characters.workers import pool
from rules.character import Character
from rules.folding import alphabetical
from rules.kinds import Count, Points, Tags, Text
from rules.spelling import Refused
from rules.suggest.aims import AIM_HELP, AIMS, MELEE
from rules.suggest.bands import Band, make_band, usual_name
from rules.suggest.builds import OverBudget
from rules.suggest.occupations import BadOccupation

MOST_MEMBERS = 20
TAGS = Tags("Tags")
FIELD_AT_FAULT = {OverBudget: "budget", BadOccupation: "occupation"}
GONE = {"invalid_choice": "That one is no longer offered. Choose another."}


class BandName(Text):
    length = TAGS.length


class BandForm(forms.Form):
    template = forms.TypedChoiceField(
        coerce=int, error_messages=GONE | {"required": "Choose a template."}
    )
    occupation = forms.TypedChoiceField(
        coerce=int,
        required=False,
        error_messages=GONE,
        help_text="Its allowance pays for their equipment.",
    )
    aim = forms.ChoiceField(
        choices=[(aim, AIMS[aim]) for aim in AIMS], initial=MELEE, widget=forms.RadioSelect
    )
    size = RuleField(
        Count("How many", f"Up to {MOST_MEMBERS}.", least=1, most=MOST_MEMBERS), initial=6
    )
    name = RuleField(
        BandName("Name", "Optional. “Raider” gives Raider 1, Raider 2…, all with that tag.")
    )

    def __init__(
        self, catalogue: Catalogue, data: QueryDict | None, initial: dict[str, str]
    ) -> None:
        super().__init__(data, initial=initial, label_suffix="", use_required_attribute=False)
        self.catalogue, game = catalogue, catalogue.game
        # A small creature's template gives CP back, so its budget may be below 0.
        budget = Points("CP each", "Template included.", least=None)
        self.fields["budget"] = RuleField(budget, game.rules, initial=game.rules.budget)
        self.fields["size"].widget.attrs["inputmode"] = "numeric"
        groups: dict[str, list[tuple[int, str]]] = {"Playable": [], "The game master’s": []}
        for pk, each in self._offered("templates"):
            price = game.rules.show_cp(game.price_of(each).number)
            group = "Playable" if each.playable else "The game master’s"
            groups[group].append((pk, f"{each.name} ({price})"))
        self.templates = [(title, options) for title, options in groups.items() if options]
        self.jobs = [(pk, each.name) for pk, each in self._offered("occupations") if each.starting]
        self.fields["template"].choices = [("", "Choose…"), *self.templates]  # type: ignore[attr-defined]
        none = "Any that suits" if game.rules.min_occupations else "None"
        self.fields["occupation"].choices = [("", none), *self.jobs]  # type: ignore[attr-defined]

    def _offered(self, shelf: str) -> list[tuple[int, Any]]:
        entries = (pair for pair in self.catalogue.entries(shelf).items() if not pair[1].retired)
        return sorted(entries, key=lambda pair: alphabetical(pair[1].name))

    @property
    def aims(self) -> list[tuple[Any, str]]:
        """Each radio button, with what it means."""
        return list(zip(self["aim"].subwidgets, map(AIM_HELP.__getitem__, AIMS), strict=True))

    def recruit(self) -> Character:
        """What every member starts from."""
        asked, name_of = self.cleaned_data, self.catalogue.name_of
        template = name_of("templates", asked["template"])
        job = name_of("occupations", asked["occupation"]) if asked["occupation"] else None
        name = asked["name"] or usual_name(template, job, TAGS.length)
        return Character(
            name=name,
            template=template,
            occupations=(job,) if job else (),
            npc=True,
            tags=TAGS.read(" ".join(TAGS.read(name))),  # one tag, whatever commas it has
        )

    def band(self, seed: int) -> Band | None:
        """The members, or None with the refusal at the field that causes it."""
        if not self.is_valid():
            return None
        asked, game = self.cleaned_data, self.catalogue.game_with()
        try:
            return pool.run(
                make_band, game, self.recruit(), asked["aim"], asked["size"], seed, asked["budget"]
            )
        except Refused as refusal:
            self.add_error(FIELD_AT_FAULT.get(type(refusal), "template"), str(refusal))
            return None
