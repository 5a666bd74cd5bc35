from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from characters.models import Template
from characters.web.access import visible_template
from characters.web.portraits import portrait_response, take_portrait


@require_safe
def portrait(request: HttpRequest, pk: int) -> HttpResponse:
    return portrait_response(visible_template(request, pk))


@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Template.objects.editable_by(request.user), pk=pk)
    return take_portrait(request, found)
