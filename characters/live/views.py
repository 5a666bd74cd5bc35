"""One view serves a live page, its edits, its catching up and its explanations."""

import time
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseNotAllowed,
    JsonResponse,
    QueryDict,
)
from django.shortcuts import render
from django.template import Context
from django.utils.cache import add_never_cache_headers

from characters.display.figures import Figure
from characters.display.vitals import moved
from characters.live.editor import AnyEditor, Editor
from characters.live.edits import Told, apply
from characters.live.explanation import Explainer
from characters.live.markup import reply
from characters.live.page import Page
from characters.models import Tracked
from characters.web.visitors import is_same_person

S = TypeVar("S", bound=Tracked)
MOST_DELIVERED = 100
DELIVERY_TIME = 2  # seconds


def view_of(request: HttpRequest) -> dict[str, str]:
    data = request.POST if request.method == "POST" else request.GET
    return {key[5:]: str(data[key])[:200] for key in data if key.startswith("view-") and data[key]}


def open_editor(
    request: HttpRequest, editor_class: type[Editor[S, Any]], model: type[S], pk: int
) -> Editor[S, Any]:
    return editor_class.open(model, pk, request.user, view_of(request))


def live(
    request: HttpRequest, editor_class: type[Editor[S, Any]], model: type[S], pk: int
) -> HttpResponse:
    data = request.POST if request.method == "POST" else request.GET
    if not editor_class.read_only and request.user.is_authenticated:
        if not is_same_person(request, data.get("user", str(request.user.pk))):
            raise PermissionDenied("This page was opened while someone else was signed in.")
    elif request.method == "POST":
        raise Http404
    editor = open_editor(request, editor_class, model, pk)
    if request.method != "POST":
        return show(request, editor)
    if "edit" in data:
        return _delivered(editor, data.getlist("edit"))
    seen = str(data.get("seen"))
    shown = editor.current()[1] if seen == editor.stamp else editor.drawn_under(seen)
    editor, told = apply(editor, data)
    if "go" in told and "message" in told:  # This page is about to close.
        messages.success(request, told.pop("message"))
    page = editor.current()[1]
    effects = {"moved": moved(shown.readings, page.readings) if shown else []}
    return _reply(editor, shown, page, told | effects)


def _delivered(editor: AnyEditor, edits: list[str]) -> HttpResponse:
    """From a tab that is closing, or shows another page. What is not reached goes on waiting."""
    until = time.monotonic() + DELIVERY_TIME
    told: Told = {}
    for edit in edits[:MOST_DELIVERED]:
        told = apply(editor, QueryDict(edit)).told
        if "question" in told or time.monotonic() > until:
            break
        editor = editor.reopened()
    return JsonResponse(told | {"revision": editor.subject.revision})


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
    state = {"seen": editor.stamp, "revision": subject.revision, "name": subject.name}
    state |= {"frame": editor.frame} | editor.state() | told
    return HttpResponse(reply(before, after, Context(_context(editor, after)), state))


def _explanation(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    shown = editor.current()[1].outputs.get(request.GET["explain"])
    if not isinstance(shown, Figure):
        raise Http404
    return HttpResponse(Explainer(editor).markup(shown))


def _fragment(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    """Nothing if the tab has it already, so that nothing is swapped under a finger."""
    if (drawn := editor.fragment(request.GET["fragment"])) is None:
        raise Http404
    if request.GET.get("had") == drawn.version:
        return HttpResponse(status=204)
    context = {"drawn": drawn, "name": request.GET["fragment"], "page": editor.current()[1]}
    return render(request, "live/fragment.html", context)
