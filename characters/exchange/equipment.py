"""The pages that import and export a game's equipment. The admin shares their steps."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from characters.display.entries import summary
from characters.exchange.encodings import ENCODINGS, encodings_for
from characters.exchange.export import FORMATS, write_list
from characters.exchange.forms import SpreadsheetForm, carried
from characters.exchange.lists import plan_list
from characters.exchange.plans import ListPlan
from characters.exchange.questions import TOPICS, Reading, key_of
from characters.exchange.storing import list_impact, store_list
from characters.models import Game
from characters.operations.samples import starters_for
from characters.storage.catalogue import catalogue_of
from characters.web import access
from characters.web.downloads import attachment
from characters.web.heavy import heavy, heavy_when_posted
from characters.web.visitors import creator
from characters.workers import pool, progress
from rules.equipment import ITEM_TYPES
from rules.gamefile.text import USUAL_ENCODING
from rules.names import some_of
from rules.parts import kinds_of
from rules.spelling import Refused

ROWS_SHOWN = 500
LONGEST_ANSWER = 200


def _reading(request: HttpRequest) -> Reading:
    encoding = request.POST.get("encoding", "")
    answers = {
        key: answer
        for key, answer in request.POST.dict().items()
        if key.partition("-")[0] in TOPICS and str(answer).strip()
    }
    return Reading(
        encoding if encoding in ENCODINGS else USUAL_ENCODING,
        {key: str(answer)[:LONGEST_ANSWER] for key, answer in answers.items()},
        skip="skip" in request.POST or request.POST.get("again") == "skip",
        guessing=True,
    )


def _mark_of(plan: ListPlan, reading: Reading) -> str:
    """Differs if the same file would be read another way. It is empty for the documented way."""
    answers = {key: each.answer for key, each in plan.questions.items() if not each.is_plain}
    if not (answers or plan.skipped or reading.encoding != USUAL_ENCODING):
        return ""
    return key_of("shown", (reading.encoding, bool(plan.skipped), answers))


def preview_or_import(
    request: HttpRequest, game: Game, listed_in: str, data: bytes
) -> dict[str, Any] | None:
    """Imports a list whose preview was confirmed, or else gives the context for a preview."""
    reading, rules, frozen = _reading(request), game.ruleset, catalogue_of(game).game_with()
    progress.report("Reading the list")
    plan = pool.run(plan_list, data, frozen, listed_in, reading)
    shown = _mark_of(plan, reading)
    if "stamp" in request.POST and "again" not in request.POST and not plan.errors:
        try:
            if request.POST.get("shown", "") != shown:
                raise Refused("The file is now read another way, so nothing was imported.")
            store_list(game, request.POST["stamp"], plan, creator(request))
        except Refused as refusal:
            messages.warning(request, f"{refusal} Check the preview, and import again.")
        else:
            messages.success(request, f"Imported: {plan.tally}")
            return None
    context = {"plan": plan, "game": game, "shown": shown} | _mapping(plan, reading, data)
    # Pasted cells go along as they are, so that they can still be mended.
    pasted = request.POST.get("pasted", "")
    context |= {"pasted": pasted} if pasted.strip() else {"carried": carried(data)}
    if plan.errors:
        return context
    return context | {
        "added": [
            (item, summary(item, rules), rules.show_cp(frozen.price_of(item).number))
            for item in plan.added[:ROWS_SHOWN]
        ],
        "changed": [(each.old.name, each.differences(rules)) for each in plan.changed[:ROWS_SHOWN]],
        "left": plan.left[:ROWS_SHOWN],
        "impact": list_impact(game, plan, request.user),
    }


def _mapping(plan: ListPlan, reading: Reading, data: bytes) -> dict[str, Any]:
    """The context for the step in which the reading is checked and changed."""
    asked = plan.questions
    # A wrong choice can garble the headings, and must leave the way open to another.
    in_doubt = plan.assumed or (plan.errors and reading.encoding != USUAL_ENCODING)
    is_stuck = plan.errors and not plan.faulty
    return {
        "reading": reading,
        "encodings": encodings_for(data) if in_doubt else {},
        "doubtful": some_of(plan.doubtful) if plan.doubtful else "",
        "topics": [
            (topic, title, {key: each for key, each in asked.items() if each.topic == topic})
            for topic, title in TOPICS.items()
        ],
        "guesses": sum(question.guessed for question in asked.values()),
        "unanswered": [key for key, question in asked.items() if not question.answer],
        "is_open": in_doubt or is_stuck or not all(each.is_plain for each in asked.values()),
        # Leaving a column out for a moment does not forget what its words mean.
        "unasked": {key: answer for key, answer in reading.answers.items() if key not in asked},
    }


def list_download(game: Game, listed_in: str, format: str) -> HttpResponse:
    if listed_in not in ITEM_TYPES or format not in FORMATS:
        raise Http404
    data = pool.run(write_list, catalogue_of(game).game_with(), listed_in, format)
    return attachment(data, f"{game} {listed_in}", format, FORMATS[format])


@require_http_methods(["GET", "HEAD", "POST"])
@heavy_when_posted
def import_list(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    game = access.run_game(request, pk)
    if listed_in not in ITEM_TYPES:
        raise Http404
    posted = request.method == "POST"
    form = SpreadsheetForm(request.POST, request.FILES) if posted else SpreadsheetForm()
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
    elif not form.is_bound:
        context["starters"] = starters_for(game)
    return render(request, "exchange/import_list.html", context)


@require_safe
@heavy
def export_list(request: HttpRequest, pk: int, listed_in: str, format: str) -> HttpResponse:
    return list_download(access.visible_game(request, pk), listed_in, format)
