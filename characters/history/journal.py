"""A character's journal: written entries among what it has earned, learned and come by."""

from heapq import merge
from itertools import islice
from operator import attrgetter

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from characters.history.views import CHANGES_A_PAGE, Editors, to_a_runs_end
from characters.models import Change, Character, Note
from characters.storage.history import entries
from characters.storage.journal import STORY, write_entry
from characters.web import access
from characters.web.forms import RuleField, whole_number
from characters.web.visitors import creator
from rules.character import JournalEntry
from rules.parts import kinds_of
from rules.spelling import Refused

DELETED_SHOWN = 20
_WHEN = attrgetter("at")


class EntryForm(forms.Form):
    text = RuleField(kinds_of(JournalEntry)["text"], label="What happened?")


@require_http_methods(["GET", "HEAD", "POST"])
def journal(request: HttpRequest, pk: int, editors: Editors) -> HttpResponse:
    character = access.editable_character(request, pk)
    form = EntryForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        try:
            write_entry(character, form.cleaned_data["text"], creator(request))
            return redirect(request.path)
        except Refused as refusal:
            form.add_error("text", str(refusal))

    editor = editors[Character](character, request.user)
    changes = editor.past().filter(STORY | Q(act=Change.Act.EVENT)).select_related("author")
    notes = character.journal.select_related("owner").order_by("-at", "-pk")
    if closed := character.closed_to(request.user):
        notes = notes.filter(at__gt=closed)
    before, skip = (whole_number(request.GET.get(name)) for name in ("before", "skip"))
    changes = (changes.filter(pk__lt=before) if before else changes).order_by("-pk")
    written = notes.filter(trashed=False)[skip : skip + CHANGES_A_PAGE]
    newest = merge(changes[:CHANGES_A_PAGE], written, key=_WHEN, reverse=True)
    shown = list(islice(newest, CHANGES_A_PAGE))
    if older := len(shown) == CHANGES_A_PAGE:
        shown = to_a_runs_end(shown)
    past = [each for each in shown if isinstance(each, Change)]
    read = [each for each in shown if isinstance(each, Note)]
    told = entries(past, editor.catalogue.rules)
    context = {
        "subject": character,
        "form": form,
        "entries": list(merge(told, read, key=_WHEN, reverse=True)),
        "trashed": notes.filter(trashed=True)[:DELETED_SHOWN],
        "older": older,
        "before": past[-1].pk if past else before,
        "skip": skip + len(read),
    }
    return render(request, "history/journal.html", context)
