"""Heavy requests wait in one line, within each process, so that light ones never wait for them."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from threading import Condition
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.web import limits
from characters.workers import pool, progress

View = Callable[..., HttpResponse]

# How many may be in hand at once, at work or waiting.
FOR_A_PERSON = 4
FOR_AN_ADDRESS = 32
FOR_ALL = 40  # The server has more threads than this.
PATIENCE = 60  # seconds in the line
RETRY_AFTER = 5
LONG = 1  # second
TICKET = "mano_working"  # a cookie that a page sets, to ask after its request


@dataclass(eq=False)
class _Job(progress.Progress):
    address: str = ""
    person: int | None = None
    ticket: str = ""
    wants_turn: bool = False
    running: bool = False

    @property
    def sender(self) -> int | str:
        """Whoever has not signed in is known by their address."""
        return self.person or self.address


_line: list[_Job] = []
_moved = Condition()


def _busy(words: str) -> limits.TooFast:
    return limits.TooFast(words, RETRY_AFTER)


@contextmanager
def in_line(request: HttpRequest, person: int | None = None) -> Iterator[_Job]:
    """Counts a request that will hold its thread for long, or raises `TooFast`."""
    job = _Job(address=limits.address(request), person=person)
    job.ticket = request.COOKIES.get(TICKET, "")
    with _moved:
        if person and sum(each.person == person for each in _line) >= FOR_A_PERSON:
            raise _busy(f"You already have {FOR_A_PERSON} large jobs under way.")
        if sum(each.address == job.address for each in _line) >= FOR_AN_ADDRESS:
            raise _busy(f"Your network already has {FOR_AN_ADDRESS} large jobs under way.")
        if len(_line) >= FOR_ALL:
            raise _busy("The server has as many large jobs as it can take.")
        _line.append(job)
    try:
        yield job
    finally:
        with _moved:
            _line.remove(job)
            _moved.notify_all()


def _next() -> _Job | None:
    """Nobody gets every worker, and the address with the fewest at work goes first."""
    running = [each for each in _line if each.running]
    if len(running) >= pool.SIZE:
        return None
    people = Counter(each.sender for each in running)
    addresses = Counter(each.address for each in running)
    waiting = (each for each in _line if each.wants_turn)
    free = (each for each in waiting if people[each.sender] < pool.SIZE - 1)
    return min(free, key=lambda each: addresses[each.address], default=None)


def release_connection() -> None:
    """For a request that is about to wait, so that others can use its database connection."""
    if not connection.in_atomic_block:
        connection.close()


def _await_turn(job: _Job) -> None:
    with _moved:
        job.wants_turn = True
        if _next() is not job:
            release_connection()
        if not _moved.wait_for(lambda: _next() is job, PATIENCE):
            raise _busy("The server is busy with other large jobs.")
        job.wants_turn, job.running = False, True
        _moved.notify_all()


def heavy(view: View) -> View:
    @wraps(view)
    def in_turn(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with in_line(request, request.user.pk) as job, progress.kept_in(job):
            _await_turn(job)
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
    with _moved:
        job = next((each for each in _line if each.ticket == ticket), None)
        if not ticket or job is None:
            return HttpResponse(status=204)
        words = "Waiting for other large jobs to finish" if job.wants_turn else job.words
        return JsonResponse({"words": words, "done": job.done, "of": job.of})
