from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.catalogue.designer.editor import Designer, TemplateDraft
from characters.catalogue.offers import draw_offer
from characters.live.page import Page
from characters.live.views import live, show
from characters.models import Template
from characters.operations.entries import make_entry
from characters.panels.origin import origin_in_words
from characters.panels.readers import TemplateReader
from characters.storage.catalogue import catalogue_for
from characters.storage.record import amend
from characters.web import access
from characters.web.visitors import author, creator
from rules.spelling import Refused


class TemplateInGame(TemplateReader):
    template = "catalogue/designer/read.html"

    def draw(self, draft: TemplateDraft, before: Page | None) -> Page:
        page = super().draw(draft, before)
        draw_offer(page, self.subject, self.user, retired=draft.frozen.retired)
        return page

    def context(self) -> dict[str, Any]:
        return super().context() | {"origin": origin_in_words(self.game, self.subject)}


def template(request: HttpRequest, pk: int) -> HttpResponse:
    """The designer, or the template alone for someone who may only read it."""
    if request.method == "GET" and not request.GET:
        found = access.visible_template(request, pk)
        if not Designer.admits(found, request.user):
            return redirect("designer:sheet", pk)
        return show(request, Designer(found, request.user))
    return live(request, Designer, Template, pk)


def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    return live(request, TemplateInGame, Template, pk)


@require_POST
def duplicate(request: HttpRequest, pk: int) -> HttpResponse:
    original = access.visible_template(request, pk)
    if original.owner_id not in (None, request.user.pk):
        raise Refused(f"Accept {original} into the game first, and then copy it.")
    copied = catalogue_for(original).entry("templates", pk)
    made = make_entry(
        original.game,
        copied,
        creator(request),
        f"Copied from {original}",
        private=original.game.starter or original.owner_id is not None,
    )
    return redirect(made)


@require_POST
def trash(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Template.objects.editable_by(request.user), pk=pk)
    amend(found, author(request), {"retired": True})
    messages.success(request, f"{found} is in the trash. Characters who have it keep it.")
    return redirect(reverse("designer:list", query=request.GET.dict() | {"game": found.game_id}))
