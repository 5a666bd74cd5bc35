"""A visitor who signs in brings all their work to the account."""

from collections import defaultdict

from django.db import transaction

from characters.models import (
    LISTS,
    Ability,
    Change,
    Character,
    Entry,
    Game,
    Membership,
    Step,
    Transfer,
    User,
)
from characters.models.entry import touch_catalogue
from characters.models.game import renew_games_of
from characters.storage.record import amend, locked
from rules.names import free_name, name_key

NOTE = "On signing in, since the account already had one"


@transaction.atomic
def adopt(visitor: User, account: User) -> bool:
    """Moves everything and removes the visitor. True if there was anything to move."""
    people = User.objects.select_for_update().filter(pk__in=[visitor.pk, account.pk])
    if not any(each.is_visitor and each == visitor for each in people.order_by("pk")):
        return False  # Another tab has signed in, or up, since this request began.
    moved = [
        _move_entries(visitor, account),
        _move_memberships(visitor, account),
        Character.objects.filter(owner=visitor).update(owner=account),
    ]
    visitor.stashes.update(owner=account)
    visitor.encounters.update(owner=account)
    Step.objects.filter(author=visitor).update(author=account)
    visitor.notes.update(owner=account)
    Transfer.objects.filter(author=visitor).update(author=account)
    visitor.notices.update(user=account)
    Change.objects.filter(author=visitor).update(author=account)
    former_ids = [each for person in people for each in person.former_ids] + [visitor.pk]
    User.objects.filter(pk=account.pk).update(former_ids=former_ids)
    User.objects.filter(pk=visitor.pk).delete()
    renew_games_of(account)
    return any(moved)


def _move_memberships(visitor: User, account: User) -> int:
    seats = Membership.objects.filter(user=visitor)
    held = Membership.objects.filter(user=account)
    run = seats.filter(role=Membership.Role.MASTER).values("game")
    promoted = held.filter(game__in=run).update(role=Membership.Role.MASTER)
    return promoted + seats.exclude(game__in=held.values("game")).update(user=account)


def _move_entries(visitor: User, account: User) -> int:
    games: set[int] = set()
    for model in LISTS.values():
        games.update(model.objects.filter(owner=visitor).values_list("game", flat=True))
    for pk in sorted(games):
        game = locked(Game, pk)
        _free_roles(game, visitor, account)
        _free_names(game, visitor, account)
        for model in LISTS.values():
            model.objects.filter(game=game, owner=visitor).update(owner=account)
        touch_catalogue(game, account)
    return len(games)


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
