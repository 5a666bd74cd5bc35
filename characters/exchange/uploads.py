"""Takes a game file as a new game, or brings in one character or template, from a file or not."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from characters import models
from characters.exchange import edition_uploads, everything
from characters.exchange.forms import FileForm, carried
from characters.exchange.gathering import character_file
from characters.exchange.tables import is_spreadsheet
from characters.exchange.wording import contents, imported
from characters.models import Game
from characters.operations.merge_plan import THE_FILES
from characters.operations.merging import adds_for_everyone, merge_for, store_merge
from characters.panels.lines import answers_in, drawn
from characters.storage.copier import add_game
from characters.storage.sheets import sheets_to_hand_out
from characters.web import access, held, lists
from characters.web.forms import whole_number
from characters.web.heavy import heavy_when_posted
from characters.web.visitors import SignInNeeded, author, creator
from characters.workers import pool, progress
from characters.workers.files import read_upload
from rules import game
from rules.character import Character
from rules.equipment import ITEM_TYPES
from rules.gamefile.text import MOST_BYTES, BadFile
from rules.spelling import Refused
from rules.template import Template


@require_http_methods(["GET", "HEAD", "POST"])
@heavy_when_posted
def upload(request: HttpRequest) -> HttpResponse:
    if not (settings.VISITORS or request.user.is_authenticated):
        raise SignInNeeded
    into = access.chosen_game(request)
    if request.POST.get("character"):
        pk = whole_number(request.POST["character"])
        own = get_object_or_404(_own(request), pk=pk)
        file = character_file(own, sheets_to_hand_out([own], [pk])[0], request.user)
        return _preview(request, into, file, {"source": {"character": pk}, "place": own.game.name})
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = FileForm(*posted, sender=request.user)
    expected = edition_uploads.expected(request, into)
    context: dict[str, Any] = {"form": form, "game": into, "expected": expected}
    if form.is_valid():
        data = form.cleaned_data["data"]
        try:
            if everything.is_archive(data):
                raise Refused(everything.IS_ARCHIVE)
            progress.report("Reading the file")
            file, warnings = pool.run(read_upload, data)
            if expected:
                edition_uploads.check_expected(expected, file)
        except BadFile as bad:
            misplaced = len(data) <= MOST_BYTES and pool.run(
                is_spreadsheet, data, str(form.cleaned_data["file"])
            )
            context |= _for_a_list(request, into, data) if misplaced else {"errors": bad.errors}
        except (pool.Overrun, Refused) as refusal:
            context["errors"] = [str(refusal)]
        else:
            taker = into if expected and not warnings else edition_uploads.chosen_taker(request)
            if taker:
                return edition_uploads.to_preview(request, taker, data)
            source = carried(data) if len(data) <= MOST_BYTES else held.hold(data, author(request))
            found = {"source": {"carried": source}, "warnings": warnings}
            response = _preview(request, into, file, found)
            if isinstance(response, HttpResponseRedirect):
                held.forget(source)
            return response
    return render(request, "exchange/upload.html", context)


@require_safe
def bring(request: HttpRequest, pk: int) -> HttpResponse:
    """One's characters from other games, each of which leads to the preview."""
    into = get_object_or_404(access.open_games(request), pk=pk)
    elsewhere = _own(request).exclude(game=into).select_related("template").order_by("-updated")
    context = {
        "game": into,
        "results": lists.found(request, elsewhere),
        "many": elsewhere.count() > lists.FEW,
    }
    return lists.render_list(request, "exchange/bring.html", context)


def _own(request: HttpRequest) -> QuerySet[models.Character]:
    own = models.Character.objects.filter(owner_id=request.user.pk or 0, trashed=False)
    return own.select_related("game", "owner")


def _for_a_list(request: HttpRequest, into: Game, data: bytes) -> dict[str, Any]:
    run = access.open_run_games(request)
    games = (
        run.filter(pk=into.pk)
        if into in run and not into.starter
        else run.order_by("starter", "sort_key")
    )
    return {"carried": carried(data), "games": games, "lists": ITEM_TYPES}


def _preview(
    request: HttpRequest, into: Game, file: game.Game, context: dict[str, Any]
) -> HttpResponse:
    """`source` holds the fields that name the file again, and `place` where it is if it is none."""
    roots = _roots(file)
    chosen = request.POST.get("root", "")
    chosen = chosen if chosen in roots else next(iter(roots), "")
    context |= {
        "file": file,
        "game": into,
        "contents": contents(file),
        "private": len(file.private.names),
        "roots": roots,
        "chosen": chosen,
        "games": access.open_games(request),
        # A download of one character or template is named after it.
        "whole": bool(file.setting) or not any(root.name == file.name for root in roots.values()),
        "takers": file.setting and edition_uploads.takers(request, file.setting, into),
    }
    try:
        if request.POST.get("do") == "new":
            made = add_game(file, creator(request), origin="Imported from a file")
            messages.success(request, imported(file))
            return redirect(made)
        if chosen and (done := _bring(request, into, file, chosen, context)):
            return done
    except (BadFile, Refused) as refusal:
        context["errors"] = [str(refusal)]
    return render(request, "exchange/uploaded.html", context)


def _roots(file: game.Game) -> dict[str, Character | Template]:
    """What can be brought into another game, with whatever the file is named after first."""
    roots: list[tuple[str, Character | Template]] = [
        (f"{noun}-{number}", each)
        for noun in ("character", "template")
        for number, each in enumerate(getattr(file, f"{noun}s"))
    ]
    return dict(sorted(roots, key=lambda pair: pair[1].name != file.name))


def _bring(
    request: HttpRequest, into: Game, file: game.Game, chosen: str, context: dict[str, Any]
) -> HttpResponse | None:
    """Stores a merge that was shown and is settled, or else adds its preview to the context."""
    shown = f"{into.pk} {into.stamp} {chosen}"
    # If the game or the choice has changed since the preview, the answers are dropped.
    current = request.POST.get("shown") == shown
    answers = answers_in(request.POST) if current else {}
    whose = f"{context['place']}'s" if "place" in context else THE_FILES
    merge = merge_for(into, request.user, file, context["roots"][chosen], answers, whose)
    context |= {
        "merge": merge,
        "lines": drawn(merge.questions, merge.ours, merge.theirs),
        "theirs": whose,
        "shown": shown,
        "shared": adds_for_everyone(into, request.user),
    }
    if request.POST.get("do") != "bring":
        return None
    if not current:
        raise Refused("The game or your choice has changed. Check what would happen now.")
    if not merge.settled:
        raise Refused("Nothing is imported yet: there is more to choose below.")
    origin = f"Brought from {context['place']}" if "place" in context else "Imported from a file"
    made = store_merge(into, merge, creator(request), origin)
    already = isinstance(merge.root, Template) and not (merge.added or merge.overwritten)
    messages.success(request, f"{into} already has {made}." if already else f"{made} is in {into}.")
    return redirect(made)
