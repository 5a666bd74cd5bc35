"""Heavy requests step into a line of their own, so that light ones never wait for them."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.web import allowances, limits, turns
from characters.web.line import Line, Place, Share
from characters.workers import pool, progress

View = Callable[..., HttpResponse]

LINE = Line(
    "large jobs",
    at_work=Share(person=pool.SIZE - 1, address=pool.SIZE, everyone=pool.SIZE),
    in_hand=Share(person=4, address=32, everyone=40),
    patience=60,
)
LONG = 1  # second
TICKET = "mano_working"  # a cookie that a page sets, to ask after its request


@dataclass(eq=False)
class _Job(progress.Progress, Place):
    ticket: str = ""


@contextmanager
def in_line(request: HttpRequest, person: int | None = None) -> Iterator[_Job]:
    """Counts a request that will hold its thread for long, or raises `TooFast`."""
    job = _Job(limits.address(request), person, ticket=request.COOKIES.get(TICKET, ""))
    with LINE.holding(job):
        turns.give_way(request)
        yield job


def release_connection() -> None:
    """For a request that is about to wait, so that others can use its database connection."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def heavy(view: View) -> View:
    @wraps(view)
    def in_turn(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        allowances.charge_to(request, allowances.NEW_THINGS)
        with in_line(request, request.user.pk) as job, progress.kept_in(job):
            release_connection()
            LINE.await_turn(job)
            began = time.monotonic()
            response = view(request, *args, **kwargs)
        if time.monotonic() - began > LONG:
            gc.collect()  # Sheets hold cycles, which by now are too old for Python to look at soon.
        # A download leaves its page as it was, which learns from this that it has come.
        if job.ticket and response.has_header("Content-Disposition"):
            response.delete_cookie(TICKET)
        return response

    return in_turn


def heavy_when_posted(view: View) -> View:
    @wraps(view)
    def either(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return (heavy(view) if request.method == "POST" else view)(request, *args, **kwargs)

    return either


@require_safe
@never_cache
def working(request: HttpRequest) -> HttpResponse:
    """How far this browser's request has come. Nothing, if this process does not have it."""
    ticket = request.COOKIES.get(TICKET)
    jobs = (each for each in LINE.places.copy() if isinstance(each, _Job))
    job = next((each for each in jobs if each.ticket == ticket), None)
    if not ticket or job is None:
        return HttpResponse(status=204)
    words = "Waiting for other large jobs to finish" if job in LINE.waiting else job.words
    return JsonResponse({"words": words, "done": job.done, "of": job.of})
