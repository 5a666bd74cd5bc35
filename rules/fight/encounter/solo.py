"""A fight of one, for a character who is played alone. Its foes are kept track of elsewhere."""

from collections.abc import Callable

from rules.fight.encounter import checks, costs, steps
from rules.fight.encounter.actions import STRIKE, Action
from rules.fight.encounter.repertoire import actions_of
from rules.fight.encounter.table import PLAIN, Fight, LogLine, Participant, Terms
from rules.fight.state import Combatant
from rules.fight.strikes import Dice
from rules.ruleset import BASIC
from rules.spelling import Refused


class Solo(Fight):
    """Any step of `steps` can be taken with its `one`."""

    def __init__(self, who: Combatant, dice: Callable[[], Dice]) -> None:
        self.one = Participant("alone", who.sheet.name, who)
        super().__init__(who.rules, [self.one], dice)
        self.round = who.play.turn
        if not (who.play.waiting or who.rules.real_time):
            self.active = self.one

    @property
    def actions(self) -> list[Action]:
        who = self.one.who
        return [a for a in actions_of(who).values() if a.applies(who) and not a.only_at_table]

    def action_named(self, key: str) -> Action:
        for action in self.actions:
            if action.key == key:
                return action
        raise Refused(f"{self.one.name} can no longer do that.")

    def obstacle(self, action: Action) -> str:
        who = self.one.who
        if who.play.guarding and action.verb == STRIKE:
            return costs.obstacle(who, action, answering=True)
        return steps.obstacle(self, self.one, action)

    def overrules(self, action: Action) -> bool:
        """Its player need not count turns, so only being out stops a roll."""
        return action.rolled and not self.one.who.out

    def do(self, action: Action, terms: Terms = PLAIN) -> None:
        terms = terms._replace(at_no_one=True, overruled=self.overrules(action))
        steps.act(self, self.one, action, None, terms)

    def check(self, key: str, terms: Terms = PLAIN) -> None:
        known = {check.key: check for check in checks.checks_of(self.one.who)}
        if key not in known:
            raise Refused("That roll is no longer on the list.")
        checks.make(self, self.one, self.one.who, known[key], terms)

    @property
    def last_roll(self) -> LogLine | None:
        return next((line for line in reversed(self.log) if line.workings), None)

    def end_turn(self) -> None:
        """Basic recovers as a turn starts, so it waits here while the others have theirs."""
        if self.one.who.play.waiting:
            raise Refused("This turn has already ended.")
        if self.rules.preset == BASIC:
            self.finish_turn(self.one)
            self.active = None
        else:
            self.next_turn()

    def start_turn(self) -> None:
        if not self.one.who.play.waiting:
            raise Refused("This turn has already started.")
        self.begin_turn(self.one)
        self.active = self.one
