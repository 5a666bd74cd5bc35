"""One duel on the real-time clock, with the actions that the table would take."""

from collections.abc import Callable

from rules.fight.clock import Clock
from rules.fight.encounter import costs
from rules.fight.encounter.actions import Action
from rules.fight.encounter.choices import EFFECT_AT, whole_turn
from rules.fight.encounter.distance import Carrying, Line, attack_range, carrying, melee_reach, pace
from rules.fight.encounter.forecast import MOST_ROUNDS
from rules.fight.fighters import Fighter, Move
from rules.fight.spending import QUICK, SECONDARY
from rules.fight.state import Combatant, Play, Stance
from rules.fight.strikes import Dice, Strike
from rules.numbers import Number, exact, ratio
from rules.sheet import Sheet


class Duelist:
    """A fighter on the clock, who keeps to one tactic."""

    def __init__(self, sheet: Sheet, foe: Sheet, tactic: str) -> None:
        self.fighter, self.tactic = Fighter(sheet), tactic
        self.who, self.foe = Combatant(sheet, Play()).then(costs.entering), Stance(foe)
        # The rest of this turn: each action, who takes it, and its seconds.
        self._planned: list[tuple[Action, Combatant, Number]] = []
        self._carrying: Carrying = None

    @property
    def at_present(self) -> Combatant:
        return self._wounded(self._planned[0][1] if self._planned else self.who)

    def shortfall(self, gap: Number) -> Number:
        """How far it must close before it can attack."""
        return max(0, gap - self.at_present.ask(attack_range, self.foe))

    def act(self, clock: Clock, target: Fighter, gap: Number) -> None:
        """Begins its next action, or stands idle for a turn."""
        fighter, weapons = self.fighter, carrying(self.at_present, self.foe, gap)
        if (sheet := self.at_present.sheet).traits.keys() != fighter.sheet.traits.keys():
            fighter.sheet = sheet  # What it has thrown has taken its traits along.
        if self._planned:
            who = self._planned[0][1]
            if (self.at_present.effort, weapons) != (who.effort, self._carrying):
                self.who, self._planned = who.then(costs.finished, False), []
        if not self._planned:
            self._carrying = weapons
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
        actions, self.who = whole_turn(who, self.foe, self.tactic, self._carrying)
        two_weapons = any(action.cost == SECONDARY for action in actions)
        for action in actions:
            cost = costs.cost_of(who, action)
            seconds = exact(cost.cost * who.rules.turn)
            # The table lets a secondary attack take no time, and the clock quickens the combo.
            if two_weapons and cost.key in (QUICK, SECONDARY) and who.sheet.durations:
                seconds = who.sheet.durations.dual.number
            self._planned.append((action, who, seconds))
            who = who.then(costs.done, action, False)


def bout(one: Duelist, two: Duelist, dice: Callable[[], Dice], distance: Number = 0) -> Clock:
    """Returns the clock as it stopped, with its events."""
    clock, line = Clock((one.fighter, two.fighter), dice), Line(distance)
    turn, foe_of = one.who.rules.turn, {one: two, two: one}
    limit = MOST_ROUNDS * turn
    while (now := clock.now) < limit:
        for me, foe in foe_of.items():
            line.engage(me, foe, me.at_present.ask(melee_reach))
        gap = line.gap(one, two)
        closing: dict[Duelist, Number] = {}  # in metres a second
        for me, foe in foe_of.items():
            if me.fighter.free_at <= now and me.shortfall(gap):
                closing[me] = ratio(pace(me.at_present), turn)
            elif me.fighter.free_at <= now:
                me.act(clock, foe.fighter, gap)
        if one.fighter.out or two.fighter.out:  # A trait's health had kept it up.
            break
        times = [limit, *(me.fighter.free_at for me in foe_of if me not in closing)]
        for me in closing:
            times += _changes(me, foe_of[me], now)
            if speed := sum(closing.values()):
                times.append(now + ratio(me.shortfall(gap), speed))
        if clock.run_to(min(times)):
            break
        for me, speed in closing.items():
            line.close(me, foe_of[me], speed * (clock.now - now))
    return clock


def _changes(me: Duelist, foe: Duelist, now: Number) -> list[Number]:
    """When its wounds, and so its pace, may next change."""
    blow = foe.fighter.action
    return [time for time in (me.fighter.heals_at, blow.lands_at if blow else now) if time > now]
