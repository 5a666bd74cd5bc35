from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from characters.catalogue.designer.editor import Designer
from characters.catalogue.entry_editor import AbilityEditor
from characters.catalogue.item_editor import ItemEditor
from characters.catalogue.listing import listing_of, model_of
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
from characters.storage.catalogue import catalogue_for
from characters.storage.drafts import draft_of
from characters.storage.undo import as_of
from characters.web.forms import whole_number
from characters.web.visitors import creator

EDITORS: dict[type[Tracked], type[AnyEditor]] = {
    Game: RulesEditor,
    Ability: AbilityEditor,
    Trait: TraitEditor,
    Template: Designer,
    Occupation: OccupationEditor,
    **dict.fromkeys((Weapon, Armor, Gear), ItemEditor),
}


def entry(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    model = model_of(listed_in)
    return live(request, EDITORS[model], model, pk)


@require_POST
def duplicate(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    """A player's copy of the game's equipment is private."""
    listing, entries = listing_of(listed_in), LISTS[listed_in].objects
    allowed = entries.editable_by(request.user)
    if listing.equipment:
        allowed |= entries.visible_to(request.user).filter(owner=None, retired=False)
    original = get_object_or_404(allowed, pk=pk)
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
