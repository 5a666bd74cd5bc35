"""What has lately been given and taken, and who may hand it back."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from characters.models import Anyone, Character, Holder, Stash, Transfer
from characters.models.character import in_party
from characters.models.transfer import key_of

MOST_SHOWN = 8


class Dealing(NamedTuple):
    pk: int
    words: str
    effects: str
    by: str  # empty if it was the reader
    reversal: str  # the words on its button, if it has one


def readable(holder: Holder, user: Anyone, runs: bool) -> QuerySet[Transfer]:
    closed = holder.closed_to(user) if isinstance(holder, Character) else None
    own = Transfer.objects.of(holder)
    if isinstance(holder, Stash) and not (runs or holder.party):  # Not how it was prepared.
        party = holder.game.characters.filter(in_party())
        own = own.filter(Q(to_character__in=party) | Q(from_character__in=party))
    related = own.select_related(
        "author", "reversal", "from_character__game", "to_character__game", "from_stash", "to_stash"
    )
    lean = related.defer("from_character__snapshot", "to_character__snapshot")
    return lean.filter(at__gt=closed) if closed else lean


def may_reverse(transfer: Transfer, user: Anyone, runs: bool) -> bool:
    """Nobody reaches into another's pack, and what is in a stash goes back only to its giver."""
    giver, receiver = transfer.giver, transfer.receiver
    if runs or isinstance(receiver, Character):
        return runs or receiver.owner_id == user.pk
    return (
        isinstance(giver, Character)
        and giver.owner_id == user.pk
        and receiver.shown
        and not receiver.trashed
    )


def lately(holder: Holder, user: Anyone, runs: bool) -> list[Dealing]:
    """The newest first."""
    found = []
    for each in readable(holder, user, runs).order_by("-pk")[:MOST_SHOWN]:
        open_ = not (each.reverses_id or hasattr(each, "reversal")) and may_reverse(
            each, user, runs
        )
        verb = (
            "Take back" if isinstance(each.receiver, Stash) or each.giver == holder else "Hand back"
        )
        verb = "Put back" if isinstance(each.giver, Stash) else verb
        by = "" if each.author_id == user.pk else str(each.author or "someone")
        words, effects = each.told[key_of(holder)]
        found.append(Dealing(each.pk, words, effects, by, verb * open_))
    return found
