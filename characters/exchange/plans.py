"""What importing an equipment list would do."""

from dataclasses import dataclass, field
from typing import NamedTuple

from characters.exchange.questions import Question
from rules.differences import Difference, differences
from rules.equipment import Item
from rules.kinds import DESCRIPTION
from rules.ruleset import Ruleset


class Changed(NamedTuple):
    old: Item
    new: Item

    def differences(self, rules: Ruleset) -> list[Difference]:
        was, now = self.old.description, self.new.description
        if was and now.startswith(f"{was}\n"):
            more = now.removeprefix(was).replace("\n", " ")
            added = Difference(DESCRIPTION.label, "…", f"…{more}")
            return [*differences(self.old, self.new, rules, ("description",)), added]
        return differences(self.old, self.new, rules)


@dataclass
class ListPlan:
    """What importing a list would do. With any error, none of it is done."""

    listed_in: str
    added: list[Item] = field(default_factory=list)
    changed: list[Changed] = field(default_factory=list)
    left: list[Item] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    faulty: int = 0  # how many rows have errors, skipped or not
    skipped: list[str] = field(default_factory=list)  # those errors, if their rows are skipped
    questions: dict[str, Question] = field(default_factory=dict)
    assumed: str = ""  # the encoding that was tried, unless the file itself showed it
    doubtful: list[str] = field(default_factory=list)  # the names in rows that it bears on

    @property
    def tally(self) -> str:
        added = len(self.added)
        changed = len(self.changed)
        left = len(self.left)
        skipped = f", {self.faulty:,} skipped" if self.skipped else ""
        return f"{added:,} added, {changed:,} changed, {left:,} unchanged{skipped}."
