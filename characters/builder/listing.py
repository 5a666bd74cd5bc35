"""The home page: one's characters."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.models import Character, Game
from characters.operations.starter import load_starter
from characters.panels.cards import character_cards
from characters.web import lists


@require_safe
def characters(request: HttpRequest) -> HttpResponse:
    """The home page."""
    listed = Character.objects.filter(trashed=False).select_related("game", "owner")
    own = listed.filter(owner_id=request.user.pk or 0)
    page = lists.found(request, own.filter(game__archived=False).order_by("-updated"))
    archived = Game.objects.filter(archived=True, characters__in=own).order_by("key")
    archived = archived.annotate(own=Count("characters"))
    samples = listed.filter(game=load_starter(), owner=None, npc=False).order_by("pk")
    context = {
        "results": page,
        "cards": character_cards(page),
        "archived": archived,
        "newcomer": not (page.paginator.count or request.GET.get("q") or archived),
        # A function, so that a search, which does not show them, does not work them out.
        "samples": lambda: character_cards(samples[: lists.PAGE_SIZE]),
    }
    return lists.render_list(request, "builder/list.html", context)
