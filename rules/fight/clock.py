"""The real-time clock of Hack and Slash: actions, interruption and stun recovery.

docs/engines.md describes it, and is what stays the same between releases.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.fight.fighters import NEVER, Fighter, Move, TimedAction
from rules.fight.rounds import recovered
from rules.fight.strikes import FAILURE, SUCCESS, Dice, Harm
from rules.numbers import Number, exact

BEGAN, HIT, MISSED, INTERRUPTED, LIMITED = "began", "hit", "missed", "interrupted", "limited"
RECOVERED, OUT = "recovered", "out"


class Event(NamedTuple):
    time: Number
    kind: str
    fighter: Fighter
    move: Move | None = None
    harm: Harm = Harm()


class Clock:
    """Times are seconds, or `ticks` to a second. `dice` gives two dice each time it is called."""

    def __init__(
        self,
        fighters: Iterable[Fighter],
        dice: Callable[[], Dice],
        ticks: int = 1,
        log: bool = True,
    ) -> None:
        self.fighters, self.dice = tuple(fighters), dice
        self.now: Number = 0
        self.events: list[Event] = []
        self._log = log
        self._turn = exact(self.fighters[0].sheet.rules.turn * ticks)
        for fighter in self.fighters:
            fighter.action, fighter.free_at = None, 0
            fighter.heals_at = self._turn if fighter.stun else NEVER

    def begin(self, fighter: Fighter, move: Move, target: Fighter) -> None:
        if fighter.out or fighter.free_at > self.now:
            raise ValueError(f"{fighter.sheet.name} is {'out' if fighter.out else 'still busy'}.")
        fighter.action = TimedAction(move, target, self.now)
        fighter.free_at = self.now + move.duration
        if self._log:
            self.events.append(Event(self.now, BEGAN, fighter, move))

    def hurt(self, fighter: Fighter, lasting: Number = 0, stun: Number = 0) -> None:
        """Damage from outside the fight, such as a trap."""
        self._wound(fighter, Harm(lasting, stun))

    def run_to(self, time: Number) -> bool:
        """Plays out everything up to and at this time, or stops with True when one goes out."""
        if time < self.now:
            raise ValueError("The clock cannot run backwards.")
        while True:
            soonest = NEVER
            for fighter in self.fighters:
                if fighter.heals_at < soonest:
                    soonest = fighter.heals_at
                if (action := fighter.action) and action.lands_at < soonest:
                    soonest = action.lands_at
            if soonest > time:
                break
            self.now = soonest
            due = []
            for fighter in self.fighters:
                if fighter.heals_at == soonest:
                    self._recover(fighter)
                if (action := fighter.action) and action.lands_at == soonest:
                    due.append((fighter, action))
            for fighter, action in due:
                self._contest(fighter, action)
            # Chosen before any lands, so that two effects at one instant both do.
            felled = False
            for fighter, action in [pair for pair in due if pair[0].action]:
                felled |= self._land(fighter, action)
            if felled:
                return True
        self.now = time
        return False

    def _recover(self, fighter: Fighter) -> None:
        fighter.stun = recovered(fighter.stun)
        fighter.heals_at = self.now + self._turn if fighter.stun else NEVER
        if self._log:
            self.events.append(Event(self.now, RECOVERED, fighter))

    def _contest(self, owner: Fighter, action: TimedAction) -> None:
        now = self.now
        for rival in self.fighters:
            other = rival.action
            if (
                other is None
                or other.lands_at == now
                or other.open_until < now
                or action.open_until < now
                or not (action.chance or other.chance)
                or not (rival is action.target or other.target is owner)
                or rival in action.ignores
                or owner in other.ignores
            ):
                continue
            result = action.move.contest(other.move, self.dice())
            if result == SUCCESS:
                action.ignores += (rival,)
                if action.chance:
                    self._interrupt(rival, other)
            elif result == FAILURE:
                other.ignores += (owner,)
                if other.chance:
                    self._interrupt(owner, action)
            else:
                if action.chance:
                    self._limit(rival, other)
                if other.chance:
                    self._limit(owner, action)
            action.chance = other.chance = False
            if owner.action is None:
                return

    def _interrupt(self, fighter: Fighter, action: TimedAction) -> None:
        fighter.action = None
        if self._log:
            self.events.append(Event(self.now, INTERRUPTED, fighter, action.move))

    def _limit(self, fighter: Fighter, action: TimedAction) -> None:
        if self._log and not action.limited:
            self.events.append(Event(self.now, LIMITED, fighter, action.move))
        action.limited = True

    def _land(self, owner: Fighter, action: TimedAction) -> bool:
        action.lands_at, move = NEVER, action.move
        throws = move.limited_throws if action.limited else move.throws
        _, harm = throws[self.dice()]
        if self._log:
            self.events.append(Event(self.now, HIT if any(harm) else MISSED, owner, move, harm))
        return self._wound(action.target, harm)

    def _wound(self, fighter: Fighter, harm: Harm) -> bool:
        """Whether this puts the fighter out."""
        was_out = fighter.out
        if harm.stun and not fighter.stun:
            fighter.heals_at = self.now + self._turn
        fighter.lasting = exact(fighter.lasting + harm.lasting)
        fighter.stun = exact(fighter.stun + harm.stun)
        if was_out or not fighter.out:
            return False
        fighter.action = None
        if self._log:
            self.events.append(Event(self.now, OUT, fighter))
        return True
