"""Limits on how fast things can be done. The counts are in the database."""

from datetime import timedelta
from hashlib import sha256
from math import ceil

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from characters.models import Counter

HOUR = timedelta(hours=1)
VISITORS_AN_HOUR = 100  # from one address, which a whole club may share
CREATIONS_AN_HOUR = {"visitor": 120, "member": 600}


class TooFast(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        wait = "a moment" if seconds < 10 else f"{ceil(seconds / 60)} min"
        if seconds > 2 * HOUR.total_seconds():
            wait = f"{ceil(seconds / HOUR.total_seconds())} hours"
        super().__init__(f"{message} Try again in {wait}.")
        self.seconds = seconds


def _key(name: str) -> str:
    return sha256(name.encode(errors="replace")).hexdigest()


def count(name: str, most: int, window: timedelta, message: str) -> None:
    """Counts one more, or raises `TooFast` if there have been `most` within the window."""
    now = timezone.now()
    with transaction.atomic():
        Counter.objects.filter(expires__lte=now).delete()
        counters = Counter.objects.select_for_update()
        counter, _ = counters.get_or_create(key=_key(name), defaults={"expires": now + window})
        if counter.count >= most:
            raise TooFast(message, ceil((counter.expires - now).total_seconds()))
        counter.count += 1
        counter.save()


def forget(name: str) -> None:
    Counter.objects.filter(key=_key(name)).delete()


def address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
