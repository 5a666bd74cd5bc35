"""How simulated combatants close on their targets: in their turns, or all at once in real time."""

from collections.abc import Callable, Iterable, Iterator

from rules.fight.encounter.distance import Line, attack_range, melee_reach, pace
from rules.fight.encounter.table import Participant
from rules.fight.state import Combatant, Play
from rules.numbers import Number, exact, ratio


def _after_closing(who: Combatant, until: Number) -> Play:
    return who.play.but(spent=exact(until))


class Approach:
    """Times are shares of the present round."""

    def __init__(self, distance: Number, target_of: Callable[[Participant], Participant | None]):
        self.line, self._target_of = Line(distance), target_of
        self.closing: dict[Participant, tuple[Participant, Number]] = {}  # on whom, and how fast
        self._since: Number = 0

    def take_turn(self, one: Participant) -> None:
        """On the tabletop, closing comes before any attack and costs no action."""
        for _, target in self._paired([one]):
            if self._shortfall(one, target):
                self.line.close(one, target, one.who.ask(pace))
            self.line.engage(one, target, one.who.ask(melee_reach))

    def run_to(self, now: Number, ready: list[Participant]) -> list[Participant]:
        """Moves all who are closing. Returns those of them and the `ready` who can now attack.

        The others close from now on, or from when their last action ends.
        """
        for one, (target, speed) in self.closing.items():
            self.line.close(one, target, speed * (now - self._since))
        closed, self.closing, self._since = self.closing, {}, now
        for one, target in self._paired([*ready, *closed]):
            self.line.engage(one, target, one.who.ask(melee_reach))
        able = []
        for one, target in self._paired([*ready, *closed]):
            if not self._shortfall(one, target):
                if one in closed and one.who.play.spent < now:
                    one.who = one.who.then(_after_closing, now)
                able.append(one)
            elif now < 1:
                self.closing[one] = target, 0
        return able

    def next_change(self) -> Number | None:
        """When someone next sets off or arrives, at the paces that their wounds now leave them."""
        now = self._since
        self.closing = {
            one: (target, one.who.ask(pace) if one.who.play.spent <= now else 0)
            for one, target in self._paired(self.closing)
        }
        times: list[Number] = [1]
        for one, (target, speed) in self.closing.items():
            if one.who.play.spent > now:
                times.append(one.who.play.spent)
            if target in self.closing:
                speed += self.closing[target][1]
            if speed:
                times.append(now + ratio(self._shortfall(one, target), speed))
        return exact(min(times)) if self.closing else None

    def _paired(self, some: Iterable[Participant]) -> Iterator[tuple[Participant, Participant]]:
        for one in some:
            if not one.who.out and (target := self._target_of(one)):
                yield one, target

    def _shortfall(self, one: Participant, target: Participant) -> Number:
        return max(0, self.line.gap(one, target) - one.who.ask(attack_range, target.who.stance))
