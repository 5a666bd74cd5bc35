"""A game master hands a character to someone at the table."""

from django.db import transaction
from django.utils import timezone

from characters.models import (
    LISTS,
    Character,
    Game,
    Membership,
    Stash,
    User,
)
from characters.operations.notices import tell
from characters.storage.catalogue import catalogue_of
from characters.storage.drafts import load
from characters.storage.record import amend, locked, record_event
from characters.storage.rehoming import change_owner
from characters.storage.snapshots import snapshot_of
from characters.storage.uses import uses_by_id
from rules.references import SHELVES, references_in
from rules.spelling import Refused


@transaction.atomic
def hand_over(
    character: Character, to: User, master: User, *, companion: bool, open_past: bool
) -> str:
    """Without `open_past`, a player gets no note, tag, plan, history or journal from before."""
    character = locked(Character, character.pk)
    if (seat := character.game.memberships.filter(user=to).first()) is None:
        raise Refused(f"{to} is no longer in this game.")
    if character.owner == to:
        raise Refused(f"{character} is already with {to}.")
    former, player = character.owner, seat.role == Membership.Role.PLAYER
    words = f"Handed to {to}"
    closing = player and not open_past
    if player:
        cleared = {"notes": "", "tags": (), "plan": {}} if closing else {}
        amend(character, master, {"npc": companion} | cleared, words)
    stored = load([character])[0]
    made_of = references_in(stored.alone)
    change_owner(stored, to, master)
    if former == master:
        _retire_spares(made_of, character.game, master, f"Went with {character} to {to}")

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
    link = character.opening_url, f"Open {character}"
    tell(to, master, f"{master} handed you {character} {role}.", *link)
    told = f"{master} handed your {character} to {to}."
    tell(former, master, told, character.game.get_absolute_url(), "Open the game")
    return f"{character} is now with {to}."


def _retire_spares(went: set[tuple[str, str]], game: Game, master: User, note: str) -> None:
    """An upload leaves the players' private entries with the game master. Once the characters have
    taken copies away, those that the game master has neither edited nor a use for are spare."""
    catalogue, needed = catalogue_of(game, master), set[tuple[str, str]]()
    for listed_in, shelf in reversed(SHELVES.items()):
        own = LISTS[listed_in].objects.filter(game=game, owner=master, retired=False)
        if shelf == "items":
            catalogue.fetch_items(each.pk for each in own)
        uses = uses_by_id(shelf, (each.pk for each in own), [game.pk])
        held = {pk for pk, users in uses.items() if users.keys() & {Character, Stash}}
        for stored in own:
            entry = catalogue.entry(shelf, stored.pk)
            copied = (shelf, entry.name) in went
            if copied:
                went = went | references_in(entry)
            if not copied or stored.revision or (shelf, entry.name) in needed or stored.pk in held:
                needed |= references_in(entry)
            else:
                amend(stored, master, {"retired": True}, note)
