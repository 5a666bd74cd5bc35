"""To a browser `localhost` is another site than `127.0.0.1`, with other cookies and storage."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.hosting.network import LOOPBACK
from characters.web import View

STAYS = "mano_stays"  # the cookie that static/hosting/loopback.js sets


def one_name(get_response: View) -> View:
    """Sends pages to the number, unless the browser has something under the name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.ONE_LOOPBACK_NAME and _is_a_strangers_page(request, response)):
            return response
        there = request.build_absolute_uri().replace("localhost", LOOPBACK, 1)
        if settings.CSRF_COOKIE_NAME not in request.COOKIES:
            return redirect(there)
        # It has been here before, and only it knows whether edits wait for someone to sign in.
        return render(request, "hosting/loopback.html", {"there": there, "stays": STAYS})

    return middleware


def _is_a_strangers_page(request: HttpRequest, response: HttpResponse) -> bool:
    return (
        request.method == "GET"
        and request.get_host().partition(":")[0] == "localhost"
        and response.get("Content-Type", "").startswith("text/html")
        and request.headers.get("Sec-Fetch-Mode", "navigate") == "navigate"
        and STAYS not in request.COOKIES
        and not request.user.is_authenticated
    )
