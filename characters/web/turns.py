"""Every request takes its turn, so that nobody holds more than a share of the threads.

A person's requests run one at a time. So they get one thread's part of the processor, and ask for
the write lock once at a time, however many they send.
"""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from characters.web import limits
from characters.web.errors import too_fast
from characters.web.line import Line, Place, Share

View = Callable[[HttpRequest], HttpResponse]

LINE = Line(
    "requests",
    at_work=Share(person=1, address=4, everyone=8),
    in_hand=Share(person=16, address=56, everyone=76),
    patience=30,
)
# These cost no more than a refusal would, and a list asks for 50 pictures at once.
_AT_ONCE = re.compile(r"/health/?|/working/|.*/portrait\.jpg")
_PLACE = "mano.place"


def take_turns(get_response: View) -> View:
    """Knows a person by their cookie, so that waiting and refusing ask nothing of the database."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if _AT_ONCE.fullmatch(request.path_info):
            return get_response(request)
        person = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        request.META[_PLACE] = place = Place(limits.address(request), person)
        try:
            with LINE.holding(place):
                LINE.await_turn(place)
                return get_response(request)
        except limits.TooFast as refusal:
            return too_fast(request, refusal)

    return middleware


def give_way(request: HttpRequest) -> None:
    """For a request that will take long, so that its sender's edits need not wait for it."""
    if place := request.META.get(_PLACE):
        LINE.give_way(place)
