from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from characters.models import User
from characters.web import View


def renew_session(get_response: View) -> View:
    """Gives the cookie another year, once a day, so that a visitor who returns keeps their work."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and isinstance(request.user, User):
            now = timezone.now()
            if now - request.user.last_seen > timedelta(days=1):
                User.objects.filter(pk=request.user.pk).update(last_seen=now)
                request.session.modified = True
        return response

    return middleware
