"""An admin names a game master for a game whose last one has left the site."""

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from characters.admin.tracked import staff_member
from characters.models import Game, Membership
from characters.operations.roles import appoint
from characters.storage.record import locked


class SeatField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, seat: Membership) -> str:
        return str(seat.user)


class MasterForm(forms.Form):
    def __init__(self, request: HttpRequest, game: Game) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        seats = game.memberships.filter(user__is_active=True).select_related("user").order_by("pk")
        self.fields["seat"] = SeatField(seats, label="Player")


@transaction.atomic
def name_master(request: HttpRequest, pk: int) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    game = locked(Game, get_object_or_404(Game, pk=pk, starter=False).pk)
    form = MasterForm(request, game)
    if game.game_masters():
        messages.info(request, f"{game} has a game master, who can name others.")
    elif form.is_valid():
        messages.success(request, f"{appoint(form.cleaned_data['seat'], staff_member(request))}.")
    else:
        context = {"title": f"Name a game master for {game}", "form": form}
        context |= admin.site.each_context(request)
        return render(request, "admin/characters/name_master.html", context)
    return redirect("admin:characters_game_change", pk)
