"""The builder's searches: for a species, and among the abilities and occupations on its page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.models import Template
from characters.panels.cards import template_cards
from characters.storage.catalogue import catalogue_for
from characters.web.access import editable_character
from characters.web.lists import found, search_text
from characters.web.search import matching
from rules.abilities import Ability
from rules.parts import Entry

SPECIES_SHOWN = 10


@require_safe
def templates(request: HttpRequest, pk: int) -> HttpResponse:
    character = editable_character(request, pk)
    owner = character.owner_id if character.owner_id == request.user.pk else None
    offered = Template.objects.in_catalogue(character.game_id, owner).filter(retired=False)
    offered = offered.select_related("game", "owner")
    page = found(request, offered.order_by("-playable", "pk"), SPECIES_SHOWN)
    context = {"cards": template_cards(page), "results": page}
    return render(request, "builder/template_offers.html", context)


def _words(entry: Entry) -> str:
    athletic = isinstance(entry, Ability) and entry.athletic
    disability = isinstance(entry, Ability) and entry.disability
    kind = "disability disabilities" if disability else "athletic" if athletic else ""
    return f"{entry.name}\n{kind} {entry.description}"


@require_safe
def matches(request: HttpRequest, pk: int) -> HttpResponse:
    """The ids of the rows to show."""
    catalogue = catalogue_for(editable_character(request, pk))
    shelf = request.GET.get("among")
    if shelf not in (None, "abilities", "occupations"):
        raise Http404
    words = {pk: _words(entry) for pk, entry in catalogue.entries(shelf or "abilities").items()}
    ids = matching(search_text(request), words)
    return HttpResponse(" ".join(map(str, ids)), content_type="text/plain")
