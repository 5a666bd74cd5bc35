"""Error pages, which say what to do next and nothing of the server."""

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.response import SimpleTemplateResponse
from django.utils.deprecation import MiddlewareMixin

from characters.storage.catalogue import Gone
from characters.web import allowances
from characters.web.limits import TooFast
from characters.web.visitors import SignInNeeded
from rules.spelling import Refused


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "web/problem.html", {"title": title, "advice": advice}, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. This site needs its cookies to be allowed."
    return problem(request, 403, "That form had gone stale", advice)


def too_fast(request: HttpRequest, refusal: TooFast) -> HttpResponse:
    response = problem(request, 429, "Not so fast", str(refusal))
    response["Retry-After"] = refusal.seconds
    response["Mano-Refusal"] = str(refusal)  # for a live page, which shows it while it retries
    return response


class Refusals(MiddlewareMixin):
    """Turns the refusals that any view may raise into pages."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """One who may store no more for now can still read, export, and sign in or out."""
        assert request.resolver_match
        if request.method == "POST" and request.resolver_match.namespace != "accounts":
            try:
                allowances.check(request, allowances.CHANGES)
            except TooFast as refusal:
                return too_fast(request, refusal)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInNeeded):
            return redirect_to_login("/")
        if isinstance(error, TooFast):
            return too_fast(request, error)
        if isinstance(error, Refused):
            return problem(request, 400, "That could not be done", str(error))
        if isinstance(error, Gone | ObjectDoesNotExist) and request.method in ("GET", "HEAD"):
            return _read_again(request)
        return None


def _read_again(request: HttpRequest) -> HttpResponse:
    """A read takes no lock, so an entry may be deleted or merged between two of its queries.

    A second reading finds all as it now is.
    """
    match = request.resolver_match
    assert match
    response: HttpResponse = match.func(request, *match.args, **match.kwargs)
    return response.render() if isinstance(response, SimpleTemplateResponse) else response
