"""What sort of person a character's occupations make it.

Names mean nothing here, so all is read from the game: what each occupation asks for and pays,
and what its beasts are born with.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from statistics import median_low

from rules.occupation import Occupation
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, TRADE, fighting_abilities, natural_aim


def named_by(occupations: Iterable[Occupation]) -> set[str]:
    return {name for job in occupations for each in job.requires for name in each.any_of}


class Calling:
    """Made once, before any level is bought, so that what is added cannot change it."""

    def __init__(self, sheet: Sheet, aim: str) -> None:
        self.sheet, self.game, self.aim = sheet, sheet.game, aim
        self.jobs = [self.game.occupation[name] for name in sheet.character.occupations]
        self.asked = named_by(self.jobs)
        self.fighting = fighting_abilities(self.game, sheet.character)
        self.natural = natural_aim(self.game, sheet.character)

    @cached_property
    def instincts(self) -> Counter[str]:
        """By ability, how many of the game's handless creatures are born good at it."""
        return Counter(
            row.ability
            for template in self.game.templates
            if all(limb.dexterity is None for limb in template.natural_weapons)
            for row in template.abilities
            if row.modifier > 0
        )

    @cached_property
    def skills(self) -> set[str]:
        """What its occupations ask for, besides fighting and athletics."""
        ability = self.game.ability
        return {
            name for name in self.asked if not (name in self.fighting or ability[name].athletic)
        }

    @property
    def peaceful(self) -> bool:
        """It does not live by fighting, and is not being built to."""
        return self.aim == TRADE and (self.natural == TRADE or not self.jobs)

    @property
    def armed(self) -> bool:
        return not self.asked.isdisjoint(self.fighting)

    @property
    def brawny(self) -> bool:
        return any(self.game.ability[name].role == "strength" for name in self.asked)

    @property
    def wild(self) -> bool:
        """It lives by what beasts are good at, as a hunter or a robber does."""
        return any(self.instincts[name] for name in self.skills)

    @cached_property
    def gentle(self) -> bool:
        """A schooled and well-paid fighter, such as a knight, who rides and wears the best."""
        if self.natural != MELEE or not self.skills or self.wild:
            return False
        paid = [job.allowance for job in self.game.occupations if job.allowance is not None]
        return not paid or (self.sheet.allowance or 0) >= median_low(paid)
