"""Visitors who have long been gone, and what goes with them. Nobody else loses anything."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, RestrictedError

from characters.models import Character, Game, Membership, Stash, User


class Cleared(NamedTuple):
    removed: Counter[str]  # rows, by model label
    kept: int  # visitors whom someone else still plays with


def clear(before: datetime, *, dry_run: bool) -> Cleared:
    removed, kept = Counter[str](), 0
    gone = User.objects.filter(is_visitor=True, last_seen__lt=before)
    for people, games in _circles({*gone.values_list("pk", flat=True)}):
        # One circle at a time, so that a running server never waits long. A dry run does the
        # same work and rolls it back, so its report cannot differ.
        try:
            with transaction.atomic():
                leaving = gone.filter(pk__in=people)
                played = Game.objects.filter(pk__in=games)
                needed = played.filter(Q(staff_run=True) | Q(publication__withdrawn=False))
                if len(leaving.select_for_update()) < len(people) or needed:
                    kept += leaving.count()
                    continue
                rows = Counter(played.delete()[1]) + Counter(leaving.delete()[1])
                transaction.set_rollback(dry_run)
            removed += rows
        except RestrictedError:  # Someone else's character is made of one of their entries.
            kept += len(people)
    return Cleared(removed, kept)


def _circles(visitors: set[int]) -> list[tuple[set[int], set[int]]]:
    """People and games linked by play, around these visitors. The starter game links nobody."""
    seats = {*Membership.objects.filter(game__starter=False).values_list("user", "game")}
    owned = Character.objects.filter(game__starter=False, owner__isnull=False)
    seats.update(owned.order_by().values_list("owner", "game").distinct())
    seats.update(Stash.objects.filter(owner__isnull=False).values_list("owner", "game"))
    games_of, people_in = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    for person, game in seats:
        games_of[person].add(game)
        people_in[game].add(person)

    circles, waiting = [], set(visitors)
    while waiting:
        people = set[int]()
        games = set[int]()
        reached = [waiting.pop()]
        while reached:
            people.add(person := reached.pop())
            for game in games_of[person] - games:
                games.add(game)
                reached += people_in[game]
        waiting -= people
        circles.append((people, games))
    return circles
