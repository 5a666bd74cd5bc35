"""What a player is saving for. A goal changes no number on the sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.abilities import LEVELS
from rules.kinds import Count
from rules.numbers import Number, show
from rules.parts import Ref, Row, Rows

MOST_GOALS = 20


@dataclass(frozen=True, kw_only=True)
class Goal(Row):
    """So many levels of an ability in all, or a trait, or an occupation."""

    ability: Annotated[str | None, Ref("Ability", to="abilities", null=True)] = None
    levels: Annotated[Number, LEVELS] = 0
    trait: Annotated[str | None, Ref("Trait", to="traits", null=True)] = None
    occupation: Annotated[str | None, Ref("Occupation", to="occupations", null=True)] = None
    priority: Annotated[int, Count("Priority", "The higher goes first; equals go as listed.")] = 0

    @property
    def name(self) -> str:
        return self.ability or self.trait or self.occupation or ""

    def __str__(self) -> str:
        return f"{self.name} {show(self.levels)}" if self.ability else self.name

    def clashes(self) -> Iterator[tuple[str, str]]:
        if sum(map(bool, (self.ability, self.trait, self.occupation))) != 1:
            yield "ability", 'Give one of "ability", "trait" and "occupation".'
        elif bool(self.ability) != bool(self.levels):
            yield "levels", 'Give "levels" with "ability", and only then.'


PLAN = Rows("Plan", of=Goal, most=MOST_GOALS)
