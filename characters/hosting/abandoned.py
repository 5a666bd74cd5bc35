"""Visitors who have long been gone, and what goes with them. Nobody else loses anything."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from characters.accounts.erasure import erase
from characters.models import LISTS, Character, Game, Membership, Stash
from characters.models.user import people, stand_ins

AT_ONCE = 50  # visitors, so that one who has just come back is not long taken for gone


class Cleared(NamedTuple):
    visitors: int
    characters: int
    games: int
    entries: int
    kept: int  # visitors whom someone else still plays with


def clear(before: datetime, *, dry_run: bool) -> Cleared:
    gone = people().filter(is_visitor=True, last_seen__lt=before)
    circles = _circles({*gone.values_list("pk", flat=True)})
    visitors = characters = games = entries = kept = 0
    for start in range(0, len(circles), AT_ONCE):
        leavers, played = [], set[int]()
        for circle, its_games in circles[start : start + AT_ONCE]:
            leaving = list(gone.filter(pk__in=circle))
            needed = Q(staff_run=True) | Q(publication__withdrawn=False)
            if len(leaving) < len(circle) or Game.objects.filter(needed, pk__in=its_games):
                kept += len(leaving)
            else:
                leavers += leaving
                played |= its_games
        theirs = Q(owner__in=leavers) | Q(game__in=played)
        visitors += len(leavers)
        games += len(played)
        characters += Character.objects.filter(theirs).count()
        entries += sum(model.objects.filter(theirs).count() for model in LISTS.values())
        if leavers and not dry_run:
            erase(*leavers)
    return Cleared(visitors, characters, games, entries, kept)


def _circles(visitors: set[int]) -> list[tuple[set[int], set[int]]]:
    """People and games linked by play, around these visitors. The starter game links nobody."""
    seats = {*Membership.objects.filter(game__starter=False).values_list("user", "game")}
    owned = Character.objects.filter(game__starter=False, owner__isnull=False)
    seats.update(owned.order_by().values_list("owner", "game").distinct())
    seats.update(Stash.objects.filter(owner__isnull=False).values_list("owner", "game"))
    games_of, people_in = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    nobody = set(stand_ins().values_list("pk", flat=True))
    for person, game in (seat for seat in seats if seat[0] not in nobody):
        games_of[person].add(game)
        people_in[game].add(person)

    circles, waiting = [], set(visitors)
    while waiting:
        circle = set[int]()
        games = set[int]()
        reached = [waiting.pop()]
        while reached:
            circle.add(person := reached.pop())
            for game in games_of[person] - games:
                games.add(game)
                reached += people_in[game]
        waiting -= circle
        circles.append((circle, games))
    return circles
