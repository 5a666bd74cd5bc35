"""A visitor whose browser has lost its cookie comes back by a link.

A game master's link opens one seat, and never an account or another game. Its maker could use it
themselves, so whoever held the seat keeps copies and is told, as if they had been removed.
"""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.models import Game, User, WayBack
from characters.operations.adoption import adopt, move_seat
from characters.operations.leaving import link_after, with_copies
from characters.operations.notices import tell, tell_masters
from characters.storage.record import record_event
from rules.spelling import Refused

LASTS = timedelta(days=7)
SPENT = "It has been used or cancelled, or is over a week old. Ask for a new one."


def open_links() -> QuerySet[WayBack]:
    fresh = WayBack.objects.filter(made__gt=timezone.now() - LASTS)
    return fresh.filter(visitor__is_visitor=True, visitor__is_active=True)


@transaction.atomic
def make_link(visitor: User, game: Game | None) -> WayBack:
    """It takes the place of any earlier one."""
    visitor.ways_back.filter(game=game).delete()
    return visitor.ways_back.create(token=secrets.token_hex(16), game=game)


def spend(link: WayBack) -> None:
    """Of any number of callers, only one gets past this."""
    if not WayBack.objects.filter(pk=link.pk).delete()[0]:
        raise Refused(f"This link no longer works. {SPENT}")


@transaction.atomic
def take_all(link: WayBack, taker: User) -> None:
    spend(link)
    _take_name(link.visitor, taker)
    adopt(link.visitor, taker)


def take_seat(link: WayBack, game: Game, taker: User) -> None:
    visitor = link.visitor

    def go(kept: Game | None) -> None:
        spend(link)
        # One who could not get in may have joined again, under a name that was free.
        _take_name(visitor, taker, forced=game.memberships.filter(user=taker).exists())
        if not move_seat(game, visitor, taker):
            raise Refused(f"{visitor} has an account now, and can sign in to it.")
        now = "" if str(taker) == str(visitor) else f", as {taker}"
        record_event(game, taker, f"{visitor} came back by a link{now}")
        tell_masters(game, taker, f"{visitor} is back in {game}{now}.")
        copies = " This browser keeps copies of your characters." if kept else ""
        told = f"A link from a game master moved your seat in {game} to another browser.{copies}"
        tell(visitor, taker, told, *link_after(kept))

    with_copies(game, visitor, go)


def _take_name(visitor: User, taker: User, *, forced: bool = False) -> None:
    if taker.is_visitor and visitor.first_name and (forced or not taker.first_name):
        taker.first_name = visitor.first_name
        taker.save(update_fields=["first_name"])
