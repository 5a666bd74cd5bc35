"""How a game goes on following its settings by way of a file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from characters.models import Following, Game, Note
from characters.storage.catalogue import catalogue_of
from characters.storage.editions import packed, unpacked
from characters.storage.keyed import place_in_game
from characters.storage.portraits import cleaned_game
from rules import game
from rules.editions.places import (
    COVER,
    NOTES,
    Links,
    by_place,
    list_of,
    parts_and_cover,
    place_of,
    shelf_of,
    with_parts,
)
from rules.editions.update import as_edition
from rules.game import Followed
from rules.names import name_key


def game_places(file: game.Game, id_of: Callable[[str, str], int], notes: Iterable[Note]) -> Links:
    """The game's place for each of its file's that is not private. `notes` are in its order."""
    places, stored_notes, private = {}, iter(notes), file.private.names
    for place, each in by_place(file):
        name = shelf_of(place), each.name
        if list_of(place) == NOTES:
            places[place] = place_in_game(next(stored_notes))
        elif name not in private:
            places[place] = place_of(list_of(place), id_of(*name))
    return places


def followed_by(stored: Game, file: game.Game, notes: Iterable[Note]) -> tuple[Followed, ...]:
    """For the game's own file, which has these of its notes."""
    followings = list(stored.followings.all())
    if not followings:
        return ()
    places = game_places(file, catalogue_of(stored).id_of, notes)
    in_file, pictures = {own: place for place, own in places.items()}, _pictures(file)
    names = {place: each.name for place, each in by_place(file)}
    return tuple(_followed(each, in_file, pictures, names) for each in followings)


def _followed(
    following: Following, in_file: Links, pictures: Mapping[str, str], names: Mapping[str, str]
) -> Followed:
    last = unpacked(following)
    # The reader refuses two links to one entry, and a download must always open.
    linked = {in_file[own]: place for place, own in following.links.items() if own in in_file}
    links = {place: own for own, place in linked.items()}
    own = _linked(pictures, links)
    same = [place for place, picture in _pictures(last).items() if picture == own.get(place)]
    named = {own: names[own] for own in linked}
    return Followed(_showing(last, dict.fromkeys(same)), following.leads, links, tuple(same), named)


def followings_of(stored: Game, file: game.Game, places: Links) -> list[Following]:
    """Unsaved, for a game that is made from this file. `places` are its `game_places`."""
    pictures = _pictures(file)
    follows = [as_followed(file)] if file.setting else [_relinked(f, file) for f in file.follows]
    return [
        Following(
            game=stored,
            identity=each.last.imprint.id,
            leads=each.leads,
            links=_in_game(each.links, places),
            **packed(_with_pictures(each, pictures)),
        )
        for each in follows
    ]


def as_followed(file: game.Game) -> Followed:
    """What a game follows that is made from an edition."""
    edition = as_edition(file)
    # What the edition leaves out may have moved the places of those that have no key.
    marked = as_edition(with_parts(file, {p: replace(each, key=p) for p, each in by_place(file)}))
    pairs = zip(by_place(edition), by_place(marked), strict=True)
    return Followed(edition, True, {place: str(each.key) for (place, _), (_, each) in pairs})


def _relinked(followed: Followed, file: game.Game) -> Followed:
    """What has gained or lost its key since the file was written is known by its name."""
    parts, linked = dict(by_place(file)), set(followed.links.values())
    free = {(list_of(own), name_key(parts[own].name)): own for own in parts if own not in linked}

    def found(own: str) -> str:
        name = list_of(own), name_key(followed.names.get(own, ""))
        return own if own in parts else free.pop(name, own)

    return followed._replace(links={place: found(own) for place, own in followed.links.items()})


def _in_game(links: Links, places: Links) -> Links:
    """A link to what the file lacks is dropped: that entry counts as deleted."""
    return {place: places[own] for place, own in links.items() if own in places}


def _with_pictures(followed: Followed, pictures: Mapping[str, str]) -> game.Game:
    own = _linked(pictures, followed.links)
    same = {place: own.get(place) for place in followed.same_pictures}
    return cleaned_game(_showing(as_edition(followed.last), same))


def _pictures(file: game.Game) -> dict[str, str]:
    parts = parts_and_cover(file).items()
    return {place: picture for place, each in parts if (picture := getattr(each, "portrait", None))}


def _linked(pictures: Mapping[str, str], links: Links) -> dict[str, str | None]:
    """The file's pictures, by the edition's places."""
    return {place: pictures.get(own) for place, own in (links | {COVER: COVER}).items()}


def _showing(file: game.Game, pictures: Mapping[str, str | None]) -> game.Game:
    def shown(place: str, part: Any) -> Any:
        is_pictured = place in pictures and hasattr(part, "portrait")
        return replace(part, portrait=pictures[place]) if is_pictured else part

    return with_parts(shown(COVER, file), {p: shown(p, each) for p, each in by_place(file)})
