"""The choices on the print pages. Each has a default, so a bare address gives a PDF too."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from characters.models import Anyone, Character, Game, Template
from characters.printing.blanks import BLANKS
from characters.printing.mats import TRACKERS
from characters.printing.sheets import PrintOptions
from characters.printing.sourcebook import PARTS
from characters.printing.typesetter import PAPERS
from rules.spelling import Refused

MOST_LISTED = 200
MOST_AT_ONCE = 60


def _one_of(label: str, options: Mapping[str, str], **more: Any) -> forms.TypedChoiceField:
    default = next(iter(options))
    return forms.TypedChoiceField(
        label=label,
        choices=list(options.items()),
        initial=default,
        empty_value=default,
        required=False,
        **more,
    )


def _some_of(label: str) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=label,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One that was ticked is no longer here. Try again."},
    )


class PaperForm(forms.Form):
    paper = _one_of("Paper", PAPERS, widget=forms.RadioSelect)

    def chosen(self) -> dict[str, Any]:
        for field in self:
            if field.errors:
                raise Refused(f"{field.label}: {field.errors[0]}")
        return self.cleaned_data


class BlankForm(PaperForm):
    form = _one_of("Form", BLANKS)


class BookForm(PaperForm):
    """Until boxes are `picked`, the book has every part."""

    picked = forms.BooleanField(required=False)
    parts = forms.MultipleChoiceField(
        label="In the book",
        choices=list(PARTS.items()),
        initial=list(PARTS),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def offering(self, parts: Mapping[str, str]) -> forms.BoundField:
        field: Any = self.fields["parts"]
        field.choices = list(parts.items())
        return self["parts"]

    def ticked(self) -> frozenset[str]:
        chosen = self.chosen()
        return frozenset(chosen["parts"] if chosen["picked"] or chosen["parts"] else PARTS)


class SheetForm(PaperForm):
    tracker = _one_of(
        "Damage tracker",
        {"": "None"} | TRACKERS,
        help_text="A mat for counters, on a page of its own.",
    )
    back_page = forms.BooleanField(
        label="How to play on the back",
        help_text="Print on both sides. Each sheet and tracker then starts its own piece of paper.",
        initial=True,
        required=False,
    )
    hide_notes = forms.BooleanField(label="Leave out private notes", required=False)

    def options(self) -> PrintOptions:
        chosen = self.chosen()
        return PrintOptions(chosen["paper"], chosen["tracker"], chosen["back_page"])


class GameForm(SheetForm):
    """Lists only what the user may see. Until boxes are `picked`, the ticked ones count."""

    picked = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)
    party = _some_of("Characters")
    cards = _some_of("Characters")
    creatures = _some_of("Untrained members of a template")

    def __init__(self, game: Game, user: Anyone, data: Any = None) -> None:
        super().__init__(data)
        characters = Character.objects.visible_to(user).filter(game=game, trashed=False)
        characters = characters.select_related("game", "owner").order_by("npc", "sort_key", "pk")
        templates = Template.objects.in_catalogue(game.pk, None).filter(retired=False)
        self.characters = list(characters[:MOST_LISTED])
        self._offer("party", ((each, not each.npc) for each in self.characters))
        self._offer("cards", ((each, each.npc) for each in self.characters))
        self._offer(
            "creatures", ((t, not t.playable) for t in templates.order_by("sort_key")[:MOST_LISTED])
        )

    def _offer(self, name: str, things: Iterable[tuple[Character | Template, bool]]) -> None:
        field: Any = self.fields[name]
        ticks = dict(things)
        field.choices = [(each.pk, each.name) for each in ticks]
        if len(ticks) == MOST_LISTED:
            field.help_text = (
                f"Only the first {MOST_LISTED} are listed. Any others print from their own pages."
            )
        field.initial = [each.pk for each, ticked in ticks.items() if ticked][:MOST_AT_ONCE]

    def ticked(self, *names: str) -> list[list[int]]:
        """The ids in each of these lists. Raises `Refused` for none in all, or too many in one."""
        chosen = self.chosen()
        picked = chosen["picked"] or any(chosen[name] for name in names)
        lists = [chosen[name] if picked else self.fields[name].initial for name in names]
        if not any(lists):
            raise Refused("Nobody is ticked. Tick at least one name.")
        if any(len(ids) > MOST_AT_ONCE for ids in lists):
            raise Refused(f"Tick at most {MOST_AT_ONCE} names in a list, and print the rest after.")
        return lists
