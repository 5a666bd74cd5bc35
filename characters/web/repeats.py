"""A form that is sent twice lands once, and the repeat is led where the first was.

Django masks the CSRF token afresh for every page. So the same token with the same values is the
same press, while the same values from a page loaded later are a new one.
"""

import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from characters.models import Receipt
from characters.web import View
from characters.web.heavy import in_line, release_connection
from characters.web.limits import TooFast

PATIENCE = 20  # seconds for which a repeat waits on the first


def land_once(get_response: View) -> View:
    """Stands outside the session's middleware, since a repeat needs the first one's cookies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return _unkept(get_response(request))
        if not (key := _key(request)):
            return get_response(request)
        Receipt.objects.filter(at__lt=timezone.now() - Receipt.KEPT).delete()
        receipt, first = _settled(request, key)
        if first:
            return _first(request, get_response, receipt)
        if receipt.answer:
            return _repeat(request, receipt.answer) or get_response(request)
        return render(request, "web/unfinished.html", status=503)

    return middleware


def _settled(request: HttpRequest, key: str) -> tuple[Receipt, bool]:
    """The receipt, and whether it is new. A repeat waits for the first press to finish."""
    receipt, first = Receipt.objects.get_or_create(key=key)
    if not (first or receipt.answer):
        until = time.monotonic() + PATIENCE
        with suppress(TooFast), in_line(request):
            while not (first or receipt.answer) and time.monotonic() < until:
                release_connection()
                time.sleep(0.05)
                receipt, first = Receipt.objects.get_or_create(key=key)
    return receipt, first


def _unkept(page: HttpResponse) -> HttpResponse:
    """The Back button must fetch a page again: it may be out of date, and its token is spent."""
    if page.get("Content-Type", "").startswith("text/html") and "Cache-Control" not in page:
        add_never_cache_headers(page)
    return page


def _key(request: HttpRequest) -> str | None:
    # A live page's edits have ids of their own.
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    files = [(name, [(f.name, f.size) for f in each]) for name, each in request.FILES.lists()]
    return _digest([request.get_full_path(), sorted(request.POST.lists()), files])


def _digest(value: Any) -> str:
    return salted_hmac(__name__, ascii(value), algorithm="sha256").hexdigest()


def _first(request: HttpRequest, get_response: View, receipt: Receipt) -> HttpResponse:
    response = get_response(request)
    # A form that changes something answers with a redirect. Any other can safely run again.
    if not isinstance(response, HttpResponseRedirect):
        receipt.delete()
        return response
    name = settings.CSRF_COOKIE_NAME
    renewed = [response.cookies[name].value] if name in response.cookies else []
    receipt.answer = {
        "location": response.url,
        "user": request.user.pk if hasattr(request, "user") else None,  # to go when they do
        "cookies": [each.OutputString() for each in response.cookies.values()],
        "browsers": [_digest(each) for each in (request.COOKIES.get(name), *renewed)],
    }
    receipt.save()
    return response


def _repeat(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse | None:
    """Only for the browser that sent the first, or another site could plant its session."""
    if _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME)) not in answer["browsers"]:
        return None
    response = HttpResponseRedirect(answer["location"])
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response
