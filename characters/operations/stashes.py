"""Making stashes."""

from django.db import transaction

from characters.models import Game, Membership, Stash, User
from characters.storage.copier import add_stashes
from characters.storage.record import locked
from rules import campaign
from rules.spelling import Refused

PARTY_STASH = "Party stash"


def check_room(game: Game) -> None:
    """A place is always kept for the party's own."""
    if game.stashes.filter(party=False, trashed=False).count() >= campaign.MOST_STASHES - 1:
        raise Refused(f"A game has at most {campaign.MOST_STASHES} stashes. Delete one first.")


@transaction.atomic
def party_stash(game: Game, author: User) -> Stash:
    """It is made when it is first needed."""
    locked(Game, game.pk)
    if found := game.stashes.filter(party=True).first():
        return found
    seat = game.memberships.filter(role=Membership.Role.MASTER).order_by("pk").first()
    stash = campaign.Stash(name=PARTY_STASH, party=True)
    return add_stashes(game, [stash], author, seat.user if seat else None)[0]


@transaction.atomic
def add_hoard(game: Game, name: str, master: User) -> Stash:
    check_room(locked(Game, game.pk))
    return add_stashes(game, [campaign.Stash(name=name)], master, master)[0]
