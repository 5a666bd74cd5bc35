"""Serving and taking a portrait or a game's cover, once the asker is authorised."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django_htmx.http import trigger_client_event

from characters.storage.portraits import Pictured, portrait_for, side_for
from characters.storage.record import amend, locked
from characters.web.heavy import heavy
from characters.web.visitors import creator
from characters.workers import pool
from characters.workers.portraits import FORMAT_NAMES, MOST_BYTES, clean_portrait
from rules.spelling import Refused


def portrait_response(subject: Pictured) -> HttpResponse:
    """The address of a portrait carries its id, so the browser may keep it."""
    if subject.portrait is None:
        raise Http404
    response = HttpResponse(bytes(subject.portrait.image), content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=86400)
    return response


@heavy
def take_portrait(request: HttpRequest, subject: Pictured) -> HttpResponse:
    user = creator(request)
    file = request.FILES.get("portrait")
    try:
        if file is None:
            raise Refused(f"Choose a {FORMAT_NAMES} picture.")
        image = pool.run(clean_portrait, file.read(MOST_BYTES + 1), side_for(subject))
    except Refused as refusal:
        return render(request, "web/portrait_error.html", {"error": refusal})
    with transaction.atomic():
        latest = locked(type(subject), subject.pk)
        amend(latest, user, {"portrait": portrait_for(latest, image)})
    return trigger_client_event(HttpResponse(), "live:behind")
