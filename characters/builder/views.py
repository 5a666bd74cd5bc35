from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.builder.editor import Builder
from characters.live.views import live, open_editor, show
from characters.models import Character
from characters.operations.copies import copy_character, whereabouts
from characters.operations.notices import tell
from characters.operations.riding import parted, trash_character
from characters.panels.readers import SheetReader
from characters.web import access
from characters.web.visitors import author, creator
from rules.names import NAME_LENGTH


class SheetInGame(SheetReader):
    template = "builder/read.html"


def character(request: HttpRequest, pk: int) -> HttpResponse:
    """The builder, or the sheet alone for someone who may only read it."""
    if request.method == "GET" and not request.GET:
        try:
            editor = open_editor(request, Builder, Character, pk)
        except Http404:
            return redirect("builder:sheet", access.visible_character(request, pk).pk)
        return show(request, editor)
    return live(request, Builder, Character, pk)


def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    return live(request, SheetInGame, Character, pk)


@require_POST
def duplicate(request: HttpRequest, pk: int) -> HttpResponse:
    original = access.visible_character(request, pk)
    user = creator(request)
    own = original.owner_id == user.pk
    name = f"{original.name[: NAME_LENGTH - 7]} (copy)" if own else original.name
    notes = original.is_editable_by(user)
    copy = copy_character(original, user, f"Copied from {original}", name, notes)
    if copy.game_id != original.game_id:
        messages.success(request, whereabouts(copy, original))
    elif words := parted([original]):
        messages.success(request, words)
    return redirect(copy)


@require_POST
def trash(request: HttpRequest, pk: int) -> HttpResponse:
    found = access.editable_character(request, pk)
    user = author(request)
    if (afoot := trash_character(found, user)) is not None:
        words = f"{user} deleted your character {found}, who waits in the trash."
        tell(found.owner, user, words, reverse("games:trash"), "Open the trash")
    messages.success(request, f"{found} is in the trash, from where you can restore it.")
    if afoot:
        parted = "has dismounted" if found in afoot else "no longer carries anyone"
        messages.info(request, f"{found} {parted}.")
    return redirect(reverse("builder:list", query=request.GET))  # The list as it was filtered.
