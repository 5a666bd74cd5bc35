"""The admin has no sign-in of its own: the app's limits guesses and keeps a visitor's work."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters.errors import problem
from characters.models import User


def sign_in(request: HttpRequest, extra_context: Any = None) -> HttpResponse:
    if request.user.is_staff:
        return redirect("admin:index")
    if isinstance(request.user, User) and not request.user.is_visitor:
        advice = "You can edit the catalogue of any game that you run from that game's page."
        return problem(request, 403, "The admin is for site staff", advice)
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
