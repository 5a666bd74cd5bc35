"""One view serves a live page, its edits, its catching up and its explanations."""

from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.shortcuts import render
from django.template import Context
from django.utils.cache import add_never_cache_headers

from characters.display.figures import Figure, working
from characters.display.vitals import moved
from characters.live.editor import AnyEditor, Editor
from characters.live.edits import apply
from characters.live.markup import reply
from characters.live.page import Page
from characters.models import Game, Tracked
from characters.storage.record import locked
from characters.web.visitors import is_same_person

S = TypeVar("S", bound=Tracked)
MOST_AT_PARTING = 100


def view_of(request: HttpRequest) -> dict[str, str]:
    data = request.POST if request.method == "POST" else request.GET
    return {key[5:]: str(data[key])[:200] for key in data if key.startswith("view-") and data[key]}


def open_editor(
    request: HttpRequest, editor_class: type[Editor[S, Any]], model: type[S], pk: int
) -> Editor[S, Any]:
    """Fetches and authorises together. For a POST it locks, so it needs a transaction."""
    try:
        if request.method == "POST":
            subject = locked(model, pk)
        elif model is Game:
            subject = model._default_manager.get(pk=pk)
        else:
            subject = model._default_manager.select_related("game", "owner").get(pk=pk)
    except model.DoesNotExist:
        raise Http404 from None
    if not editor_class.admits(subject, request.user):
        raise Http404
    return editor_class(subject, request.user, view_of(request))


def live(
    request: HttpRequest, editor_class: type[Editor[S, Any]], model: type[S], pk: int
) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    if not editor_class.read_only and request.user.is_authenticated:
        if not is_same_person(request, data.get("user", str(request.user.pk))):
            raise PermissionDenied("This page was opened while someone else was signed in.")
    elif request.method == "POST":
        raise Http404
    if request.method != "POST":
        return show(request, open_editor(request, editor_class, model, pk))
    # A tab that is being closed sends all that is waiting, and reads no reply.
    if parting := data.getlist("edit"):
        for edit in parting[:MOST_AT_PARTING]:
            with transaction.atomic():
                apply(open_editor(request, editor_class, model, pk), QueryDict(edit))
        return HttpResponse(status=204)
    with transaction.atomic():
        editor = open_editor(request, editor_class, model, pk)
        in_step = data.get("seen") == editor.stamp
        before, after, told = apply(editor, data)
    effects = {"moved": moved(before.readings, after.readings)}
    return _reply(editor, before if in_step else None, after, told | effects)


def show(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return HttpResponseNotAllowed(["GET", "HEAD"])
    response = _shown(request, editor)
    # A page from the back button must not show old values as current.
    add_never_cache_headers(response)
    return response


def _shown(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    if "seen" in request.GET:
        return _caught_up(editor, request.GET["seen"])
    if "fragment" in request.GET:
        return _fragment(request, editor)
    if "explain" in request.GET:
        return _explanation(request, editor)
    context = _context(editor, editor.current()[1]) | editor.context()
    return render(request, editor.template, context)


def _caught_up(editor: AnyEditor, seen: str) -> HttpResponse:
    """Answers a tab that asks whether it is behind."""
    if seen == editor.stamp:
        return HttpResponse(status=204)
    shown = editor.drawn_under(seen)
    return _reply(editor, shown, editor.current()[1], {})


def _context(editor: AnyEditor, page: Page) -> dict[str, Any]:
    return {"editor": editor, "page": page, "subject": editor.subject, "game": editor.game}


def _reply(
    editor: AnyEditor, before: Page | None, after: Page, told: dict[str, Any]
) -> HttpResponse:
    subject = editor.subject
    state = {"seen": editor.stamp, "revision": subject.revision, "name": subject.name} | told
    return HttpResponse(reply(before, after, Context(_context(editor, after)), state))


def _explanation(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    page = editor.current()[1]
    shown = page.outputs.get(request.GET["explain"])
    if not isinstance(shown, Figure):
        raise Http404
    context = {"figure": shown, "steps": working(shown.value, page.rules), "editor": editor}
    return render(request, "live/explanation.html", context)


def _fragment(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    """Nothing if the tab has it already, so that nothing is swapped under a finger."""
    if (drawn := editor.fragment(request.GET["fragment"])) is None:
        raise Http404
    if request.GET.get("had") == drawn.version:
        return HttpResponse(status=204)
    context = {"drawn": drawn, "name": request.GET["fragment"], "page": editor.current()[1]}
    return render(request, "live/fragment.html", context)
