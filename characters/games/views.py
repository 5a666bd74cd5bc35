"""The list of games, and each game's own page."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from characters.games.forms import NewGameForm
from characters.games.party import PartyReader
from characters.games.sources import PACK, under_preset
from characters.live.views import show, view_of
from characters.models import Edition, Game
from characters.operations.starter import load_starter, starter_file
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_entries, add_game
from characters.storage.record import amend, locked
from characters.web import access, lists
from characters.web.access import run_table
from characters.web.heavy import heavy_when_posted
from characters.web.visitors import author, creator


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    own = Game.objects.visible_to(request.user).filter(starter=False)
    runs = Exists(Game.objects.run_by(request.user).filter(pk=OuterRef("pk")))
    listed = own.annotate(runs=runs, people=Count("memberships")).order_by(
        "archived", "sort_key", "pk"
    )
    context = {"results": lists.found(request, listed), "starter": load_starter()}
    return lists.render_list(
        request, "games/list.html", context | {"many": own.count() > lists.FEW}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@heavy_when_posted
def new(request: HttpRequest, edition: Edition | None = None) -> HttpResponse:
    form = NewGameForm(request.user, request.POST if request.method == "POST" else None, edition)
    if not form.is_valid():
        return render(request, "games/new.html", {"form": form, "edition": edition})
    name, preset, source = (form.cleaned_data[field] for field in ("name", "preset", "source"))
    master, setting = creator(request), replace(source.setting(), name=name)
    started = under_preset(setting, preset) if preset else setting
    made = add_game(started, master, origin=source.origin)
    if source.key == PACK:
        messages.info(request, "Fill its lists, and then press Publish, under Setting.")
        return redirect("catalogue:list", made.pk, "weapons")
    if not started.templates:  # Nobody can have a character until there is a species.
        return redirect(reverse("designer:list", query={"game": made.pk}))
    return redirect(made)


@require_POST
def add_usual_abilities(request: HttpRequest, pk: int) -> HttpResponse:
    """For a game that was started from nothing."""
    found = run_table(request, pk)
    with transaction.atomic():
        if not catalogue_of(locked(Game, found.pk)).game.abilities:
            add_entries(found, starter_file().abilities, author(request))
    return redirect("catalogue:list", found.pk, "abilities")


def game(request: HttpRequest, pk: int) -> HttpResponse:
    return show(
        request, PartyReader(access.visible_game(request, pk), request.user, view_of(request))
    )


@require_POST
def archive(request: HttpRequest, pk: int, archived: bool) -> HttpResponse:
    found = run_table(request, pk)
    amend(found, author(request), {"archived": archived})
    told = "is archived, with everything kept" if archived else "is in play again"
    messages.success(request, f"{found} {told}.")
    return redirect("games:list") if archived else redirect(found)


@require_POST
def reveal(request: HttpRequest, pk: int, shown: bool) -> HttpResponse:
    """Shows a character to the players, or hides it."""
    character = access.character_at_run_table(request, pk)
    amend(character, author(request), {"shown": shown})
    return trigger_client_event(HttpResponse(status=204), "live:behind")
