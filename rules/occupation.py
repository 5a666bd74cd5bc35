"""Occupations, and what a character lacks for one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from rules import drawings
from rules.abilities import Rating
from rules.kinds import Count, Flag, Level, Money, Points, Text
from rules.names import listed
from rules.numbers import Number, show
from rules.parts import Entry, Ref, Refs, Row, Rows
from rules.ruleset import Ruleset
from rules.traits import TRAITS

MOST_NAMED = 6
QUANTITY = Count("Quantity", least=1)
_IN_WORDS: dict[Number, str] = dict(enumerate(("One", "Two", "Three", "Four", "Five", "Six"), 1))


@dataclass(frozen=True, kw_only=True)
class Requirement(Row):
    any_of: Annotated[tuple[str, ...], Refs("Any of", to="abilities", required=True)]
    level: Annotated[Number, Level("Level")]

    def __str__(self) -> str:
        return f"{listed(self.any_of, 'or')} {show(self.level)}"

    @property
    def brief(self) -> str:
        """For where it is said over and over."""
        others = len(self.any_of) - MOST_NAMED
        if others <= 1:
            return str(self)
        named = ", ".join(self.any_of[:MOST_NAMED])
        return f"{show(self.level)} in {named} or one of {others} others"

    def is_met(self, ratings: Mapping[str, Rating]) -> bool:
        modifiers = (ratings[name].modifier.number for name in self.any_of)
        return any(modifier is not None and modifier >= self.level for modifier in modifiers)

    def shortfall(self, ratings: Mapping[str, Rating], rules: Ruleset) -> str:
        """What is missing from an unmet requirement, and the cheapest way to it."""
        held = [
            (rating, rating.modifier.number)
            for rating in map(ratings.__getitem__, self.any_of)
            if rating.modifier.number is not None
        ]
        if not held:
            return f"{self.brief}, which this template cannot have."
        ways = [
            (rating.price_of_reaching(goal), -modifier, goal - rating.levels, rating)
            for rating, modifier in held
            if (goal := rating.levels_to_gain(self.level - modifier, rules.max_level))
        ]
        if not ways:
            return f"{self.brief}; you have {show(max(m for _, m in held))}, and cannot buy enough."
        price, less, more, rating = min(ways, key=lambda way: way[:2])
        # In words, since "you have 0. 1 more" reads as a decimal.
        levels = (
            f"{_IN_WORDS[more]} more level" if more in _IN_WORDS else f"Another {show(more)} level"
        )
        levels += "" if more == 1 else "s"
        where = f" of {rating.ability.name}" if len(self.any_of) > 1 else ""
        verb = "costs" if more == 1 else "cost"
        return (
            f"{self.brief}; you have {show(-less)}. {levels}{where} {verb} {rules.show_cp(price)}."
        )


@dataclass(frozen=True, kw_only=True)
class KitItem(Row):
    item: Annotated[str, Ref("Item", to="items")]
    quantity: Annotated[int, QUANTITY] = 1

    def __str__(self) -> str:
        return self.item if self.quantity == 1 else f"{self.item} ×{self.quantity}"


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
    emblem: Annotated[str | None, drawings.OCCUPATIONS] = None
    traits: Annotated[tuple[str, ...], TRAITS] = ()
    kit: Annotated[tuple[KitItem, ...], Rows("Kit", of=KitItem, most=50)] = ()
    coins: Annotated[Number, Money("Coins", "Issued once, with the kit.")] = 0

    @property
    def has_kit(self) -> bool:
        return bool(self.kit or self.coins)

    def lacks(
        self, template: str, is_new: bool, ratings: Mapping[str, Rating]
    ) -> Iterator[Requirement | str]:
        """Each thing missing. As text, it follows "Knight needs"."""
        yield from (each for each in self.requires if not each.is_met(ratings))
        if self.templates and template not in self.templates:
            yield f"another template: {listed(self.templates, 'or')}"
        if is_new and not self.starting:
            yield "play to have begun: it is closed to new characters"
