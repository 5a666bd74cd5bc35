"""A setting's flaws: the entries that cannot be used as their author meant."""

from bisect import bisect
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.attacks import UNUSABLE, usability
from rules.equipment import ITEM_TYPES
from rules.flaws.reach import Reach
from rules.flaws.work import TooMuchWork, Work
from rules.folding import near_key
from rules.game import Game
from rules.names import listed
from rules.numbers import show
from rules.references import SHELVES

MOST_STEPS = 2_000_000  # in searching for who could hold each of a game's occupations


class Flaw(NamedTuple):
    code: str
    listed_in: str
    about: str
    words: str
    other: str = ""  # the entry that it nearly duplicates, or its ammunition


def flaws_of(game: Game) -> list[Flaw]:
    checks = (_templates, _occupations, _weapons, _ammunition, _traits, _values, _names)
    return [flaw for check in checks for flaw in check(game)]


def _offered(game: Game, listed_in: str) -> list[Any]:
    return [entry for entry in getattr(game, listed_in) if not entry.retired]


def _templates(game: Game) -> Iterator[Flaw]:
    show_cp, budget = game.rules.show_cp, game.rules.budget
    for template in _offered(game, "templates"):
        if template.playable and (price := game.price_of(template).number) > budget:
            words = f"It is playable, but costs {show_cp(price)}. The budget is {show_cp(budget)}."
            yield Flaw("template_unaffordable", "templates", template.name, words)


def _occupations(game: Game) -> Iterator[Flaw]:
    reach, steps = Reach(game), MOST_STEPS
    for occupation in _offered(game, "occupations"):
        share = steps // 2  # so that one puzzle does not starve the rest
        work = Work(share)
        try:
            if words := reach.obstacle(occupation, work):
                yield Flaw("occupation_unreachable", "occupations", occupation.name, words)
        except TooMuchWork:
            words = "There were too many ways to try. Build a character to see if one can hold it."
            yield Flaw("occupation_unchecked", "occupations", occupation.name, words)
        steps -= share - max(0, work.work_left)


def _weapons(game: Game) -> Iterator[Flaw]:
    powers = sorted({template.power for template in _offered(game, "templates")})
    for weapon in _offered(game, "weapons"):
        if weapon.size is None or not powers:
            continue
        place = bisect(powers, weapon.size)
        nearest = powers[max(0, place - 1) : place + 1]
        grades = [usability(weapon, power, 0, game.rules) for power in nearest]
        if all(each.grade in UNUSABLE for each in grades):
            words = (
                f"It is {listed((each.label for each in grades), 'or')} for every template. Its "
                f"size is {show(weapon.size)}, and the nearest power is "
                f"{listed(map(show, nearest), 'or')}."
            )
            yield Flaw("weapon_unusable", "weapons", weapon.name, words)


def _ammunition(game: Game) -> Iterator[Flaw]:
    for weapon in _offered(game, "weapons"):
        if weapon.ammunition and game.item[weapon.ammunition].retired:
            words = f"It shoots {weapon.ammunition}, which is retired, so nobody can get any."
            yield Flaw("ammunition_retired", "weapons", weapon.name, words, weapon.ammunition)


def _traits(game: Game) -> Iterator[Flaw]:
    givers = ("templates", "occupations", *ITEM_TYPES)
    given = {name for key in givers for each in _offered(game, key) for name in each.traits}
    for trait in _offered(game, "traits"):
        if trait.restricted and trait.name not in given:
            words = "It cannot be bought, and no template, occupation or item gives it."
            yield Flaw("trait_unobtainable", "traits", trait.name, words)


def _values(game: Game) -> Iterator[Flaw]:
    for listed_in in SHELVES:
        for entry in _offered(game, listed_in):
            if words := " ".join(entry.objections(game.rules)):
                yield Flaw("invalid_value", listed_in, entry.name, words)


def _names(game: Game) -> Iterator[Flaw]:
    for listed_in in SHELVES:
        earliest: dict[str, str] = {}
        for entry in _offered(game, listed_in):
            if (first := earliest.setdefault(near_key(entry.name), entry.name)) != entry.name:
                words = f"Its name is nearly that of {first}."
                yield Flaw("near_duplicate", listed_in, entry.name, words, first)
