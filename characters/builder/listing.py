"""The home page: one's characters."""

from functools import cache

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.models import Character, Game
from characters.models.character import CharacterQuerySet
from characters.operations.starter import load_starter
from characters.panels.cards import Card, character_cards
from characters.panels.columns import FIGURES
from characters.web import lists
from characters.web.search import alphabetical
from characters.web.tables import NAME, Column, Filter, Table
from rules.names import name_key

MOST_COMPARED = 200  # each needs its sheet
GAME = Column("game", "Game", "game__name")
TAGS = Column("tags", "Tags")
WHOSE = {False: ("player", "Player characters"), True: ("master", "Game master’s")}


def _occupations(card: Card) -> list[str] | None:
    return [alphabetical(name) for name in card.shown.sheet.character.occupations] or None


def _table(request: HttpRequest, own: CharacterQuerySet) -> Table[Card]:
    tags = own.tags()
    rows = own.order_by().values_list("pk", "game", "game__name", "template__name", "npc")
    games = Filter("game", "Game", (row[:3] for row in rows))
    key = cache(name_key)  # By name, so that the Humans of two games are one choice.
    filters = [
        games,
        Filter("tag", "Tag", ((pk, key(tag), tag) for pk in tags for tag in tags[pk])),
        Filter("species", "Species", ((pk, key(name), name) for pk, _, _, name, _ in rows)),
        Filter("kind", "Kind", ((pk, *WHOSE[npc]) for pk, *_, npc in rows)),
    ]
    columns = [
        NAME,
        Column("species", "Species", "template__name"),
        Column("occupation", "Occupation", _occupations),
        *([GAME] if len(games.ids) > 1 else []),
        *([TAGS] if tags else []),
        FIGURES["health"],
        FIGURES["cp"],
    ]
    return Table(request, own, character_cards, columns, filters, MOST_COMPARED, "Last edited")


@require_safe
def characters(request: HttpRequest) -> HttpResponse:
    """The home page."""
    listed = (
        Character.objects.filter(trashed=False).prefetch_related("game", "owner").defer("snapshot")
    )
    own = listed.filter(owner_id=request.user.pk or 0)
    table = _table(request, own.filter(game__archived=False).order_by("-updated", "-pk"))
    archived = Game.objects.filter(archived=True, characters__in=own).order_by("key")
    archived = archived.annotate(own=Count("characters"))
    samples = listed.filter(game=load_starter(), owner=None, npc=False).order_by("pk")
    context = {
        "table": table,
        "results": table.page,
        "archived": archived,
        "newcomer": not (table.every or archived),
        "few": len(table.every) <= lists.FEW,
        # A function, so that a search, which does not show them, does not work them out.
        "samples": lambda: character_cards(samples[: lists.PAGE_SIZE]),
    }
    return lists.render_list(request, "builder/list.html", context)
