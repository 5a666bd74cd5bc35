"""Editions as they are stored, and a game as an update sees it."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from characters.models import LISTS, Following, Game, Note, Template, Tracked, User
from characters.models.edition import Packed
from characters.storage.book import frozen_notes, setting_of
from characters.storage.cache import StampedCache
from characters.storage.catalogue import catalogue_of
from characters.storage.portraits import cleaned_game, illustrated
from characters.workers import pool
from rules import game, template
from rules.editions.matching import is_away
from rules.editions.places import NOTES, by_place, key_in, place_of, with_parts
from rules.editions.update import Follower
from rules.gamefile.reader import read_edition
from rules.gamefile.writer import pack_edition

KEYED: dict[str, type[Tracked]] = {**LISTS, NOTES: Note}
SMALL = 50_000  # bytes of a packed edition that are read in less time than a worker takes to ask
_BYTES_A_PART = 1500
_READ: StampedCache[game.Game] = StampedCache(lambda edition: _size(edition))


def _size(edition: game.Game) -> int:
    parts: list[Any] = [edition, *edition.characters, *(each for _, each in by_place(edition))]
    texts = (each.description + (getattr(each, "portrait", None) or "") for each in parts)
    return sum(_BYTES_A_PART + len(text) for text in texts)


def digest_of(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def packed(edition: game.Game) -> dict[str, Any]:
    """The columns of a `Packed`. Its pictures must be images, and clean."""
    file, imprint = pack_edition(edition), edition.imprint
    about = {"number": imprint.edition, "name": edition.name, "author": imprint.author}
    return about | {"file": file, "digest": digest_of(file)}


def unpacked(stored: Packed) -> game.Game:
    """Its `file` may be deferred, since it is seldom needed."""
    if edition := _READ.get(stored.digest, ""):
        return edition
    file = bytes(stored.file)
    edition = read_edition(file) if len(file) < SMALL else pool.run(read_edition, file)
    return _READ.put(stored.digest, "", cleaned_game(edition, already=True))


def id_in(place: str) -> int:
    """Of one of a game's places."""
    return int(key_in(place))


def place_in_game(subject: Tracked) -> str:
    return place_of(getattr(subject, "listed_in", NOTES), subject.pk)


def game_notes(stored: Game) -> Any:
    return stored.notes.filter(character=None, trashed=False).in_order()


def keyed_game(stored: Game) -> game.Game:
    """Its rules, shared catalogue and all its notes, even secret ones, with their ids as keys."""
    catalogue, notes = catalogue_of(stored), list(game_notes(stored))
    shelves = {shelf: catalogue.entries(shelf) for shelf in {each.shelf for each in LISTS.values()}}
    parts: dict[str, Any] = {
        place_of(listed_in, pk): each
        for listed_in, model in LISTS.items()
        for pk, each in shelves[model.shelf].items()
        if type(each) is model.part
    }
    parts |= dict(zip(map(place_in_game, notes), frozen_notes(notes), strict=True))
    keyed = {place: replace(each, key=key_in(place)) for place, each in parts.items()}
    return illustrated(with_parts(setting_of(stored), keyed))


def stamp_of_follower(stored: Game) -> str:
    """Differs whenever `keyed_game` would, or anything that it follows."""
    notes = game_notes(stored).values_list("stamp", flat=True)
    followed = stored.followings.values_list("digest", flat=True)
    return digest_of(" ".join([stored.stamp, *notes, *followed]).encode())


def follower(stored: Game, following: Following | None) -> Follower:
    """With no `following`, for a setting that the game is about to follow."""
    own, private = keyed_game(stored), private_templates(stored)
    if following is None:
        return Follower(
            own, leads=not stored.followings.filter(leads=True).exists(), private=private
        )
    return Follower(own, unpacked(following), following.links, following.leads, private)


def private_templates(stored: Game) -> list[template.Template]:

    rows = Template.objects.filter(game=stored, owner__isnull=False)
    owners = User.objects.in_bulk(set(rows.values_list("owner", flat=True)))
    return [
        catalogue_of(stored, owners[owner]).entry("templates", pk)
        for pk, owner in rows.values_list("pk", "owner")
    ]


def provided_by(followings: list[Following]) -> Iterator[str]:
    """The game's places that these settings still offer."""
    for following in followings:
        for place, each in by_place(unpacked(following)):
            if place in following.links and not is_away(each):
                yield following.links[place]
