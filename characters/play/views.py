from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from characters.live.edits import apply
from characters.live.views import live, open_editor
from characters.models import Character
from characters.models.history import new_stamp
from characters.play.editor import PlayEditor, editor_of
from characters.play.rolling import Roller
from characters.storage.play import ORIGINAL
from rules.spelling import Refused


def play(request: HttpRequest, pk: int, copy: int = ORIGINAL) -> HttpResponse:
    return live(request, editor_of(copy), Character, pk)


@require_safe
@never_cache
def roll(request: HttpRequest, pk: int, copy: int) -> HttpResponse:
    editor = open_editor(request, editor_of(copy), Character, pk)
    assert isinstance(editor, PlayEditor)
    try:
        context = Roller(editor, request.GET).context()
    except Refused as refusal:
        context = {"title": "No roll", "error": str(refusal)}
    return render(request, "play/roll.html", context)


@require_POST
def act(request: HttpRequest, pk: int, copy: int) -> HttpResponse:
    """An act of the play view, made from another page: the party's, or an attacker's."""
    if not request.user.is_authenticated:
        raise Http404
    edit = request.POST.copy()
    edit.setdefault("id", new_stamp())
    with transaction.atomic():
        editor = open_editor(request, editor_of(copy), Character, pk)
        revision = editor.subject.revision
        edit.setdefault("base", str(revision))
        told = apply(editor, edit).told
    undoable = edit.get("act") == "hit" and editor.subject.revision > revision
    response = render(request, "play/applied.html", told | {"undoable": undoable})
    return trigger_client_event(response, "play:acted", told)
