"""A game master hands a character to someone at the table."""

from django.db import transaction
from django.utils import timezone

from characters.models import Character, Membership, User
from characters.operations.notices import tell
from characters.storage.drafts import load
from characters.storage.record import amend, locked, record_event
from characters.storage.rehoming import change_owner
from characters.storage.snapshots import snapshot_of
from rules.spelling import Refused


@transaction.atomic
def hand_over(
    character: Character, to: User, master: User, *, companion: bool, open_past: bool
) -> str:
    """Without `open_past`, a player gets no private note, tag, history or journal from before."""
    character = locked(Character, character.pk)
    if (seat := character.game.memberships.filter(user=to).first()) is None:
        raise Refused(f"{to} is no longer in this game.")
    if character.owner == to:
        raise Refused(f"{character} is already with {to}.")
    former, player = character.owner, seat.role == Membership.Role.PLAYER
    words = f"Handed to {to}"
    closing = player and not open_past
    if player:
        cleared = {"notes": "", "tags": ()} if closing else {}
        amend(character, master, {"npc": companion} | cleared, words)
    change_owner(load([character])[0], to, master)

    character = locked(Character, character.pk)
    character.revision += 1
    character.companion = player and companion
    character.handed_at = character.revision
    character.closed_at = timezone.now() if closing else None
    character.share = None  # Its old owner could no longer revoke it.
    # The new owner starts with nothing to be told.
    character.snapshot = snapshot_of(load([character])[0])
    character.alterations = {}
    character.last_dismissed = record_event(character, master, words).pk
    character.save()
    role = "as a companion" if player and companion else "to play"
    link = character.get_absolute_url(), f"Open {character}"
    tell(to, master, f"{master} handed you {character} {role}.", *link)
    told = f"{master} handed your {character} to {to}."
    tell(former, master, told, character.game.get_absolute_url(), "Open the game")
    return f"{character} is now with {to}."
