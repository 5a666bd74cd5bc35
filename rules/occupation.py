"""Occupations, and what a character lacks for one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.abilities import Ratings
from rules.kinds import Flag, Level, Points, Text
from rules.names import listed
from rules.numbers import Number, show
from rules.parts import Entry, Part, Refs, Rows
from rules.ruleset import Ruleset


@dataclass(frozen=True, kw_only=True)
class Requirement(Part):
    any_of: Annotated[tuple[str, ...], Refs("Any of", to="abilities", required=True)]
    level: Annotated[Number, Level("Level")]

    def __str__(self) -> str:
        return f"{listed(self.any_of, 'or')} {show(self.level)}"

    def shortfall(self, ratings: Ratings, rules: Ruleset) -> str | None:
        """What is missing and the cheapest way to it, or None if this is met."""
        held = [
            (rating, rating.modifier.number)
            for rating in map(ratings.__getitem__, self.any_of)
            if rating.modifier.number is not None
        ]
        if any(modifier >= self.level for _, modifier in held):
            return None
        if not held:
            return f"{self}, which this template cannot have."
        ways = [
            (rating.price_of_reaching(goal), -modifier, goal - rating.levels, rating)
            for rating, modifier in held
            if (goal := rating.levels_to_gain(self.level - modifier, rules.max_level))
        ]
        if not ways:
            return f"{self}; you have {show(max(m for _, m in held))}, and cannot buy enough."
        price, less, more, rating = min(ways, key=lambda way: way[:2])
        levels = "1 more level" if more == 1 else f"{show(more)} more levels"
        where = f" of {rating.ability.name}" if len(self.any_of) > 1 else ""
        verb = "costs" if more == 1 else "cost"
        return f"{self}; you have {show(-less)}. {levels}{where} {verb} {rules.show_cp(price)}."


@dataclass(frozen=True, kw_only=True)
class Occupation(Entry):
    requires: Annotated[tuple[Requirement, ...], Rows("Requires", of=Requirement, most=50)] = ()
    templates: Annotated[
        tuple[str, ...], Refs("Templates", "Choose none to allow any.", to="templates")
    ] = ()
    starting: Annotated[bool, Flag("Open to new characters")] = True
    allowance: Annotated[
        Number | None, Points("Equipment allowance", "Empty sets no limit.", null=True)
    ] = None
    training: Annotated[str, Text("Other requirements", "Training, class.", long=True)] = ""
    perquisites: Annotated[str, Text("Perquisites", "Income, status.", long=True)] = ""

    def needs(
        self, template: str, earned: Number, ratings: Ratings, rules: Ruleset
    ) -> Iterator[str]:
        """Each thing missing, worded to follow "Knight needs"."""
        for requirement in self.requires:
            if shortfall := requirement.shortfall(ratings, rules):
                yield shortfall
        if self.templates and template not in self.templates:
            yield f"another template: {listed(self.templates, 'or')}."
        if not self.starting and not earned:
            yield "some CP earned in play: it is closed to new characters."
