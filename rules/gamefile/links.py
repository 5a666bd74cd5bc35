"""Checks how the things in a file hang together. Each fault comes with its place."""

from collections.abc import Iterator, Sequence

from rules import containers
from rules.character import Character, Inventory
from rules.editions.places import list_of
from rules.equipment import Item
from rules.game import KEYED_LISTS, Game
from rules.gamefile.packing import DAMAGED
from rules.parts import Part
from rules.references import SHELVES, references_in
from rules.riding import MOST_RIDERS
from rules.spelling import quoted

Faults = Iterator[tuple[str, str]]


def _repeated(field: str, things: Sequence[Part], place: str) -> Faults:
    """Of ids, or of keys."""
    first: dict[str, int] = {}
    for n, each in enumerate(things):
        value = getattr(each, field)
        if value and first.setdefault(value, n) != n:
            words = f"{place}[{first[value]}] has the {field} {quoted(value)} too."
            yield f"{place}[{n}].{field}", words


def in_inventory(rows: Inventory, items: Sequence[Item]) -> Faults:
    yield from _repeated("id", rows, "inventory")
    for n, fault in containers.faults(rows, items):
        yield f"inventory[{n}].in", fault


def in_game(game: Game) -> Faults:
    yield from _repeated("id", game.characters, "characters")
    for n, rider in enumerate(game.characters):
        if rider.rides and (fault := _riding_fault(game, rider)):
            yield f"characters[{n}].rides", fault
    for n in [n for n, stash in enumerate(game.stashes) if stash.party][1:]:
        yield f"stashes[{n}].party", "only one stash is the party's own."
    for name in KEYED_LISTS:
        yield from _repeated("key", getattr(game, name), name)
    yield from _following_faults(game)
    yield from _private_faults(game)
    yield from _encounter_faults(game)


def _following_faults(game: Game) -> Faults:
    if len({each.last.imprint.id for each in game.follows}) < len(game.follows):
        yield "follows", "a setting is followed twice."
    if sum(each.leads for each in game.follows) > 1:
        yield "follows", "only one setting gives the rules."
    for each in game.follows:
        lists_agree = all(list_of(place) == list_of(own) for place, own in each.links.items())
        if not lists_agree or len(set(each.links.values())) < len(each.links):
            yield "follows", DAMAGED


def _encounter_faults(game: Game) -> Faults:
    for n, encounter in enumerate(game.encounters):
        themselves = set[str]()
        for m, entrant in enumerate(encounter.combatants):
            place, own = f"encounters[{n}].combatants[{m}].character", entrant.character
            if own and own not in game.character_with_id:
                yield place, f"no character has the id {quoted(own)}."
            elif own and not entrant.name:
                if own in themselves:
                    yield place, f'{quoted(own)} is there already. A copy needs a "name".'
                themselves.add(own)


def _riding_fault(game: Game, rider: Character) -> str:
    if (mount := game.character_with_id.get(rider.rides)) is None:
        return f"no character has the id {quoted(rider.rides)}."
    if mount is rider:
        return "this goes in a circle: a character cannot ride itself."
    if mount.rides:
        return f'"{mount.name}" rides too, and a mount rides nothing itself.'
    if len(game.riders_of[mount.id]) > MOST_RIDERS:
        return f'"{mount.name}" has more than {MOST_RIDERS} riders.'
    return ""


def _private_faults(game: Game) -> Faults:
    private = game.private.names
    for listed_in, shelf in SHELVES.items() if private else ():
        for entry in getattr(game, listed_in):
            if (shelf, entry.name) not in private:
                for needed, name in sorted(references_in(entry) & private):
                    yield (
                        f"private.{needed}",
                        f'"{name}" cannot be private: "{entry.name}" uses it.',
                    )
