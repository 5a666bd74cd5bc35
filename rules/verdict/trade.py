"""What a character is good at outside a fight."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.abilities import BODY_ROLES
from rules.fight.difficulty import Challenge
from rules.names import listed
from rules.numbers import Number
from rules.sheet import Sheet
from rules.verdict.outcomes import how_often
from rules.verdict.qualities import Remark

SKILLED, MASTERED = 2, 3  # the least modifiers that are worth a remark, and a headline
MOST_NAMED = 3


class Skills(NamedTuple):
    names: list[str]  # the best first
    occupation: str  # one that calls for any of them, if it has one
    foremost: bool  # it has mastered the first, and knows no weapon better

    @property
    def credit(self) -> str:
        return f"A skilled {self.occupation}" if self.occupation else f"Good at {self.names[0]}"


def _level(sheet: Sheet, ability: str) -> Number:
    return sheet.ratings.term(ability).amount


def skills_of(sheet: Sheet, fighting: Collection[str]) -> Skills | None:
    """`fighting` are the abilities that the game's weapons use."""
    martial = {*fighting, *(each.weapon.ability or "" for each in sheet.attacks)}
    called_for = {
        ability: name
        for name in reversed(sheet.character.occupations)
        for requires in [sheet.game.occupation[name].requires]
        if all(each.is_met(sheet.ratings) for each in requires)
        for each in requires
        for ability in each.any_of
    }
    names = []
    for name, rating in sheet.ratings.items():
        ability = rating.ability
        # These show as health and movement, unless they are its living.
        bodily = (ability.athletic or ability.role in BODY_ROLES) and name not in called_for
        if _level(sheet, name) >= SKILLED and not (name in martial or ability.disability or bodily):
            names.append(name)
    if not names:
        return None
    names.sort(key=lambda name: (-_level(sheet, name), name not in called_for))
    occupation = next((called_for[name] for name in names if name in called_for), "")
    foremost = _level(sheet, names[0]) >= max([MASTERED, *(_level(sheet, n) for n in martial)])
    return Skills(names[:MOST_NAMED], occupation, foremost)


def remark_on(skills: Skills, sheet: Sheet, peers: Sequence[Sheet]) -> Remark:
    best = skills.names[0]
    level = _level(sheet, best)
    trial = Challenge(2 if level >= MASTERED else 0)  # one that it passes more often than not
    often = how_often(trial.chances(level).success)
    unmatched = peers and all(level > _level(each, best) for each in peers)
    rank = ", better than any of the others" if unmatched else ""
    return Remark(
        listed(skills.names), f"Passes a {trial.name.lower()} {best} check {often}{rank}."
    )
