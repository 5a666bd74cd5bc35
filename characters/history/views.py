"""A history is read and restored through its subject's editor, which `characters.urls` supplies."""

from collections.abc import Mapping
from itertools import dropwhile
from typing import TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from characters.history.updates import undoable_runs, undone_runs
from characters.live.editor import AnyEditor
from characters.live.edits import apply
from characters.live.views import open_editor
from characters.models import LISTS, Change, Character, Game, Note, Stash, Tracked
from characters.models.history import new_stamp
from characters.storage.history import entries
from characters.web.forms import whole_number

Editors = Mapping[type[Tracked], type[AnyEditor]]
Line = TypeVar("Line")
CHANGES_A_PAGE = 300
with_restoring = require_http_methods(["GET", "HEAD", "POST"])


def to_a_runs_end(page: list[Line]) -> list[Line]:
    """A full page leaves its last run to the next, or half of it might be told on each."""
    if not isinstance(last := page[-1], Change):
        return page
    rest = dropwhile(lambda line: isinstance(line, Change) and line.run == last.run, page[::-1])
    return list(rest)[::-1] or page


def _page(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    subject, pk = editor.subject, editor.subject.pk
    changes = editor.past().select_related("author").order_by("-pk")
    if before := whole_number(request.GET.get("before")):
        changes = changes.filter(pk__lt=before)
    shown, older = list(changes[:CHANGES_A_PAGE]), None
    if len(shown) == CHANGES_A_PAGE:
        shown = to_a_runs_end(shown)
        older = shown[-1].pk
    listed = list(entries(shown, editor.catalogue.rules))
    if listed and not older:  # The subject as it was made.
        listed[-1] = listed[-1]._replace(restorable=True)
    context = {
        "subject": subject,
        "entries": listed,
        "older": older,
        "earliest": editor.earliest,
        "back": reverse("catalogue:rules", args=[pk])
        if isinstance(subject, Game)
        else subject.get_absolute_url(),
        "has_journal": isinstance(subject, Character),
    }
    if isinstance(subject, Game):
        context |= {"undoable": undoable_runs(subject), "undone": undone_runs(subject)}
    return render(request, "history/history.html", context)


def _history(request: HttpRequest, editors: Editors, model: type[Tracked], pk: int) -> HttpResponse:
    editor = open_editor(request, editors[model], model, pk)
    if request.method != "POST":
        return _page(request, editor)
    editor.past()  # Whoever may not read it may not restore it.
    revision = request.POST.get("revision", "")
    if not revision.isdecimal():
        raise Http404
    edit = QueryDict(mutable=True)
    edit.update({"id": new_stamp(), "act": "restore", "value": revision})
    edit["base"] = request.POST.get("base", "")
    told = apply(editor, edit).told
    if "question" in told:
        advice = "Nothing was restored. If you still want to, press again."
        messages.warning(request, f"{told['question']['words']} {advice}")
    elif "error" in told:
        messages.error(request, f"That state cannot be restored. {told['error']}")
    else:
        messages.success(request, told["message"])
    return redirect(request.path)


@with_restoring
def character(request: HttpRequest, pk: int, editors: Editors) -> HttpResponse:
    return _history(request, editors, Character, pk)


@with_restoring
def stash(request: HttpRequest, pk: int, editors: Editors) -> HttpResponse:
    return _history(request, editors, Stash, pk)


@with_restoring
def note(request: HttpRequest, pk: int, editors: Editors) -> HttpResponse:
    return _history(request, editors, Note, pk)


@with_restoring
def entry(request: HttpRequest, listed_in: str, pk: int, editors: Editors) -> HttpResponse:
    if listed_in not in LISTS:
        raise Http404
    return _history(request, editors, LISTS[listed_in], pk)


@with_restoring
def game(request: HttpRequest, pk: int, editors: Editors) -> HttpResponse:
    return _history(request, editors, Game, pk)
