from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse

from characters.accounts.pages import visitor_of
from characters.web import View


def finish_signing_out(get_response: View) -> View:
    """Sign out may be pressed without a signal. No script can take away the session's cookie, so
    the page leaves another, which ends the session at the next contact."""
    name = settings.SIGNED_OUT_COOKIE_NAME

    def middleware(request: HttpRequest) -> HttpResponse:
        if name not in request.COOKIES:
            return get_response(request)
        if not visitor_of(request):  # A visitor's session is the only key to their work.
            logout(request)
        response = get_response(request)
        response.delete_cookie(name, samesite="Lax")
        return response

    return middleware
