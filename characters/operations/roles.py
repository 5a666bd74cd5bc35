"""A player becomes a game master, or the other way round, and no sheet is revealed unasked."""

from collections.abc import Container

from django.db.models import QuerySet
from django.urls import reverse

from characters.models import Character, Game, Membership, Notice, User
from characters.models.entry import touch_catalogue
from characters.operations.notices import tell
from characters.storage.record import amend, record_event
from rules.spelling import Refused

LAST_MASTER = "A game always keeps a game master. Give someone else that role first."
MOST_AFFECTED = 200  # Each is saved under the game's lock.


def is_last_master(seat: Membership) -> bool:
    others = seat.game.memberships.filter(role=Membership.Role.MASTER).exclude(pk=seat.pk)
    return seat.role == Membership.Role.MASTER and not seat.game.staff_run and not others.exists()


def obstacle(seat: Membership) -> str:
    """Why the role cannot change now, if it cannot."""
    if is_last_master(seat):
        return LAST_MASTER
    if affected(seat).count() > MOST_AFFECTED:
        return (
            f"{seat.user} has over {MOST_AFFECTED} characters that this would move. Hand some to "
            "others, or make them game master’s characters, first."
        )
    return ""


def affected(seat: Membership) -> QuerySet[Character]:
    """Those that are in the party just while their owner is a player."""
    return seat.game.characters.filter(owner=seat.user, npc=False).order_by("sort_key")


def change_role(seat: Membership, role: str, seen: Container[int], author: User) -> str:
    """The game must be locked. `seen` holds the ids of the characters that players are to have.

    A new player's others become game master's characters, which keeps them out of the party.
    """
    if refusal := obstacle(seat):
        raise Refused(refusal)
    seat.role = role
    seat.save()
    # A link was made for one role, by one who may have lost theirs.
    seat.game.ways_back.all().delete()
    touch_catalogue(seat.game, None)  # Open pages were drawn for the old role.
    title = seat.get_role_display().lower()
    words = f"{seat.user} is now a {title}"
    for character in affected(seat):
        if role == Membership.Role.PLAYER:
            values = {"shown": False} if character.pk in seen else {"npc": True}
        else:
            values = {"shown": character.pk in seen}
        amend(character, author, values, words)
    record_event(seat.game, author, words)
    told = f"{author} made you a {title} in {seat.game}."
    tell(seat.user, author, told, seat.game.get_absolute_url(), "Open the game")
    return words


def calls_for_master(game: Game) -> QuerySet[Notice]:
    """What the admins were told when its last one left the site."""
    return Notice.objects.filter(link=reverse("admin:name_master", args=[game.pk]))


def appoint(seat: Membership, author: User) -> str:
    """Makes a player the game master, and shows no sheet that the others could not read."""
    calls_for_master(seat.game).delete()
    readable = affected(seat) if seat.game.open_sheets else affected(seat).filter(shown=True)
    return change_role(seat, Membership.Role.MASTER, {each.pk for each in readable}, author)
