"""Game files, a sheet's JSON and stat blocks, for whoever may see them."""

import json
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.exchange import gathering
from characters.exchange.statblocks import StatBlock, character_block, template_block
from characters.storage.catalogue import catalogue_for
from characters.storage.sheets import sheet_of, sheets_to_hand_out
from characters.web import access
from characters.web.downloads import JSON, attachment
from characters.web.heavy import heavy
from characters.workers import pool
from rules.game import Game
from rules.gamefile.limits import beyond_limits
from rules.gamefile.schema import game_schema
from rules.gamefile.writer import write_game
from rules.report import sheet_report


def _file(game: Game) -> HttpResponse:
    return attachment(write_game(game), game.name, "json", JSON)


def _json(document: Any) -> HttpResponse:
    return HttpResponse(
        json.dumps(document, ensure_ascii=False, indent=1), f"{JSON}; charset=utf-8"
    )


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return _json(game_schema())


@require_safe
@never_cache
@heavy
def game(request: HttpRequest, pk: int) -> HttpResponse:
    stored = access.visible_game(request, pk)
    file = gathering.game_file(stored, request.user)
    download = attachment(pool.run(write_game, file), file.name, "json", JSON)
    # Only a person is stopped to be warned. A script gets what it asked for.
    asks = request.get_preferred_type([JSON, "text/html"]) != JSON and "anyway" not in request.GET
    if asks and (reasons := beyond_limits(file, download.content)):
        return render(request, "exchange/too_large.html", {"game": stored, "reasons": reasons})
    return download


@require_safe
@never_cache
def character(request: HttpRequest, pk: int) -> HttpResponse:
    found = access.visible_character(request, pk)
    (sheet,) = sheets_to_hand_out([found], [pk] if found.is_editable_by(request.user) else [])
    return _file(gathering.character_file(found, sheet, request.user))


@require_safe
@never_cache
def template(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    return _file(gathering.template_file(access.readable_template(request, pk, token)))


@require_safe
@never_cache
def sheet(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    found = access.readable_character(request, pk, token)
    (made,) = sheets_to_hand_out([found])
    known = gathering.character_file(
        found, made, AnonymousUser() if token else request.user
    ).ability
    report = sheet_report(made)
    return _json(report | {"abilities": {name: report["abilities"][name] for name in known}})


@require_safe
@never_cache
def character_stats(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    return _stats(request, character_block(sheet_of(access.readable_character(request, pk, token))))


@require_safe
@never_cache
def template_stats(request: HttpRequest, pk: int = 0, token: str = "") -> HttpResponse:
    found = access.readable_template(request, pk, token)
    catalogue = catalogue_for(found)
    block = template_block(catalogue.game, catalogue.entry("templates", found.pk))
    return _stats(request, block)


def _stats(request: HttpRequest, block: StatBlock) -> HttpResponse:
    forms = {"Plain text": block.text, "Markdown": block.markdown}
    context = {"name": block.title, "forms": forms}
    return render(request, "exchange/stat_block.html", context)
