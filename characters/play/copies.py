"""Tells a device which of its copies of characters it may go on keeping, and which are behind."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.models import Character
from characters.play.editor import PlayEditor
from characters.web.forms import whole_number
from characters.web.visitors import known_ids

MOST_KEPT = 12


@require_safe
@never_cache
def copies(request: HttpRequest) -> JsonResponse:
    """The ids come latest opened first."""
    ids = [whole_number(each) for each in request.GET.getlist("id")[: 2 * MOST_KEPT]]
    allowed = Character.objects.editable_by(request.user).filter(pk__in=ids, trashed=False)

    # A game master who looks through a dozen villains does not lose a character of their own.
    def claim(character: Character) -> tuple[bool, int]:
        return character.npc or character.owner_id != request.user.pk, ids.index(character.pk)

    kept = sorted(allowed.select_related("game", "owner"), key=claim)[:MOST_KEPT]
    characters = [_described(request, each) for each in kept]
    return JsonResponse({"people": known_ids(request), "characters": characters})


def _described(request: HttpRequest, character: Character) -> dict[str, Any]:
    editor = PlayEditor(character, request.user, {})
    return {
        "id": character.pk,
        "name": character.name,
        "game": character.game.name,
        "url": reverse("play:character", args=[character.pk]),
        "within": reverse("builder:character", args=[character.pk]),
        "release": settings.RELEASE,
        # The page names its reader too, who may have been a visitor when it was copied.
        "version": f"{editor.stamp} {editor.frame} {request.user.get_username()}",
    }
