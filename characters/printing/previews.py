"""The picture that a chat shows of a share link. Chats draw no SVG, so it is a JPEG."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.models import Character, Template
from characters.panels.previews import HEIGHT, WIDTH, Preview, preview_of
from characters.printing.typesetter import jpeg
from characters.storage.cache import StampedCache
from characters.web import access
from characters.web.heavy import heavy
from characters.workers.portraits import size_of, to_data_address

_PICTURES: StampedCache[bytes] = StampedCache(len)


@require_safe
@never_cache
def character(request: HttpRequest, token: str) -> HttpResponse:
    return _picture(request, access.shared_character(token))


@require_safe
@never_cache
def template(request: HttpRequest, token: str) -> HttpResponse:
    return _picture(request, access.shared_template(token))


def _picture(request: HttpRequest, subject: Character | Template) -> HttpResponse:
    """The address's version is not read, so no address makes a second picture."""
    preview = preview_of(subject)
    kept = _PICTURES.get(subject.share, preview.version)
    return _response(kept) if kept else _drawn(request, subject, preview)


@heavy
def _drawn(request: HttpRequest, subject: Character | Template, preview: Preview) -> HttpResponse:
    # Many ask at once when a link is posted, and an earlier one in the line may have drawn it.
    if kept := _PICTURES.get(subject.share, preview.version):
        return _response(kept)
    part = preview._asdict() | {"size": (WIDTH, HEIGHT)}
    if subject.portrait:
        address = to_data_address(bytes(subject.portrait.image))
        part |= {"portrait": address, "portrait_size": size_of(address)}
    return _response(_PICTURES.put(subject.share, preview.version, jpeg("preview.typ", part)))


def _response(picture: bytes) -> HttpResponse:
    return HttpResponse(picture, content_type="image/jpeg", headers={"X-Robots-Tag": "noindex"})
