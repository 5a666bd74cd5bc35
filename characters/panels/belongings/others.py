"""Whom a character or a stash can give to, and what a character can ride."""

from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, QuerySet

from characters.live.page import Block
from characters.models import Anyone, Character, Holder, Stash, User
from characters.models.character import in_party
from characters.operations.stashes import PARTY_STASH, party_stash
from characters.web.forms import whole_number
from rules.folding import alphabetical
from rules.numbers import Number
from rules.riding import body_mass
from rules.spelling import Refused

PARTY = "party"  # its stash, which may not exist yet
MOST_LISTED, MOST_BUTTONS, MOST_MOUNT_BUTTONS = 200, 12, 3

Choices = list[tuple[str, str]]


class Candidates(NamedTuple):
    """The likely ones are buttons, and the rest wait in a list."""

    likely: Choices
    rest: Choices


def known_to(user: Anyone, holder: Holder) -> QuerySet[Character]:
    known = Character.objects.known_to(user, holder.game)
    return known.exclude(pk=holder.pk) if isinstance(holder, Character) else known


def _nearest_first(user: Anyone, holder: Holder) -> QuerySet[Any]:
    near = ExpressionWrapper(in_party(holder.game), BooleanField())
    # Of a crowd the newest are listed, which an index alone can tell.
    known = known_to(user, holder).alias(near=near).order_by("-near", "-shown", "-pk")
    listed = Character.objects.filter(pk__in=known.values("pk")[:MOST_LISTED])
    return listed.annotate(near=near).order_by("-near", "-shown", "-updated")


def _by_name(choices: Choices) -> Choices:
    return sorted(choices, key=lambda pair: alphabetical(pair[1]))


def receivers(user: Anyone, holder: Holder) -> Block:
    rows = _nearest_first(user, holder).values_list("pk", "name", "near", "owner")
    own = [(f"c{pk}", name) for pk, name, near, owner in rows if near and owner == user.pk]
    party = [(f"c{pk}", name) for pk, name, near, owner in rows if near and owner != user.pk]
    others = [(f"c{pk}", name) for pk, name, near, _ in rows if not near]
    stashes = [] if holder.game.starter else _stashes(user, holder)
    likely = _by_name(own) + _by_name(party) + stashes[:1]
    rest = stashes[1:] + _by_name(others)
    if len(likely) + len(rest) <= MOST_BUTTONS:
        likely, rest = likely + rest, []
    return Block("panels/belongings/receivers.html", Candidates(likely, rest))


def _stashes(user: Anyone, holder: Holder) -> Choices:
    seen = holder.game.stashes.visible_to(user).filter(trashed=False).order_by("-party", "sort_key")
    stashes = list(seen.only("name", "party", "game"))
    unmade = [] if stashes and stashes[0].party else [(PARTY, PARTY_STASH)]
    return unmade + [(each.handle, each.name) for each in stashes if each != holder]


def receiver_named(key: str, user: User, holder: Holder) -> Holder:
    if key == PARTY and not holder.game.starter:
        return party_stash(holder.game, user)
    among: QuerySet[Character] | QuerySet[Stash] = known_to(user, holder)
    if key.startswith("s"):
        among = holder.game.stashes.visible_to(user)
    for found in among.filter(pk=whole_number(key[1:])).only("pk"):
        return found
    raise Refused("Choose who gets it. The one you chose may no longer be here.")


def mounts(user: Anyone, rider: Character, weight: Number) -> Block:
    """A likely mount is no player's own character, and is heavier than the rider."""
    free = _nearest_first(user, rider).filter(rides=None)
    rows = free.values_list("pk", "name", "npc", "mass", "template__mass")
    big = {pk for pk, _, npc, *mass in rows if npc and body_mass(*mass) > weight}
    likely = [(str(pk), name) for pk, name, *_ in rows if pk in big][:MOST_MOUNT_BUTTONS]
    rest = [(str(pk), name) for pk, name, *_ in rows if (str(pk), name) not in likely]
    return Block("panels/belongings/mounts.html", Candidates(_by_name(likely), _by_name(rest)))
