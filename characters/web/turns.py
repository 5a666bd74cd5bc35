"""Every request takes its turn, so that nobody holds more than a share of the threads.

A person's requests run one at a time. So they get one thread's part of the processor, and ask for
the write lock once at a time, however many they send.
"""

import re
from collections.abc import Callable
from threading import Lock
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse

from characters.web import View, limits
from characters.web.errors import too_fast
from characters.web.line import Line, Place, Share

LINE = Line(
    "requests",
    at_work=Share(person=1, address=4, everyone=8),
    in_hand=Share(person=16, address=56, everyone=76),
    patience=30,
)
# These cost no more than a refusal would, and a list asks for 50 pictures at once.
_AT_ONCE = re.compile(r"/health/?|/working/|.*/portrait\.jpg")
_PLACE = "mano.place"
_next_to_write = Lock()


def queue_for_the_lock(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """Lets a writer who is waiting go before one who has just written.

    SQLite keeps no queue. Its waiters look again every 100 ms, and so would miss the short gaps
    between one person's transactions.
    """
    if sql != "BEGIN IMMEDIATE":
        return execute(sql, *rest)
    with _next_to_write:
        return execute(sql, *rest)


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
                with connection.execute_wrapper(queue_for_the_lock):
                    return get_response(request)
        except limits.TooFast as refusal:
            return too_fast(request, refusal)

    return middleware


def give_way(request: HttpRequest) -> None:
    """For a request that will take long, so that its sender's edits need not wait for it."""
    if place := request.META.get(_PLACE):
        LINE.give_way(place)
