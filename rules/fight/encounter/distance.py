"""Two sides on a line: who is near enough to attack, and who must close first."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from rules.attacks import Attack
from rules.fight.encounter import arms
from rules.fight.odds import odds_of
from rules.fight.state import Combatant, Stance
from rules.fight.strikes import Strike, at_hand, blow_with
from rules.kinds import Amount
from rules.numbers import Number, exact

T = TypeVar("T", bound=Hashable)

DISTANCE = Amount("Distance", "How far apart the sides start.", most=10_000, unit="m")
# The names of the missile weapons that carry as far as a target. With None, it is within reach.
Carrying = frozenset[str] | None


def farthest(attack: Attack) -> Number:
    """A missile's maximum range, or its reach where that is all that it has."""
    return attack.max_range.number or attack.reach.number


def pace(who: Combatant) -> Number:
    """Metres a turn, wounds included."""
    return who.movement.closing


def melee_reach(who: Combatant) -> Number:
    able = (each for each in at_hand(who.sheet) if each.melee and each.attacks.number)
    return max((each.reach.number for each in able), default=0)


def missiles(who: Combatant, foe: Stance) -> list[Attack]:
    """Those in hand that have a shot left, and could hurt this foe."""
    return [
        each
        for each in at_hand(who.sheet)
        if not each.melee and each.attacks.number and arms.supply(who, each.weapon) != 0
        if odds_of(Strike(blow_with(each), foe.sheet)).harm.number
    ]


def attack_range(who: Combatant, foe: Stance) -> Number:
    """From any farther, it closes."""
    return max([melee_reach(who), *map(farthest, missiles(who, foe))])


def carrying(who: Combatant, foe: Stance, gap: Number) -> Carrying:
    if gap <= who.ask(melee_reach):
        return None
    return frozenset(each.name for each in who.ask(missiles, foe) if gap <= farthest(each))


class Line:
    """How far each has come from where its side began. Nobody goes past its target."""

    def __init__(self, distance: Number) -> None:
        self.distance = distance
        self._come: dict[Hashable, Number] = {}

    def gap(self, one: Hashable, foe: Hashable) -> Number:
        return max(0, self.distance - self._come.get(one, 0) - self._come.get(foe, 0))

    def nearest(self, one: Hashable, foes: Sequence[T]) -> list[T]:
        front = max(self._come.get(each, 0) for each in foes)
        front = min(front, self.distance - self._come.get(one, 0))
        return [each for each in foes if self._come.get(each, 0) >= front]

    def together(self, ours: Iterable[Hashable], theirs: Iterable[Hashable]) -> bool:
        """Whether even the hindmost have met."""
        rears = (
            min((self._come.get(each, 0) for each in side), default=0) for side in (ours, theirs)
        )
        return sum(rears) >= self.distance

    def close(self, one: Hashable, foe: Hashable, metres: Number) -> None:
        self._come[one] = exact(self._come.get(one, 0) + min(metres, self.gap(one, foe)))

    def engage(self, one: Hashable, foe: Hashable, reach: Number) -> None:
        """Once one has the other within reach, both fight as they would at distance 0."""
        if 0 < self.gap(one, foe) <= reach:
            self.close(one, foe, reach)
