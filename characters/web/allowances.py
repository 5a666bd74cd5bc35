"""How much one person may store. What a request inserts is measured, whichever code does it.

An allowance fills up again evenly over a day. A request is refused only once it is spent, so any
one file fits, and nothing that is stored already counts.
"""

import time
from collections.abc import Callable
from math import ceil
from threading import Lock
from typing import Any, NamedTuple

from django.db import connection
from django.http import HttpRequest, HttpResponse

from characters.web import View, limits

DAY = 24 * 60 * 60
PEOPLE_AT_AN_ADDRESS = 10  # An address gets this many allowances.
_VALUE = 12  # bytes for a number or a date, with its part of the row and its indexes
_CHARGED_TO = "mano.allowance"


class Allowance(NamedTuple):
    things: str
    megabytes: int


# They are apart, so that one who has uploaded a great game can still play it.
CHANGES = Allowance("changes", 50)
NEW_THINGS = Allowance("new things", 200)

Account = tuple[Allowance, int | str]  # a user's id, or an address
_paid_off: dict[Account, float] = {}  # when each will be whole again
_lock = Lock()


def _accounts(request: HttpRequest, allowance: Allowance) -> dict[Account, int]:
    """Each with its megabytes a day. The site's admins have none."""
    if request.user.is_staff:
        return {}
    accounts: dict[Account, int] = {}
    if request.user.pk:
        accounts[allowance, request.user.pk] = allowance.megabytes
    accounts[allowance, limits.address(request)] = allowance.megabytes * PEOPLE_AT_AN_ADDRESS
    return accounts


def charge_to(request: HttpRequest, allowance: Allowance) -> None:
    request.META[_CHARGED_TO] = allowance


def check(request: HttpRequest, allowance: Allowance) -> None:
    for account, megabytes in _accounts(request, allowance).items():
        owed = _paid_off.get(account, 0) - time.time() - DAY
        if owed > 0:
            who = "Your network has" if isinstance(account[1], str) else "You have"
            words = f"{who} saved {megabytes:,} MB of {allowance.things}, which is a day's limit."
            raise limits.TooFast(words, ceil(owed))


def check_new_thing(request: HttpRequest) -> None:
    charge_to(request, NEW_THINGS)
    check(request, NEW_THINGS)


def _charge(request: HttpRequest, size: int) -> None:
    now, accounts = time.time(), _accounts(request, request.META[_CHARGED_TO])
    with _lock:
        if not accounts.keys() <= _paid_off.keys():  # A newcomer clears out those who are whole.
            for whole in [each for each, when in _paid_off.items() if when < now]:
                del _paid_off[whole]
        for account, megabytes in accounts.items():
            _paid_off[account] = max(now, _paid_off.get(account, 0)) + DAY * size / megabytes / 1e6


def _size(value: Any) -> int:
    if isinstance(value, str):
        return _VALUE + len(value.encode(errors="replace"))
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    # PostgreSQL's driver is given JSON and pictures in wrappers.
    if wrapped := getattr(value, "obj", None):
        return len(wrapped if isinstance(wrapped, bytes) else str(wrapped))
    return len(value) if isinstance(value, bytes) else _VALUE


def metered(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return get_response(request)
        inserted = []

        def note(execute: Callable[..., Any], sql: str, values: Any, *more: Any) -> Any:
            if sql.startswith("INSERT"):
                inserted.append(values)
            return execute(sql, values, *more)

        charge_to(request, CHANGES)
        with connection.execute_wrapper(note):
            response = get_response(request)
        if inserted:  # Only now, when the write lock has been let go.
            _charge(request, _size(inserted))
        return response

    return middleware
