"""Starting a template from a body plan and a mass, with a preview of what they give."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from characters.catalogue.designer.forms import NewTemplateForm
from characters.catalogue.making import NameForm
from characters.display.presentation import Presentation
from characters.display.ruler import ruler
from characters.models import Anyone, Game, Template, User
from characters.operations.entries import make_as_named, peers_of
from characters.operations.merging import adds_for_everyone
from characters.panels.cards import Card
from characters.panels.species import other_species
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.web import access
from characters.web.visitors import creator
from rules.body_plans import PLANS, lacks_role
from rules.numbers import show_mass, signed
from rules.sheet import untrained

PAGE = "catalogue/designer/new.html"


def _catalogue(game: Game, user: Anyone) -> Catalogue:
    """What the new template will be made of: a shared one cannot use a private ability."""
    if isinstance(user, User) and not adds_for_everyone(game, user):
        return catalogue_of(game, user)
    return catalogue_of(game)


def _preview(form: NewTemplateForm, catalogue: Catalogue, user: Anyone) -> dict[str, Any]:
    template, plan = form.template(catalogue.game), form.chosen
    member = untrained(replace(catalogue.game, templates=(template,)), template)
    return {
        "card": Card(Template(name=template.name), Presentation(member)),
        "has": [
            *(part.name for part in (*template.natural_weapons, *template.natural_armor)),
            *(f"{row.ability} {signed(row.modifier)}" for row in template.abilities),
        ],
        "grounded": plan.moves_by if plan and lacks_role(plan, catalogue.game) else "",
        "usual": show_mass(plan.mass) if plan and form.cleaned_data["mass"] is None else "",
        "ruler": ruler(template, other_species(catalogue, user.pk)),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    game = access.starting_game(request)
    posted = request.method == "POST"
    data = request.POST if posted else {"plan": next(iter(PLANS))} | request.GET.dict()
    form = NewTemplateForm(data, label_suffix="")
    catalogue = _catalogue(game, request.user)
    naming = NameForm(
        data if posted else None, peers_of(Template, game, request.user), request.user
    )
    if posted and naming.is_valid() and form.is_valid():
        template = form.template(catalogue.game)
        return redirect(make_as_named(game, template, creator(request), private=game.starter))
    context = {"form": form, "plans": PLANS, "game": game, "games": access.open_games(request)}
    context["naming"] = naming
    if form.is_valid():
        context |= _preview(form, catalogue, request.user)
    return render(request, f"{PAGE}#preview" if "HX-Request" in request.headers else PAGE, context)
