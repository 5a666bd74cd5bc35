from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Case, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.display import log
from characters.live.views import live, open_editor
from characters.models import Encounter
from characters.operations.encounters import check_room, prepare
from characters.play.chances import chances_for
from characters.play.encounters.editor import EncounterEditor
from characters.play.encounters.forecasts import forecast_of
from characters.play.encounters.forms import EncounterForm
from characters.play.encounters.recruits import offered
from characters.play.encounters.roster import words_in
from characters.storage.record import locked
from characters.web import access, lists
from characters.web.heavy import heavy
from characters.web.visitors import author, creator
from rules.fight.encounter.checks import ability_checks
from rules.spelling import Refused

STEPS_A_PAGE = 100


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def encounters(request: HttpRequest, pk: int) -> HttpResponse:
    game = access.visible_game(request, pk)
    making = request.method == "POST"
    runs = game.is_run_by(request.user)
    if making and not (runs or game.starter):
        raise Http404
    form = EncounterForm(request.POST if making else None, label_suffix="")
    if form.is_valid():
        try:
            name = form.cleaned_data["name"] or "An encounter"
            return redirect(prepare(game, name, creator(request)))
        except Refused as refusal:
            form.add_error("name", str(refusal))
    seen = game.encounters.visible_to(request.user)
    stage = Case(When(phase="running", then=0), When(phase="prepared", then=1), default=2)
    kept = seen.filter(trashed=False).order_by(stage, "-updated")
    context = {
        "game": game,
        "runs": runs,
        "form": form if runs or game.starter else None,
        "results": Paginator(kept, lists.PAGE_SIZE).get_page(request.GET.get("page")),
        "trashed": seen.filter(trashed=True).order_by("-updated")[: lists.PAGE_SIZE],
    }
    return render(request, "play/encounters/list.html", context)


def encounter(request: HttpRequest, pk: int) -> HttpResponse:
    return live(request, EncounterEditor, Encounter, pk)


def _opened(request: HttpRequest, pk: int, *, to_run: bool) -> EncounterEditor:
    editor = open_editor(request, EncounterEditor, Encounter, pk)
    if not isinstance(editor, EncounterEditor) or (to_run and not editor.runs):
        raise Http404
    return editor


@never_cache
@require_safe
def whole_log(request: HttpRequest, pk: int) -> HttpResponse:
    editor = _opened(request, pk, to_run=False)
    page = Paginator(editor.steps, STEPS_A_PAGE).get_page(request.GET.get("page"))
    rows = [(log.read(step.lines, editor.reader), step.undone) for step in page]
    readable = [(lines, undone) for lines, undone in rows if lines]
    context = {"subject": editor.subject, "results": page, "rows": readable}
    return render(request, "play/encounters/log.html", context)


@never_cache
@require_safe
def chances(request: HttpRequest, pk: int) -> HttpResponse:
    editor = _opened(request, pk, to_run=False)
    fight, (who, key) = editor.stored.fight, words_in(request.GET, 2)
    one = fight.find(who)
    checks = ability_checks(one.who) if one and editor.plays(one) else ()
    return render(request, "play/chances.html", chances_for(checks, key, fight.rules, request.GET))


@require_safe
def recruits(request: HttpRequest, pk: int) -> HttpResponse:
    editor = _opened(request, pk, to_run=True)
    groups = offered(editor.game, request.user, lists.search_text(request))
    return render(request, "play/encounters/recruits.html", {"groups": groups})


@never_cache
@require_safe
@heavy
def outlook(request: HttpRequest, pk: int) -> HttpResponse:
    editor = _opened(request, pk, to_run=True)
    if editor.subject.phase != Encounter.Phase.PREPARED:
        return HttpResponse(status=204)
    forecast = forecast_of(editor, request.GET.get("distance", ""))
    return render(request, "play/encounters/forecast.html", forecast)


@require_POST
@transaction.atomic
def trash(request: HttpRequest, pk: int, trashed: bool) -> HttpResponse:
    found = locked(Encounter, get_object_or_404(Encounter.objects.run_by(request.user), pk=pk).pk)
    if found.running:
        raise Refused(f"{found} is being fought. End it first.")
    if found.trashed != trashed:
        if not trashed:
            check_room(found.game, author(request))
        found.trashed = trashed
        found.save(update_fields=["trashed"])
    told = "is deleted. You can restore it below." if trashed else "is back."
    messages.success(request, f"{found} {told}")
    return redirect("encounters:list", found.game_id)
