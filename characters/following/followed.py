"""The settings that a game follows: listing them, finding another, and giving one up."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.following.offers import Offer, known_offer, sources_of
from characters.models import Following, Game, Publication, TakenUpdate
from characters.operations.notices import tell_masters
from characters.operations.publishing import latest_if_made, on_offer
from characters.operations.samples import starters_for
from characters.storage.record import locked, record_event
from characters.web import access
from characters.web.visitors import author
from rules.game import MOST_FOLLOWED


class Followed(NamedTuple):
    following: Following
    source: Publication | None  # None if it is withdrawn, or of another site
    offer: Offer | None
    taken: TakenUpdate | None  # the update that can be undone


@require_safe
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    game = access.visible_game(request, pk)
    runs = game.is_run_by(request.user)
    followings = list(game.followings.defer("links").order_by("-leads", "pk"))
    sources, followed = sources_of(followings), []
    for each in followings:
        source = sources.get(each.identity)
        offer = known_offer(game, each, source) if source and runs and not game.archived else None
        taken = each.updates.only("run", "following").first() if runs else None
        followed.append(Followed(each, source, offer, taken))
    context = {"game": game, "runs": runs, "followed": followed, "most": MOST_FOLLOWED}
    context["starters"] = starters_for(game) if runs else []
    return render(request, "following/settings.html", context)


class LinkForm(forms.Form):
    link = forms.CharField(
        label="A setting’s link",
        help_text="Its author can give it to you.",
        max_length=2000,
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off"}),
    )

    def clean_link(self) -> Publication:
        """Any of its pages will do, among other words, wrapped by a mailer or broken over lines."""
        text = unquote(unquote(self.cleaned_data["link"])).lower()
        words = re.findall("[a-z0-9][a-z0-9-]*", f"{text} {''.join(text.split())}")
        if found := Publication.objects.in_print().filter(identity__in=words).first():
            return found
        raise forms.ValidationError(
            "No setting on this site has that link. It may be cut short, or withdrawn. "
            "If it is on another site, download its file there and upload it here."
        )


@require_safe
def add(request: HttpRequest, pk: int) -> HttpResponse:
    game = access.run_game(request, pk)
    form = LinkForm(request.GET if "link" in request.GET else None)
    if form.is_valid():
        return redirect("following:update", pk, form.cleaned_data["link"].identity)
    run = Publication.objects.in_print().filter(game__in=Game.objects.run_by(request.user))
    own = filter(None, map(latest_if_made, run.filter(listed=False).order_by("pk")))
    had = dict(game.followings.values_list("identity", "leads"))
    editions = [
        each
        for each in (*on_offer(), *own)
        if each.publication.identity not in had and each.publication.game_id != pk
    ]
    context = {"game": game, "form": form, "editions": editions, "led": any(had.values())}
    return render(request, "following/add.html", context)


@require_POST
@transaction.atomic
def stop(request: HttpRequest, pk: int, following: int) -> HttpResponse:
    game = locked(Game, access.run_game(request, pk).pk)
    if followed := game.followings.defer("links").filter(pk=following).first():
        user, words = author(request), f"Stopped following {followed.name}"
        record_event(game, user, words)
        tell_masters(game, user, f"{user} changed {game}: {words}.")
        messages.success(request, f"{game} no longer follows {followed.name}. Nothing is lost.")
        followed.delete()
    return redirect("following:settings", pk)
