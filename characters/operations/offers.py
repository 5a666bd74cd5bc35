"""Accepting a player's private entry into the game, with the private ones that it needs."""

from collections import Counter
from collections.abc import Iterable

from django.urls import reverse

from characters.models import LISTS, Ability, Entry, Game, Notice, Template, User
from characters.models.entry import touch_catalogue
from characters.storage.catalogue import catalogue_for
from characters.storage.copying import check_room
from characters.storage.record import amend, record_event
from characters.storage.uses import with_private_needs
from rules.digests import digest_of

# The presses, by which the history tells that an entry was offered, and that it was turned down.
OFFER, DECLINE = "offer", "decline"


def offer_address(entry: Entry) -> str:
    """Where a game master looks it over."""
    if isinstance(entry, Template):
        return reverse("designer:sheet", args=[entry.pk])
    return reverse("catalogue:offered", args=[entry.listed_in, entry.pk])


def take_notices_down(game: Game, entries: Iterable[Entry]) -> None:
    """Those that told its game masters of offers which no longer stand."""
    if links := [offer_address(each) for each in entries]:
        Notice.objects.filter(user__in=game.game_masters(), link__in=links).delete()


def end_offers(game: Game, owner: User) -> None:
    for model in LISTS.values():
        offered = model.objects.filter(game=game, owner=owner, offered=True)
        take_notices_down(game, offered)
        offered.update(offered=False)


def on_offer(game: Game, most: int) -> list[Entry]:
    """The first of each list. Most games have none, which one query tells."""
    lists = [each.objects.filter(game=game, offered=True, retired=False) for each in LISTS.values()]
    first, *others = (each.values("pk") for each in lists)
    if not first.union(*others).exists():
        return []
    return [entry for each in lists for entry in each.select_related("owner").order_by("pk")[:most]]


def private_needs(entry: Entry) -> list[Entry]:
    """The private entries that it refers to, and that those refer to."""
    catalogue = catalogue_for(entry)
    _, *needs = with_private_needs(catalogue, [(entry.shelf, entry.pk)])
    return [catalogue.stored[shelf][pk].model.objects.get(pk=pk) for shelf, pk in needs]


def version_of(entries: list[Entry]) -> str:
    """Stands for what a game master was shown, so that nothing else is accepted."""
    return digest_of([(each.shelf, each.pk, each.revision) for each in entries])


def accept_entry(entry: Entry, needs: list[Entry], master: User) -> None:
    game, owner, catalogue = entry.game, entry.owner, catalogue_for(entry)
    joining = [*needs, entry]
    for model, more in Counter(map(type, joining)).items():
        check_room(game, model, more)
    # Where a private name or role clashes with a shared one, the owner already sees it altered. It
    # is stored as they see it, so none of their sheets change.
    for each, shown in [(each, catalogue.entry(each.shelf, each.pk)) for each in joining]:
        role = {"role": shown.role} if isinstance(each, Ability) else {}
        amend(each, master, {"name": shown.name} | role, "The game already had one")
    if isinstance(entry, Template):
        Template.objects.filter(pk=entry.pk).update(share=None)  # Its owner could not revoke it.
    for each in joining:
        type(each).objects.filter(pk=each.pk).update(owner=None, offered=False)
        each.refresh_from_db()
        why = "" if each is entry else f" with {entry}"
        record_event(each, master, f"Accepted into the game{why}")
    record_event(game, master, f"Accepted the {entry.noun} {entry} from {owner}")
    touch_catalogue(game, owner)
    touch_catalogue(game, None)
