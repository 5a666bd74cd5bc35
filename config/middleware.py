"""What depends on how the app is served, and not on the game."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]

TEXT = ("text/", "application/json", "image/svg+xml")


def behind_proxies(get_response: Handler) -> Handler:
    """Put the client's address in REMOTE_ADDR, so that rate limits tell clients apart."""
    if not settings.PROXIES:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Each proxy appends the address that it saw. Anything earlier is the client's own claim.
        seen = request.META.get("HTTP_X_FORWARDED_FOR", "").replace(",", " ").split()
        if len(seen) >= settings.PROXIES:
            request.META["REMOTE_ADDR"] = seen[-settings.PROXIES]
        return get_response(request)

    return middleware


class _Unpadded(GZipMiddleware):
    max_random_bytes = 0


class CompressText(GZipMiddleware):
    """Gzip for pages and static text. Django pads each reply at random, against BREACH."""

    def process_request(self, request: HttpRequest) -> None:
        # Compressing weakens an ETag, and WhiteNoise knows only its strong form.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if "Content-Range" in response or not response.get("Content-Type", "").startswith(TEXT):
            return response
        if request.path.startswith(settings.STATIC_URL):  # These hold no secret.
            return _Unpadded(self.get_response).process_response(request, response)
        return super().process_response(request, response)
