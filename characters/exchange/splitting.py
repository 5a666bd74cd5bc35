"""A game as files that can be uploaded again."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from characters.operations.subset import cut_down
from rules.character import Character
from rules.game import Game
from rules.gamefile import packing
from rules.gamefile.limits import beyond_limits
from rules.gamefile.reader import read_edition
from rules.gamefile.writer import write_game
from rules.references import SHELVES


class Written(NamedTuple):
    name: str
    part: str  # what follows the name, if this is one of several
    data: bytes
    beyond_limits: list[str]


def _written(game: Game) -> Written:
    data = write_game(game).encode()
    return Written(game.name, "", data, beyond_limits(game, data))


def edition_file(packed: bytes) -> Written:
    edition, data = read_edition(packed), packing.unpack(packed)
    part = f", edition {edition.imprint.edition}"
    return Written(edition.name, part, data, beyond_limits(edition, data))


def readable_files(game: Game) -> list[Written]:
    """If it is too large, the characters that no encounter needs go into files of their own."""
    whole = _written(game)
    if not whole.beyond_limits:
        return [whole]
    fighting = {one.character for each in game.encounters for one in each.combatants} - {None}
    companies = defaultdict[str | int, list[Character]](list)  # A mount goes with its riders.
    for place, each in enumerate(game.characters):
        companies[each.rides or each.id or place].append(each)
    staying, free = list[Character](), list[list[Character]]()
    for company in companies.values():
        if any(each.id in fighting for each in company):
            staying += company
        else:
            free.append(company)
    if not free:
        return [whole]
    parts = [each._replace(part=f", characters {n}") for n, each in enumerate(_cast(game, free), 1)]
    return [_written(replace(game, characters=tuple(staying))), *parts]


def _cast(game: Game, companies: list[list[Character]]) -> list[Written]:
    characters = tuple(each for company in companies for each in company)
    written = _written(_with_only(game, characters))
    if written.beyond_limits and (half := len(companies) // 2):
        return _cast(game, companies[:half]) + _cast(game, companies[half:])
    return [written]


def _with_only(game: Game, characters: tuple[Character, ...]) -> Game:
    """Every ability and trait comes, as in the download of one character."""
    lists: Any = {name: getattr(game, name) for name in SHELVES}
    alone = Game(name=game.name, rules=game.rules, characters=characters, **lists)
    return replace(cut_down(alone, ()), abilities=game.abilities, traits=game.traits)
