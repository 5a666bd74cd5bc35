"""One duel on the real-time clock, with the actions that the table would take."""

from collections.abc import Callable

from rules.fight.clock import Clock
from rules.fight.encounter import costs
from rules.fight.encounter.actions import Action
from rules.fight.encounter.choices import EFFECT_AT, whole_turn
from rules.fight.encounter.forecast import MOST_ROUNDS
from rules.fight.fighters import Fighter, Move
from rules.fight.spending import QUICK, SECONDARY
from rules.fight.state import Combatant, Play, Stance
from rules.fight.strikes import Dice, Strike
from rules.numbers import Number, exact
from rules.sheet import Sheet


class Duelist:
    """A fighter on the clock, who keeps to one tactic."""

    def __init__(self, sheet: Sheet, foe: Sheet, tactic: str) -> None:
        self.fighter, self.tactic = Fighter(sheet), tactic
        self.who, self.foe = Combatant(sheet, Play()).then(costs.entering), Stance(foe)
        # The rest of this turn: each action, who takes it, and its seconds.
        self._planned: list[tuple[Action, Combatant, Number]] = []

    def act(self, clock: Clock, target: Fighter) -> None:
        """Begins its next action, or stands idle for a turn."""
        fighter = self.fighter
        if self._planned:
            who = self._planned[0][1]
            if self._wounded(who).effort != who.effort:
                self.who, self._planned = who.then(costs.finished, False), []
        if not self._planned:
            self._plan()
        if not self._planned:
            fighter.free_at = clock.now + self.who.rules.turn
            return
        action, _, seconds = self._planned.pop(0)
        if action.blow:
            move = Move(Strike(action.blow, target.sheet), seconds, exact(seconds * EFFECT_AT))
            clock.begin(fighter, move, target)
        else:
            fighter.free_at = clock.now + seconds

    def _wounded(self, who: Combatant) -> Combatant:
        return who.having(who.play.but(lasting=self.fighter.lasting, stun=self.fighter.stun))

    def _plan(self) -> None:
        """The clock has already waited out whatever ran on from the last turn."""
        who = self._wounded(self.who)
        who = who.having(who.play.but(spent=who.play.spent % 1))
        actions, self.who = whole_turn(who, self.foe, self.tactic)
        two_weapons = any(action.cost == SECONDARY for action in actions)
        for action in actions:
            cost = costs.cost_of(who, action)
            seconds = exact(cost.cost * who.rules.turn)
            # The table lets a secondary attack take no time, and the clock quickens the combo.
            if two_weapons and cost.key in (QUICK, SECONDARY) and who.sheet.durations:
                seconds = who.sheet.durations.dual.number
            self._planned.append((action, who, seconds))
            who = who.then(costs.done, action, False)


def bout(one: Duelist, two: Duelist, dice: Callable[[], Dice]) -> Clock:
    """Returns the clock as it stopped, with its events."""
    clock = Clock((one.fighter, two.fighter), dice)
    limit = MOST_ROUNDS * one.who.rules.turn
    while clock.now < limit:
        for me, foe in ((one, two), (two, one)):
            if me.fighter.free_at <= clock.now:
                me.act(clock, foe.fighter)
        if clock.run_to(min(limit, one.fighter.free_at, two.fighter.free_at)):
            break
    return clock
