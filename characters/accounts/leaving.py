"""The page that says what erasing someone would do, and then does it."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from characters.accounts.erasure import erase, obstacle
from characters.accounts.forms import TOO_FAST, confirm_password
from characters.accounts.outlook import Outlook, outlooks_of
from characters.models import User
from characters.operations.volumes import volumes_of
from characters.web.heavy import heavy_when_posted
from characters.web.visitors import author, known_ids
from rules.digests import digest_of

CHANGED = "This has changed since you opened it, so nothing was erased. Read it again."


class LeavingForm(forms.Form):
    """It asks for the password of whoever presses. A visitor has none, and ticks a box."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, request: HttpRequest, outlooks: list[Outlook]) -> None:
        self.request, self.user = request, author(request)
        self.shown = digest_of([each.mark for each in outlooks])
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="")
        self.heirs = {each.game.pk: f"heir-{each.game.pk}" for each in outlooks if each.players}
        for each in outlooks:
            if each.players:
                self.fields[self.heirs[each.game.pk]] = forms.TypedChoiceField(
                    label=f"Who is to run {each.game}?",
                    choices=[("", "Nobody yet"), *each.players],
                    coerce=int,
                    required=False,
                    error_messages={"invalid_choice": "That player can no longer be chosen."},
                )
        if self.user.is_visitor:
            self.fields["sure"] = forms.BooleanField(
                label="I know that this cannot be undone",
                error_messages={"required": "Tick this to erase your work."},
            )
        else:
            self.fields["password"] = forms.CharField(
                label="Your password",
                strip=False,
                widget=forms.PasswordInput({"autocomplete": "current-password"}),
            )

    def clean_password(self) -> str:
        return confirm_password(self.request, self.user, self.cleaned_data["password"])

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("seen") != self.shown:
            raise forms.ValidationError(CHANGED)
        return self.cleaned_data

    @property
    def chosen(self) -> dict[int, int]:
        return {pk: heir for pk, name in self.heirs.items() if (heir := self.cleaned_data[name])}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def leave(request: HttpRequest) -> HttpResponse:
    return erasing_page(
        request, author(request), reverse("exchange:everything"), reverse("builder:list")
    )


@sensitive_post_parameters()
@never_cache
@heavy_when_posted
def erasing_page(request: HttpRequest, leaver: User, download: str, then: str) -> HttpResponse:
    """For the leaver, or an admin. `download` and `then` are addresses."""
    outlooks, own, refusal = outlooks_of(leaver), leaver == request.user, obstacle(leaver)
    form = LeavingForm(request, outlooks)
    if not refusal and form.is_valid():
        ids = known_ids(request)
        erase(leaver, heirs=form.chosen)
        response = redirect("builder:list" if own else then)
        if own:
            logout(request)
            # For static/offline/left.js: what still waits under these ids can never be sent.
            response.set_cookie(f"{settings.CSRF_COOKIE_NAME}_erased", ".".join(ids), max_age=600)
        done = "work is erased" if leaver.is_visitor else "account is deleted"
        messages.success(request, f"{'Your' if own else 'Their'} {done}.")
        return response
    heirs = {pk: form[name] for pk, name in form.heirs.items()}
    context = {
        "leaver": leaver,
        "own": own,
        "refusal": refusal,
        "form": form,
        "proof": form["sure" if form.user.is_visitor else "password"],
        "outlooks": [(each, heirs.get(each.game.pk)) for each in outlooks],
        "download": download,
        "parts": volumes_of(leaver),
        "back": reverse("accounts:account") if own and not leaver.is_visitor else then,
    }
    status = 429 if form.has_error("password", TOO_FAST) else 200
    return render(request, "accounts/leave.html", context, status=status)
