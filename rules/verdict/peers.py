"""Those whom a character is judged beside."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from rules.character import Character
from rules.fight.encounter.forecast import is_too_fast
from rules.game import Game
from rules.sheet import Sheet, make_sheet, untrained
from rules.spelling import Refused
from rules.suggest.builds import AIMS, natural_aim, suggest
from rules.suggest.requirements import Search

T = TypeVar("T")

FEWEST_PEERS, MOST_PEERS = 3, 6
TRIES = 2 * MOST_PEERS


class Peers(NamedTuple):
    name: str  # follows "against"
    sheets: Sequence[Sheet]


def spread(things: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly from first to last."""
    taken = min(most, len(things))
    return [things[number * len(things) // taken] for number in range(taken)]


def is_finished(sheet: Sheet) -> bool:
    """It has spent all but a fifth of its budget, or more."""
    return 5 * sheet.cp.remaining.number <= sheet.budget


def is_fair_peer(sheet: Sheet) -> bool:
    return is_finished(sheet) and sheet.cp.remaining.number >= 0 and not is_too_fast(sheet)


def suggested_peers(game: Game) -> list[Character]:
    """Characters that players might have made. The same game always gives the same."""
    offered = (each for each in game.occupations if not each.retired)
    playable = (untrained(game, each) for each in game.templates if each.playable)
    kinds = spread([each.name for each in playable if each.cp.remaining.number >= 0], MOST_PEERS)
    trades = spread([each.name for each in offered if each.starting], MOST_PEERS)
    peers: list[Character] = []
    search = Search()
    for seed in range(TRIES if kinds else 0):
        # The later tries make up for occupations that could not be met.
        held = (trades[seed % len(trades)],) if trades and seed < MOST_PEERS else ()
        recruit = Character(name="Peer", template=kinds[seed % len(kinds)], occupations=held)
        aim = natural_aim(game, recruit) if held else list(AIMS)[seed % len(AIMS)]
        with suppress(Refused):
            peer = suggest(game, recruit, aim, seed, search=search).character
            if not is_too_fast(make_sheet(game, peer)):
                peers.append(peer)
        if len(peers) == MOST_PEERS:
            break
    return peers
