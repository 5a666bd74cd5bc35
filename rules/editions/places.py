"""Entries and notes by identity, so that a change of name makes no other entry differ.

A *place* is a list and a key, as in "weapons:12". One without a key is known by its name.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rules.game import KEYED_LISTS, Game
from rules.names import free_name, name_key
from rules.parts import Keyed, Named
from rules.references import SHELVES, P, renamed

NOTES = "notes"
RULES, COVER, ORDER = "rules", "cover", "order"  # the places that are no entry or note
Placed = dict[str, Keyed]  # by place, entries and notes that refer to each other by place
Links = dict[str, str]  # the game's place for each of an edition's


def place_of(listed_in: str, key: object) -> str:
    return f"{listed_in}:{key}"


def list_of(place: str) -> str:
    return place.partition(":")[0]


def key_in(place: str) -> str:
    return place.partition(":")[2]


def shelf_of(place: str) -> str:
    return SHELVES.get(list_of(place), NOTES)


def by_place(game: Game) -> Iterator[tuple[str, Keyed]]:
    """Each comes after all that it may refer to."""
    for listed_in in KEYED_LISTS:
        parts = getattr(game, listed_in)
        taken = {each.key for each in parts if each.key}
        for each in parts:
            # Notes may share a name, and one entry's name may be another's key.
            key = each.key or name_key(free_name(each.name, taken))
            taken.add(key)
            yield place_of(listed_in, key), each


def parts_and_cover(game: Game) -> dict[str, Named]:
    return {COVER: game, **dict(by_place(game))}


def by_name(game: Game) -> dict[tuple[str, str], str]:
    """The place of each shelf and name, which is how one entry refers to another."""
    return {(shelf_of(place), each.name): place for place, each in by_place(game)}


def placed(game: Game) -> Placed:
    places = by_name(game)
    return {place: renamed(each, lambda *ref: places[ref]) for place, each in by_place(game)}


def in_list(parts: Mapping[str, P], listed_in: str) -> dict[str, P]:
    start = place_of(listed_in, "")
    return {place: each for place, each in parts.items() if place.startswith(start)}


def referring(part: P, to: Mapping[str, str]) -> P:
    """With each reference looked up, to give another place or a name."""
    return renamed(part, lambda _, place: to[place])


def rekeyed(last: Placed, new: Placed, links: Links) -> tuple[Placed, Links]:
    """The last edition and its links, at the new one's places."""
    moves = _moves(last, new)
    moved = {moves[place]: referring(each, moves) for place, each in last.items()}
    others = {place: own for place, own in links.items() if place not in last}
    return moved, others | {moves[place]: own for place, own in links.items() if place in last}


def _moves(last: Placed, new: Placed) -> dict[str, str]:
    """An entry or note moves only if it gains or loses its key."""
    arrived = {
        (list_of(place), name_key(each.name)): place
        for place, each in new.items()
        if place not in last
    }
    moves = {place: place for place in last}
    for place, each in last.items():
        name = list_of(place), name_key(each.name)
        if place not in new and name in arrived and not (each.key and new[arrived[name]].key):
            moves[place] = arrived.pop(name)
    return moves


def with_parts(game: Game, parts: Mapping[str, Keyed]) -> Game:
    """With these entries and notes, and no others."""
    lists: Any = {name: tuple(in_list(parts, name).values()) for name in KEYED_LISTS}
    return replace(game, **lists)
