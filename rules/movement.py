"""Movement, in metres a turn."""

from typing import NamedTuple

from rules.abilities import Ratings
from rules.explain import Absent, Explained, Term, Value, at_least, at_most, times
from rules.numbers import Number
from rules.ruleset import Ruleset

MODES = {"ground": "Ground", "water": "Water", "air": "Air", "climb": "Climbing"}


class Movement(NamedTuple):
    ground: Value
    water: Value
    air: Explained
    climb: Value

    @property
    def travels(self) -> bool:
        return any(mode.number for mode in (self.ground, self.water, self.air))

    @property
    def closing(self) -> Number:
        """How far one closes on a foe: the better of ground and air."""
        return max(self.ground.number, self.air.number or 0)


def stride(ratings: Ratings) -> Value:
    lame = ratings.role("lame")
    limp = [Term(lame.label, -lame.amount)] if lame.amount else []
    return Value("movement", [Term("", 1), ratings.role("running"), *limp], "m")


def movement(
    ratings: Ratings, reach: Number, speed: Number, burden: list[Term], rules: Ruleset
) -> Movement:
    """`speed` is the effective speed, and `burden` what load does under thresholds."""
    pace = times("Pace (effective speed)", max(0, speed))

    def moves(*terms: Term) -> Value:
        return Value("movement", [*terms, *burden], "m")

    def paced(step: Term) -> Value:
        crawls = rules.crawl and speed >= 0 and step.amount > 0
        return moves(step, pace, at_least(1, "Crawling") if crawls else at_least(0))

    step = stride(ratings).number
    flying = ratings.role("flying")
    air: Explained
    if not ratings.flies:
        air = Absent("movement", "This template cannot fly.")
    elif flying.amount == 0:
        air = moves(Term(pace.label, pace.amount), at_most(1, f"{flying.label} 0 barely flies"))
    else:
        air = moves(flying, pace, at_least(0))
    return Movement(
        ground=paced(Term("Stride", step)) if step else moves(Term("Stride 0, at any pace", 1)),
        water=paced(ratings.role("swimming")),
        air=air,
        climb=moves(Term("Reach", reach), pace),
    )
