"""Adds one entry to a game, and finds the entry that a name might be taken for."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from characters.models import MODELS, Anyone, Entry, Game, Item, Template, User
from characters.storage.copier import add_entries
from characters.storage.record import locked
from characters.storage.references import entry_on
from rules import parts
from rules.folding import near_key
from rules.names import free_name, name_key
from rules.spelling import Refused


class Namesake(NamedTuple):
    entry: Entry
    exact: bool

    @property
    def words(self) -> str:
        entry = self.entry
        where = f" It is {entry.away}, and can be brought back." if entry.retired else ""
        return f"There is already a “{entry}” among the {entry.listed_in}.{where}"


def address_of(entry: Entry, user: Anyone) -> str:
    """Its own page, or its line of the list for one who may only read it."""
    if isinstance(entry, Template) or entry.owner_id or entry.game.is_run_by(user):
        return entry.get_absolute_url()
    return reverse("catalogue:list", args=[entry.game_id, entry.listed_in], query={"q": entry.name})


def peers_of(model: type[Entry], game: Game, user: Anyone) -> QuerySet[Any]:
    """What a user's new entry must be told apart from. All items share one set of names."""
    shelved: Any = Item if issubclass(model, Item) else model
    return shelved.objects.in_catalogue(game.pk, user.pk)  # type: ignore[no-any-return]


def namesake_of(name: str, peers: QuerySet[Any]) -> Namesake | None:
    """The one with this name, or else the first with nearly this name."""
    pk = peers.filter(key=name_key(name)).values_list("pk", flat=True).first()
    exact = pk is not None
    if not exact:
        key, names = near_key(name), peers.order_by("pk").values_list("pk", "name")
        pk = next((pk for pk, other in names if near_key(other) == key), None)
    entry = entry_on(peers.model.shelf, pk) if pk else None
    return Namesake(entry, exact) if entry else None


@transaction.atomic
def make_entry(
    game: Game, entry: parts.Entry, user: User, origin: str = "Created", *, private: bool = False
) -> Entry:
    """Shared if the user runs the game, else private. A name that is taken gets a number."""
    locked(Game, game.pk)
    owner = user if private or not game.is_run_by(user) else None
    taken = set(peers_of(MODELS[type(entry)], game, user).values_list("key", flat=True))
    entry = replace(entry, name=free_name(entry.name, taken), retired=False)
    return add_entries(game, [entry], user, owner=owner, origin=origin)[0]


@transaction.atomic
def make_as_named(
    game: Game, entry: parts.Entry, user: User, origin: str = "Created", *, private: bool
) -> Entry:
    """For a name that someone typed, which is never altered."""
    locked(Game, game.pk)
    if peers_of(MODELS[type(entry)], game, user).filter(key=name_key(entry.name)).exists():
        raise Refused(f"There is a “{entry.name}” already. Choose another name.")
    return make_entry(game, entry, user, origin, private=private)
