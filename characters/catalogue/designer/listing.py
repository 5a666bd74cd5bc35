"""The list of a game's templates."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.models import Template
from characters.panels.cards import template_cards
from characters.web import access, lists


@require_safe
def templates(request: HttpRequest) -> HttpResponse:
    game = access.chosen_game(request)
    listed = Template.objects.visible_to(request.user).filter(game=game, retired=False)
    own_first = listed.order_by(F("owner").asc(nulls_last=True), "-playable", "pk")
    page = lists.found(request, own_first.select_related("game", "owner"))
    context = {
        "game": game,
        "games": access.open_games(request),
        "runs": game.is_run_by(request.user),
        "results": page,
        "cards": template_cards(page),
    }
    return lists.render_list(request, "catalogue/designer/list.html", context)
