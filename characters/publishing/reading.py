"""An edition's pages, for anyone who has its link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.models import Edition
from characters.storage.editions import unpacked
from characters.web.editions import by_link


@require_safe
@by_link
def opening(request: HttpRequest, edition: Edition) -> HttpResponse:
    context = {"edition": edition, "book": unpacked(edition)}
    return render(request, "publishing/edition/opening.html", context)
