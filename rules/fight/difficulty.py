"""What a check is set against, and its chances."""

from collections import Counter
from typing import NamedTuple

from rules.explain import Term, Value
from rules.fight.strikes import RESULTS, THROWS, extended, result_of
from rules.numbers import Number, ratio, show

# The source names 0, 5 and 10. The steps between are ours.
DIFFICULTIES: dict[Number, str] = {
    0: "Slightly hard",
    2: "Hard",
    5: "Very hard",
    7: "Extremely hard",
    10: "Nearly impossible",
}
STRONGEST_CIRCUMSTANCE = 2


class Chances(NamedTuple):
    success: Number
    half: Number
    failure: Number


class Challenge(NamedTuple):
    """Only the best circumstance on each side counts, so each side has one number."""

    difficulty: Number = 0
    opposed: bool = False  # the difficulty is another character's ability
    helped: int = 0
    hindered: int = 0

    @property
    def name(self) -> str:
        if self.opposed:
            return "Against another’s ability"
        return DIFFICULTIES.get(self.difficulty, f"Difficulty {show(self.difficulty)}")

    def own_side(self, ability: Value) -> Value:
        return extended(ability, _circumstances(self.helped))

    @property
    def other_side(self) -> Value:
        label = "Their ability" if self.opposed else "Difficulty"
        return Value("checks", [Term(label, self.difficulty), *_circumstances(self.hindered)])

    def chances(self, ability: Number) -> Chances:
        """Exact, over all 36 throws of two dice."""
        lead = ability + self.helped - self.other_side.number
        results = Counter(result_of(lead + own - other) for own, other in THROWS)
        return Chances(*(ratio(results[result], len(THROWS)) for result in RESULTS))


def _circumstances(strength: int) -> list[Term]:
    return [Term("Circumstances", strength)] if strength else []
