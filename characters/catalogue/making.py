"""Making an entry, which starts with its name."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from characters.catalogue.listing import LISTINGS, listing_of
from characters.models import LISTS, Anyone
from characters.operations.entries import Namesake, address_of, make_as_named, namesake_of, peers_of
from characters.web import access
from characters.web.forms import RuleField
from characters.web.visitors import creator
from rules.kinds import NAME
from rules.spelling import Refused


class NameForm(forms.Form):
    """A name that is nearly another's passes when it is sent again, as `sure`."""

    name = RuleField(NAME)

    def __init__(self, data: Any, peers: QuerySet[Any], user: Anyone) -> None:
        super().__init__(data)
        self.peers, self.user = peers, user
        self.other: Namesake | None = None

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        other = namesake_of(name, self.peers)
        if other and (other.exact or self.data.get("sure") != self.data["name"]):
            self.other = other
            raise forms.ValidationError(other.words)
        return name

    @property
    def other_address(self) -> str:
        return address_of(self.other.entry, self.user) if self.other else ""


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    """Anyone may make equipment. With `stay`, it leads back to the list, for the next one."""
    listing = listing_of(listed_in)
    game = access.visible_game(request, pk) if listing.equipment else access.run_game(request, pk)
    data = request.POST if request.method == "POST" else None
    form = NameForm(data, peers_of(LISTS[listed_in], game, request.user), request.user)
    # As with templates, staff design for themselves in the starter game, unless from its list.
    private = not game.is_run_by(request.user) or (game.starter and "listed" not in request.POST)
    if form.is_valid():
        entry = replace(listing.blank, name=form.cleaned_data["name"])
        try:
            made = make_as_named(game, entry, creator(request), private=private)
        except Refused as refusal:
            form.add_error("name", str(refusal))
        else:
            back = reverse("catalogue:list", args=[game.pk, listed_in], query={"added": made.pk})
            return redirect(back if "stay" in request.POST else made)
    context = {
        "game": game,
        "listed_in": listed_in,
        "listing": listing,
        "kinds": {key: each for key, each in LISTINGS.items() if each.equipment},
        "form": form,
        "private": private,
    }
    return render(request, "catalogue/new.html", context)
