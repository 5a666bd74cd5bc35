"""Error pages, which say what to do next and nothing of the server."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from characters.web.limits import TooFast
from characters.web.visitors import SignInNeeded
from rules.spelling import Refused


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "web/problem.html", {"title": title, "advice": advice}, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. This site needs its cookies to be allowed."
    return problem(request, 403, "That form had gone stale", advice)


class Refusals(MiddlewareMixin):
    """Turns the refusals that any view may raise into pages."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInNeeded):
            return redirect_to_login("/")
        if isinstance(error, TooFast):
            response = problem(request, 429, "Not so fast", str(error))
            response["Retry-After"] = error.seconds
            return response
        if isinstance(error, Refused):
            return problem(request, 400, "That could not be done", str(error))
        return None
