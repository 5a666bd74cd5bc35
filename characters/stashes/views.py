from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.live.views import live, open_editor
from characters.models import Game, Item, Stash
from characters.operations.giving import give_all
from characters.operations.stashes import add_hoard, check_room, party_stash
from characters.stashes.editor import StashEditor
from characters.storage.record import Edit, amend, locked
from characters.web import access, lists
from characters.web.forms import RuleField
from characters.web.visitors import author, creator
from rules.campaign import MOST_STASHES
from rules.kinds import NAME
from rules.load import item_mass
from rules.numbers import show_mass
from rules.spelling import Refused

ITEMS_SHOWN = 8


class HoardForm(forms.Form):
    name = RuleField(NAME, label="A new hoard’s name")


@require_http_methods(["GET", "HEAD", "POST"])
def stashes(request: HttpRequest, pk: int) -> HttpResponse:
    making = request.method == "POST"
    game = (access.run_table if making else access.visible_table)(request, pk)
    form = HoardForm(request.POST if making else None, label_suffix="")
    if form.is_valid():
        try:
            return redirect(add_hoard(game, form.cleaned_data["name"], creator(request)))
        except Refused as refusal:
            form.add_error("name", str(refusal))
    seen = game.stashes.visible_to(request.user).annotate(things=Count("inventory"))
    kept = seen.filter(trashed=False).order_by("-party", "-shown", "sort_key")
    context = {
        "game": game,
        "runs": game.is_run_by(request.user),
        "form": form,
        "stashes": [(each, game.ruleset.show_coins(each.coins)) for each in kept],
        "trashed": seen.filter(trashed=True).order_by("-updated")[:MOST_STASHES],
    }
    return render(request, "stashes/list.html", context)


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(party_stash(access.visible_table(request, pk), author(request)))


def stash(request: HttpRequest, pk: int) -> HttpResponse:
    return live(request, StashEditor, Stash, pk)


@require_safe
def items(request: HttpRequest, pk: int) -> HttpResponse:
    editor = open_editor(request, StashEditor, Stash, pk)
    if not (isinstance(editor, StashEditor) and editor.editable):
        raise Http404
    own = editor.subject.owner_id if editor.subject.owner_id == request.user.pk else None
    offered = Item.objects.in_catalogue(editor.game.pk, own).filter(retired=False)
    page = lists.found(request, offered.order_by("sort_key"), ITEMS_SHOWN)
    ids = editor.catalogue.fetch_items(each.pk for each in page)
    found = {pk: editor.catalogue.entry("items", pk) for pk in ids}
    offers = [(pk, item, show_mass(item_mass(item, None).number)) for pk, item in found.items()]
    return render(request, "stashes/offers.html", {"offers": offers, "results": page})


@require_POST
@transaction.atomic
def trash(request: HttpRequest, pk: int, trashed: bool) -> HttpResponse:
    hoard = get_object_or_404(Stash, pk=pk, party=False, game__in=Game.objects.run_by(request.user))
    if hoard.trashed and not trashed:
        check_room(locked(Game, hoard.game_id))
    amend(hoard, author(request), {"trashed": trashed})
    gone = f"{hoard} is deleted, with all in it. You can restore it below."
    messages.success(request, gone if trashed else f"{hoard} is back.")
    return redirect("stashes:list", hoard.game_id)


@require_POST
def loot(request: HttpRequest, pk: int) -> HttpResponse:
    """Empties a character into the party's stash."""
    fallen = access.character_at_run_table(request, pk)
    user = author(request)
    with transaction.atomic():
        into = party_stash(fallen.game, user)
        give_all(fallen, into, Edit(user))
    messages.success(request, f"All that {fallen} had is here.")
    return redirect(into)
