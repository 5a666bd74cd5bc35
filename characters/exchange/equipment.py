"""The pages that import and export a game's equipment. The admin shares their steps."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from characters.exchange.export import FORMATS, write_list
from characters.exchange.forms import ListForm, carried
from characters.exchange.storing import list_impact, plan_for, store_list
from characters.exchange.wording import summary
from characters.models import Game
from characters.storage.catalogue import catalogue_of
from characters.storage.record import Outdated
from characters.web import access
from characters.web.downloads import attachment
from characters.web.visitors import creator
from rules.equipment import ITEM_TYPES
from rules.parts import kinds_of

ROWS_SHOWN = 500


def preview_or_import(
    request: HttpRequest, game: Game, listed_in: str, data: bytes
) -> dict[str, Any] | None:
    """Imports a list whose preview was confirmed, or else gives the context for a preview."""
    plan = plan_for(game, listed_in, data)
    if "stamp" in request.POST and not plan.errors:
        try:
            store_list(game, request.POST["stamp"], plan, creator(request))
        except Outdated as outdated:
            messages.warning(request, f"{outdated} Check the preview, and import again.")
        else:
            messages.success(request, f"Imported: {plan.tally}")
            return None
    if plan.errors:
        return {"plan": plan}
    return {
        "plan": plan,
        "game": game,
        "added": [(item.name, summary(item)) for item in plan.added[:ROWS_SHOWN]],
        "changed": plan.changed[:ROWS_SHOWN],
        "left": plan.left[:ROWS_SHOWN],
        "impact": list_impact(game, plan, request.user),
        "carried": carried(data),
    }


def list_download(game: Game, listed_in: str, format: str) -> HttpResponse:
    if listed_in not in ITEM_TYPES or format not in FORMATS:
        raise Http404
    data = write_list(catalogue_of(game).game_with(), listed_in, format)
    return attachment(data, f"{game} {listed_in}", format, FORMATS[format])


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    game = access.run_game(request, pk)
    if listed_in not in ITEM_TYPES:
        raise Http404
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    context = {
        "game": game,
        "listed_in": listed_in,
        "form": form,
        "columns": kinds_of(ITEM_TYPES[listed_in]),
    }
    if form.is_valid():
        preview = preview_or_import(request, game, listed_in, form.cleaned_data["data"])
        if preview is None:
            return redirect("catalogue:list", pk, listed_in)
        context |= preview
    return render(request, "exchange/import_list.html", context)


@require_safe
def export_list(request: HttpRequest, pk: int, listed_in: str, format: str) -> HttpResponse:
    return list_download(access.visible_game(request, pk), listed_in, format)
