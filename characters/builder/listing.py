"""The home page: one's characters."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.builder.parade import parade
from characters.models import Character, Game, Template
from characters.models.character import CharacterQuerySet
from characters.operations.starter import load_starter
from characters.panels.cards import Card, bare_cards, character_cards, listed_cards
from characters.panels.columns import FIGURES
from characters.storage.catalogue import catalogue_of
from characters.web import lists
from characters.web.searchable import character_words
from characters.web.tables import NAME, Column, Filter, ListTable
from rules.folding import alphabetical
from rules.names import name_key

MOST_COMPARED = 200  # each needs its sheet
GAME = Column("game", "Game", "game__name")
TAGS = Column("tags", "Tags")
WHOSE = {False: ("player", "Player characters"), True: ("master", "Game master’s")}


def _occupations(card: Card) -> list[str] | None:
    return [alphabetical(name) for name in card.shown.sheet.character.occupations] or None


def _names(things: QuerySet[Any]) -> dict[int, str]:
    return dict(things.values_list("pk", "name"))


def _table(request: HttpRequest, own: CharacterQuerySet) -> ListTable[Card]:
    tags = own.tags()
    rows = list(own.values_list("pk", "name", "game", "template", "npc"))
    alike = defaultdict[tuple[int, int, bool], list[int]](list)  # Few differ in all of these.
    for pk, _, game, template, npc in rows:
        alike[game, template, npc].append(pk)
    places = _names(Game.objects.filter(pk__in={pk for pk, _, _ in alike}))
    species = _names(Template.objects.filter(pk__in={pk for _, pk, _ in alike}))
    games = Filter("game", "Game", ((ids, pk, places[pk]) for (pk, _, _), ids in alike.items()))
    # By name, so that the Humans of two games are one choice.
    named = ((ids, name_key(species[pk]), species[pk]) for (_, pk, _), ids in alike.items())
    filters = [
        games,
        Filter("tag", "Tag", ((pk, name_key(tag), tag) for pk in tags for tag in tags[pk])),
        Filter("species", "Species", named),
        Filter("kind", "Kind", ((ids, *WHOSE[npc]) for (*_, npc), ids in alike.items())),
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
    table = ListTable(
        request, own, listed_cards, columns, filters, MOST_COMPARED, "Last edited", bare_cards
    )
    # From the rows in hand: reading them is most of what a long list costs.
    table.every = [row[0] for row in rows]
    if lists.search_text(request):
        known = ((pk, name, species[template]) for pk, name, _, template, _ in rows)
        table.words = character_words(own, request.user, known)
    return table


@require_safe
def characters(request: HttpRequest) -> HttpResponse:
    """The home page."""
    listed = (
        Character.objects.filter(trashed=False).prefetch_related("game", "owner").defer("snapshot")
    )
    owner = request.user.pk or 0
    put_away = Game.objects.filter(
        archived=True, characters__owner=owner, characters__trashed=False
    )
    archived = list(put_away.only("name").annotate(own=Count("characters")).order_by("sort_key"))
    own = listed.filter(owner_id=owner).exclude(game__in=archived)
    table = _table(request, own.order_by("-updated", "-pk"))
    starter = load_starter()
    samples = listed.filter(game=starter, owner=None, npc=False).order_by("pk")
    context = {
        "table": table,
        "results": table.page,
        "archived": archived,
        "newcomer": not (table.every or archived),
        "parade": lambda: parade(catalogue_of(starter)),
        "few": len(table.every) <= lists.FEW,
        # A function, so that a search, which does not show them, does not work them out.
        "samples": lambda: character_cards(samples[: lists.PAGE_SIZE]),
    }
    return lists.render_list(request, "builder/list.html", context)
