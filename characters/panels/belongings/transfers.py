"""What has lately been given and taken, and who may hand it back."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from characters.models import Anyone, Character, Holder, Stash, Transfer
from characters.models.character import in_party

MOST_SHOWN = 8
SIDES = ("from_character", "from_stash", "to_character", "to_stash")


class RecentTransfer(NamedTuple):
    pk: int
    words: str
    effects: str
    by: str  # who did, if the words do not tell
    reversal: str  # the words on its button, if it has one


def readable(holder: Holder, user: Anyone, runs: bool) -> QuerySet[Transfer]:
    closed = holder.closed_to(user) if isinstance(holder, Character) else None
    own = Transfer.objects.of(holder)
    if isinstance(holder, Stash) and not (runs or holder.party):  # Not how it was prepared.
        party = holder.game.characters.filter(in_party())
        own = own.filter(Q(to_character__in=party) | Q(from_character__in=party))
    return own.filter(at__gt=closed) if closed else own


def may_reverse(transfer: Transfer, user: Anyone, runs: bool) -> bool:
    """Nobody reaches into another's pack, and what is in a stash goes back only to its giver."""
    giver, receiver = transfer.giver, transfer.receiver
    if runs or isinstance(receiver, Character):
        return runs or receiver.owner_id == user.pk
    in_reach = receiver.shown and not receiver.trashed
    return in_reach and isinstance(giver, Character) and giver.owner_id == user.pk


def _reversal(transfer: Transfer, holder: Holder) -> str:
    if isinstance(transfer.giver, Stash):
        return "Put back"
    taking = transfer.giver == holder or isinstance(transfer.receiver, Stash)
    return "Take back" if taking else "Hand back"


def lately(holder: Holder, user: Anyone, runs: bool) -> list[RecentTransfer]:
    """The newest first."""
    found = []
    newest = readable(holder, user, runs).order_by("-pk")[:MOST_SHOWN]
    for each in newest.prefetch_related(*SIDES, "author", "reversal"):
        undone = hasattr(each, "reversal")
        settled = undone or each.reverses_id
        button = _reversal(each, holder) if not settled and may_reverse(each, user, runs) else ""
        actor = each.giver if isinstance(each.giver, Character) else each.receiver
        own = each.author_id == user.pk
        by = "" if own or each.author_id == actor.owner_id else str(each.author or "someone")
        words, effects = each.told[holder.handle]
        found.append(RecentTransfer(each.pk, words, effects, by, button))
    return found
