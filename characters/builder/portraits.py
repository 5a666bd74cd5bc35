from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from characters.web.access import editable_character, visible_character
from characters.web.portraits import portrait_response, take_portrait


@require_safe
def portrait(request: HttpRequest, pk: int) -> HttpResponse:
    return portrait_response(visible_character(request, pk))


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    return take_portrait(request, editable_character(request, pk))
