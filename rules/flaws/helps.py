"""What a character can take for the sake of its traits, where those bear on an occupation."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.flaws.work import Work
from rules.game import Game
from rules.occupation import Occupation
from rules.traits import Trait


class Help(NamedTuple):
    """A trait to buy, an occupation to hold as well, or else an item, which may be found."""

    traits: frozenset[str]
    bought: Trait | None = None
    occupation: Occupation | None = None


def helps_in(game: Game) -> list[Help]:
    """The free ones first. Items with the same traits are one help."""
    of_items = (frozenset(item.traits) for item in game.item.values() if not item.retired)
    helps = [
        *map(Help, dict.fromkeys(of_items)),
        *(Help(frozenset(o.traits), occupation=o) for o in game.occupations if not o.retired),
        *(Help(frozenset([t.name]), t) for t in game.traits if t.on_sale),
    ]
    return [each for each in helps if each.traits]


def abilities_asked(occupations: Iterable[Occupation]) -> set[str]:
    return {name for each in occupations for need in each.requires for name in need.any_of}


def helps_toward(game: Game, goal: Occupation, helps: list[Help], work: Work) -> list[Help]:
    """Those that move an ability which it asks for, or which an occupation among them does."""
    others = [
        each
        for each in helps
        if each.occupation is not goal
        and (not each.occupation or each.occupation.starting or not goal.starting)
    ]
    asked = abilities_asked([goal])
    while True:
        work.spend(len(helps) + len(game.traits))
        moving = {t.name for t in game.traits if any(e.ability in asked for e in t.effects)}
        found = [each._replace(traits=each.traits & moving) for each in others]
        found = [each for each in found if each.traits]
        more = abilities_asked(each.occupation for each in found if each.occupation)
        if more <= asked:
            return list(dict.fromkeys(found))
        asked |= more
