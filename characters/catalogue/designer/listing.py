"""The list of a game's templates."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.models import Template
from characters.panels.cards import template_cards
from characters.panels.columns import FIGURES
from characters.web import access, lists
from characters.web.tables import NAME, Column, Filter, ListTable

COLUMNS = [
    NAME,
    Column("moves", "Moves"),
    Column("mass", "Mass", lambda card: card.shown.sheet.template.mass, True),
    *FIGURES.values(),
]
PLAYABLE = {True: ("playable", "Playable"), False: ("unplayable", "Not playable")}
WHOSE = {True: ("private", "Private"), False: ("shared", "The game’s")}


@require_safe
def templates(request: HttpRequest) -> HttpResponse:
    game = access.starting_game(request)
    listed = Template.objects.visible_to(request.user).filter(game=game, retired=False)
    own_first = listed.order_by(F("owner").asc(nulls_last=True), "-playable", "pk")
    rows = listed.values_list("pk", "playable", "owner")
    filters = [
        Filter("kind", "Kind", ((pk, *PLAYABLE[playable]) for pk, playable, _ in rows)),
        Filter("owner", "Owner", ((pk, *WHOSE[bool(owner)]) for pk, _, owner in rows)),
    ]
    things = own_first.select_related("game", "owner")
    table = ListTable(request, things, template_cards, COLUMNS, filters)
    context = {
        "game": game,
        "games": access.open_games(request),
        "runs": game.is_run_by(request.user),
        "table": table,
        "results": table.page,
    }
    return lists.render_list(request, "catalogue/designer/list.html", context)
