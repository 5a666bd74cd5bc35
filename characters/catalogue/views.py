from dataclasses import replace
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.catalogue.designer.editor import Designer
from characters.catalogue.entry_editor import AbilityEditor
from characters.catalogue.filters import filters_of
from characters.catalogue.item_editor import ItemEditor
from characters.catalogue.listing import LISTINGS, Listing
from characters.catalogue.occupation_editor import OccupationEditor
from characters.catalogue.rules_editor import RulesEditor
from characters.catalogue.traits.editor import TraitEditor
from characters.live.editor import AnyEditor
from characters.live.views import live, open_editor
from characters.models import (
    LISTS,
    Ability,
    Armor,
    Game,
    Gear,
    Occupation,
    Template,
    Tracked,
    Trait,
    Weapon,
)
from characters.operations.entries import make_entry
from characters.panels.impact import impact, users_of
from characters.storage.catalogue import catalogue_for, catalogue_of
from characters.storage.drafts import draft_of
from characters.storage.undo import as_of
from characters.web import access, lists
from characters.web.forms import whole_number
from characters.web.tables import NAME, ListTable
from characters.web.visitors import creator

MOST_COMPARED = 5000
EDITORS: dict[type[Tracked], type[AnyEditor]] = {
    Game: RulesEditor,
    Ability: AbilityEditor,
    Trait: TraitEditor,
    Template: Designer,
    Occupation: OccupationEditor,
    **dict.fromkeys((Weapon, Armor, Gear), ItemEditor),
}


def _listing(listed_in: str) -> Listing:
    if listed_in not in LISTINGS:
        raise Http404
    return LISTINGS[listed_in]


@require_safe
def entries(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    game = access.visible_game(request, pk)
    listing = _listing(listed_in)
    model = LISTS[listed_in]
    runs = game.is_run_by(request.user)
    catalogue = catalogue_of(game, request.user if request.user.is_authenticated else None)
    listed = model.objects.in_catalogue(game.pk, catalogue.owner_id)
    if not runs:
        listed = listed.exclude(retired=True, owner=None)
    table = ListTable(
        request,
        listed.order_by("retired", "sort_key"),
        partial(listing.lines, catalogue),
        [NAME, *listing.columns],
        filters_of(listed, catalogue),
        MOST_COMPARED,
    )
    context = {
        "game": game,
        "listed_in": listed_in,
        "listing": listing,
        "runs": runs,
        "table": table,
        "results": table.page,
    }
    return lists.render_list(request, "catalogue/list.html", context)


@require_POST
def new(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    game = access.run_game(request, pk)
    listing = _listing(listed_in)
    return redirect(make_entry(game, listing.blank, creator(request)))


def entry(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    _listing(listed_in)
    model = LISTS[listed_in]
    return live(request, EDITORS[model], model, pk)


@require_POST
def duplicate(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    _listing(listed_in)
    original = get_object_or_404(LISTS[listed_in].objects.editable_by(request.user), pk=pk)
    copied = catalogue_for(original).entry(original.shelf, pk)
    if listed_in == "abilities":
        copied = replace(copied, role=None)
    private = original.owner_id is not None
    return redirect(
        make_entry(
            original.game, copied, creator(request), f"Copied from {original}", private=private
        )
    )


def rules(request: HttpRequest, pk: int) -> HttpResponse:
    return live(request, RulesEditor, Game, pk)


def _impact(request: HttpRequest, editor: AnyEditor) -> HttpResponse:
    subject, since = editor.subject, whole_number(request.GET.get("since"))
    now = draft_of(subject)
    then = as_of(now, since)
    if not then.resolves:
        raise Http404
    found = impact(users_of(subject), request.user, lambda each: (then.within(each), each))
    context = {"impact": found, "changed": then.values() != now.values(), "since": since}
    return render(request, "catalogue/impact.html", context)


@require_safe
def entry_impact(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    if listed_in not in LISTS:
        raise Http404
    model = LISTS[listed_in]
    return _impact(request, open_editor(request, EDITORS[model], model, pk))


@require_safe
def rules_impact(request: HttpRequest, pk: int) -> HttpResponse:
    return _impact(request, open_editor(request, RulesEditor, Game, pk))
