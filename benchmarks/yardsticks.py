"""The least that a saved edit, and a round trip through htmx, could cost."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template import RequestContext, Template
from django.urls import include, path
from django.utils.html import escape

from characters.models import Setting

FLOOR_KEY = "floor"
BARE_PAGE = """{% extends "web/base.html" %}{% block content %}
<form hx-post="/bare/" hx-trigger="input" hx-target="#echo">
  {% csrf_token %}<input id="typed" name="value" value="1">
</form>
<p id="echo">1</p>
{% endblock %}"""


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    with transaction.atomic():
        row = Setting.objects.get(key=FLOOR_KEY)
        row.value = str(request.POST["value"])
        row.save(update_fields=["value"])
    return HttpResponse("saved")


def bare(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return HttpResponse(escape(request.POST["value"]))
    return HttpResponse(Template(BARE_PAGE).render(RequestContext(request)))


urlpatterns = [path("floor/", floor), path("bare/", bare), path("", include("config.urls"))]
