"""A visitor's work becomes someone's: all of it on signing in, or their seat in one game."""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from characters.models import (
    LISTS,
    OWNED,
    OWNED_OR_LISTED,
    Ability,
    Change,
    Entry,
    Game,
    Membership,
    Step,
    Template,
    Transfer,
    User,
)
from characters.models.entry import touch_catalogue
from characters.models.game import renew_games_of
from characters.storage.record import amend, locked
from rules.names import free_name, name_key, some_of
from rules.numbers import count

NOTE = "On signing in, since the account already had one"
MOST_NAMED = 5


def work_of(visitor: User) -> list[str]:
    """In words, what `adopt` would move."""
    seats = Game.objects.filter(memberships__user=visitor)
    run = Game.objects.run_by(visitor)
    named: dict[str, QuerySet[Any]] = {
        "Game master of": run,
        "Player in": seats.exclude(pk__in=run),
        "Characters:": visitor.characters.filter(trashed=False),
        "Templates:": Template.objects.filter(owner=visitor, retired=False),
    }
    lines = [
        f"{label} {some_of(names, MOST_NAMED)}"
        for label, things in named.items()
        if (names := list(things.order_by("sort_key").values_list("name", flat=True)))
    ]
    if not lines:
        others = sum(model.objects.filter(owner=visitor).count() for model in OWNED_OR_LISTED)
        if others:
            lines.append(f"{count(others, 'thing')} in the trash or in the starter game")
    return lines


@transaction.atomic
def adopt(visitor: User, account: User) -> bool:
    """Moves everything and removes the visitor. False if they were no longer one."""
    if not _lock_visitor(visitor, account):
        return False
    _move(visitor, account, Game.objects.all())
    visitor.notices.update(user=account)
    Change.objects.filter(author=visitor).update(author=account)
    User.objects.filter(pk=visitor.pk).delete()
    return True


def move_seat(game: Game, visitor: User, taker: User) -> bool:
    """Moves only what is in one locked game. False if they were no longer a visitor."""
    if not _lock_visitor(visitor, taker):
        return False
    _move(visitor, taker, Game.objects.filter(pk=game.pk))
    game.memberships.filter(user=visitor).delete()
    visitor.notices.filter(character__game=game).update(user=taker)
    game.changes.filter(author=visitor).update(author=taker)
    for model in OWNED_OR_LISTED:
        ids = model.objects.filter(game=game).values("pk")
        Change.objects.of(model).filter(object_id__in=ids, author=visitor).update(author=taker)
    touch_catalogue(game, visitor)
    return True


def _lock_visitor(visitor: User, account: User) -> bool:
    """Another tab may have signed in, or up, since this request began."""
    people = User.objects.select_for_update().filter(pk__in=[visitor.pk, account.pk])
    return any(each.is_visitor and each == visitor for each in people.order_by("pk"))


def _move(visitor: User, account: User, games: QuerySet[Game]) -> None:
    _move_entries(visitor, account, games)
    _move_memberships(visitor, account, games)
    for model in OWNED:
        model.objects.filter(owner=visitor, game__in=games).update(owner=account)
    Step.objects.filter(author=visitor, encounter__game__in=games).update(author=account)
    given = Q(from_character__game__in=games) | Q(from_stash__game__in=games)
    Transfer.objects.filter(given, author=visitor).update(author=account)
    both = User.objects.filter(pk__in=[visitor.pk, account.pk])
    former_ids = {visitor.pk}.union(*both.values_list("former_ids", flat=True)) - {account.pk}
    User.objects.filter(pk=account.pk).update(former_ids=sorted(former_ids))
    renew_games_of(account)


def _move_memberships(visitor: User, account: User, games: QuerySet[Game]) -> None:
    seats = Membership.objects.filter(user=visitor, game__in=games)
    held = Membership.objects.filter(user=account)
    run = seats.filter(role=Membership.Role.MASTER).values("game")
    held.filter(game__in=run).update(role=Membership.Role.MASTER)
    seats.exclude(game__in=held.values("game")).update(user=account)


def _move_entries(visitor: User, account: User, games: QuerySet[Game]) -> None:
    with_entries: set[int] = set()
    for model in LISTS.values():
        entries = model.objects.filter(owner=visitor, game__in=games)
        with_entries.update(entries.values_list("game", flat=True))
    for pk in sorted(with_entries):
        game = locked(Game, pk)
        _free_roles(game, visitor, account)
        _free_names(game, visitor, account)
        for model in LISTS.values():
            model.objects.filter(game=game, owner=visitor).update(owner=account)
        touch_catalogue(game, account)


# The changes below have no author. Undoing one would bring the clash back and be refused, which
# would block the account's undo.


def _free_roles(game: Game, visitor: User, account: User) -> None:
    abilities = Ability.objects.filter(game=game, role__isnull=False)
    taken = abilities.filter(owner=account).values("role")
    for ability in abilities.filter(owner=visitor, role__in=taken):
        amend(ability, None, {"role": None}, NOTE)


def _free_names(game: Game, visitor: User, account: User) -> None:
    taken = defaultdict[str, set[str]](set)
    theirs = defaultdict[str, set[str]](set)
    brought: list[Entry] = []
    for model in LISTS.values():
        mine = list(model.objects.filter(game=game, owner=visitor))
        brought += mine
        taken[model.shelf].update(entry.key for entry in mine)
        known = model.objects.in_catalogue(game.pk, account.pk)
        for key, owner in known.values_list("key", "owner"):
            taken[model.shelf].add(key)
            if owner:
                theirs[model.shelf].add(key)
    for entry in brought:
        if entry.key in theirs[entry.shelf]:
            name = free_name(entry.name, taken[entry.shelf])
            taken[entry.shelf].add(name_key(name))
            amend(entry, None, {"name": name}, NOTE)
