"""The page on which a game master hands a character to a player."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from characters.models import Character, User
from characters.operations.handing import hand_over
from characters.web import access
from characters.web.visitors import author
from rules.spelling import Refused


class HandForm(forms.Form):
    companion = forms.BooleanField(
        required=False,
        label="As a companion",
        help_text="A horse, a hound or a hireling has no budget, and gets no share of awards.",
    )
    open_past = forms.BooleanField(
        required=False,
        label="With its private notes, history and journal",
        help_text="Otherwise its notes, tags and plan are cleared, and only you can read its past.",
    )

    def __init__(self, character: Character, data: QueryDict | None) -> None:
        usual: dict[str, Any] = {"companion": character.npc, "open_past": not character.npc}
        super().__init__(data, initial=usual, label_suffix="")
        seated = User.objects.filter(memberships__game=character.game)
        seated = seated.exclude(pk=character.owner_id or 0)
        self.fields["player"] = forms.ModelChoiceField(
            seated.order_by("-memberships__role", "memberships__pk"),
            label="Who gets it",
            initial=seated.get() if seated.count() == 1 else None,
            widget=forms.RadioSelect,
            error_messages={
                "required": "Choose someone.",
                "invalid_choice": "They are no longer in this game.",
            },
        )
        self.order_fields(["player"])


@require_http_methods(["GET", "HEAD", "POST"])
def hand(request: HttpRequest, pk: int) -> HttpResponse:
    character = access.character_at_run_table(request, pk)
    form = HandForm(character, request.POST if request.method == "POST" else None)
    if form.is_valid():
        asked = form.cleaned_data
        try:
            done = hand_over(character, asked.pop("player"), author(request), **asked)
            messages.success(request, done)
            return redirect(character.game)
        except Refused as refusal:
            form.add_error("player", str(refusal))
    context = {"subject": character, "game": character.game, "form": form}
    return render(request, "games/hand.html", context)
