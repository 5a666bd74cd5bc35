from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from characters.access import editable_character, visible_character
from characters.accounts.visitors import creator
from characters.models import Character, Portrait
from characters.portraits import MOST_BYTES, clean_portrait
from characters.storage.record import amend
from rules.spelling import Refused


def portrait_response(character: Character) -> HttpResponse:
    """The address of a portrait carries its id, so the browser may keep it."""
    if character.portrait is None:
        raise Http404
    response = HttpResponse(bytes(character.portrait.image), content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=86400)
    return response


@require_safe
def portrait(request: HttpRequest, pk: int) -> HttpResponse:
    return portrait_response(visible_character(request, pk))


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    character, user = editable_character(request, pk), creator(request)
    file = request.FILES.get("portrait")
    try:
        if file is None:
            raise Refused("Choose a PNG, JPEG or WebP picture.")
        image = clean_portrait(file.read(MOST_BYTES + 1))
    except Refused as refusal:
        return render(request, "builder/portrait_error.html", {"error": refusal})
    with transaction.atomic():
        made = Portrait.objects.create(character=character, image=image)
        amend(character, user, {"portrait": made.pk})
    return trigger_client_event(HttpResponse(), "live:behind")
