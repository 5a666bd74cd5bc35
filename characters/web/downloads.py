import re

from django.http import Http404, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header

from characters.models import Character

JSON = "application/json"
_UNSAFE_IN_FILENAME = re.compile(r'[\\/:*?"<>|%\x00-\x1f\u202a-\u202e\u2066-\u2069]')


def attachment(data: bytes | str, name: str, extension: str, content_type: str) -> HttpResponse:
    """A download, under as much of a user's `name` as every file system takes."""
    filename = " ".join(_UNSAFE_IN_FILENAME.sub(" ", name).split()).strip(" .") or "download"
    disposition = content_disposition_header(True, f"{filename}.{extension}")
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})


def portrait_response(character: Character) -> HttpResponse:
    """The address of a portrait carries its id, so the browser may keep it."""
    if character.portrait is None:
        raise Http404
    response = HttpResponse(bytes(character.portrait.image), content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=86400)
    return response
