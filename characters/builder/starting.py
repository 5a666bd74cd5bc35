"""Starting a character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from characters.models import Template
from characters.panels.cards import template_cards
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_characters
from characters.web import access, lists
from characters.web.forms import whole_number
from characters.web.visitors import creator
from rules import character as choices
from rules.names import NAME_LENGTH


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    game = access.chosen_game(request)
    offered = Template.objects.in_catalogue(game.pk, request.user.pk).filter(retired=False)
    if request.method == "POST":
        template = get_object_or_404(offered, pk=whole_number(request.POST.get("template")))
        user = creator(request)
        name = catalogue_of(game, user).name_of("templates", template.pk)
        npc = not template.playable and (game.starter or game.is_run_by(user))
        made = choices.Character(name=f"New {name}"[:NAME_LENGTH].strip(), template=name, npc=npc)
        return redirect(add_characters(game, [made], user)[0])
    page = lists.found(request, offered.select_related("game", "owner").order_by("-playable", "pk"))
    context = {"game": game, "games": access.open_games(request), "results": page}
    context["budget"] = game.ruleset.show_cp(game.ruleset.budget)
    return lists.render_list(request, "builder/new.html", context | {"cards": template_cards(page)})
