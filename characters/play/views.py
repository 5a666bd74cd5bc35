from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.live.views import live, open_editor
from characters.models import Character, Combatant, Encounter
from characters.play.editor import PlayEditor
from characters.play.encounters.editor import editor_at
from characters.play.rolling import Roller
from characters.web.access import editable_character
from rules.character import MOST_COPIES
from rules.spelling import Refused


def play(request: HttpRequest, pk: int) -> HttpResponse:
    """While a character is in a fight, that is where Play leads. Any query asks for this page."""
    if request.method == "GET" and not request.GET:
        fighting = Combatant.objects.filter(character=editable_character(request, pk), engaged=True)
        seen = Encounter.objects.visible_to(request.user)
        if encounter := seen.filter(pk__in=fighting.values("encounter")).first():
            return redirect(encounter)
    return live(request, PlayEditor, Character, pk)


def copy(request: HttpRequest, pk: int, copy: int) -> HttpResponse:
    """Where a copy was played before there were encounters.

    It is no redirect, since edits may still wait in a browser to be sent to this address.
    """
    if not 1 <= copy <= MOST_COPIES:
        raise Http404
    run = Encounter.objects.run_by(request.user)
    if row := Combatant.objects.filter(character=pk, number=copy, encounter__in=run).first():
        return live(request, editor_at(row.key), Encounter, row.encounter_id)
    return play(request, pk) if copy == 1 else moved(request, pk, copy)


@require_safe
def moved(request: HttpRequest, pk: int, copy: int) -> HttpResponse:
    return redirect("play:character", editable_character(request, pk).pk)


@require_safe
@never_cache
def roll(request: HttpRequest, pk: int, copy: int) -> HttpResponse:
    editor = open_editor(request, PlayEditor, Character, pk)
    assert isinstance(editor, PlayEditor)
    try:
        context = Roller(editor, request.GET).context()
    except Refused as refusal:
        context = {"title": "No roll", "error": str(refusal)}
    return render(request, "play/roll.html", context)
