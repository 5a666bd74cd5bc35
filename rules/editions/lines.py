"""What an update would do, in the words that its preview shows."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.differences import Difference
from rules.editions.places import Links
from rules.game import Game

OURS, THEIRS, APART = "ours", "theirs", "apart"
ADDED, CHANGED, RETIRED, STAYS_OUT = "added", "changed", "retired", "stays out"


class Offer(NamedTuple):
    """One of the author's values. If it is a clash, its `key` is answered OURS or THEIRS."""

    key: str
    field: str
    clash: bool
    taken: bool
    hindrance: str = ""  # why it cannot be taken, whatever the answer
    words: tuple[Difference, ...] = ()  # from the game's value to the author's


class Question(NamedTuple):
    """About a whole entry. It is answered under the place of its line."""

    words: str
    options: dict[str, str]
    answer: str
    namesake: str = ""  # the place of the game's entry that it may be
    differences: tuple[Difference, ...] = ()  # from the game's namesake to the author's


@dataclass
class Line:
    place: str  # in the edition
    what: str
    name: str = ""  # in the game, afterwards
    offers: list[Offer] = field(default_factory=list)
    question: Question | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def clashes(self) -> bool:
        return bool(self.question) or any(each.clash for each in self.offers)


@dataclass(frozen=True)
class Update:
    """Its entries and notes refer to each other by the names that they will have."""

    lines: list[Line]
    game: Game  # as it will be, with its notes in their order
    parts: dict[str, Any]  # all of its entries and notes, by their places in the game
    changed: list[str]
    added: list[str]  # at places that stand in until they are stored
    links: Links
