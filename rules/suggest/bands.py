"""Several suggested characters of one kind, each with a build and a name of its own."""

from collections.abc import Container, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from rules.character import Character
from rules.game import Game
from rules.names import NAME_LENGTH, name_key
from rules.numbers import Number
from rules.sheet import make_sheet
from rules.spelling import Refused
from rules.suggest.builds import suggest
from rules.suggest.occupations import BadOccupation

TRIES = 20  # for a build unlike the others; if all fail, there is no more choice


class Band(NamedTuple):
    members: list[Character]
    notes: list[str]


def make_band(
    game: Game, recruit: Character, aim: str, size: int, seed: int, budget: Number | None = None
) -> Band:
    """Finishes the recruit `size` times over. Refuses one whose sheet would have a problem."""
    random = Random(str(seed))
    members = []
    tries = TRIES
    seen: set[object] = set()
    notes: dict[str, None] = {}
    for _ in range(size):
        for _ in range(tries):
            member, said = suggest(game, recruit, aim, random.getrandbits(64), budget)
            levels = frozenset(member.abilities.items())
            build = levels, member.occupations, member.traits, member.inventory
            if build not in seen:
                break
        else:
            tries = 1
        for problem in make_sheet(game, member).problems:
            refusal = BadOccupation if problem.place.startswith("occupation") else Refused
            raise refusal(problem.message)
        seen.add(build)
        members.append(member)
        notes |= dict.fromkeys(said)
    return Band(members, list(notes))


def usual_name(template: str, occupation: str | None, length: int = NAME_LENGTH) -> str:
    return f"{template} {occupation or ''}"[:length].strip()


def numbered(name: str, taken_keys: Container[str] = ()) -> Iterator[str]:
    """Goblin 1, Goblin 2 and so on, but for those that are taken."""
    for number in count(1):
        suffix = f" {number}"
        candidate = name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
        if name_key(candidate) not in taken_keys:
            yield candidate
