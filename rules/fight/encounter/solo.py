"""A fight of one, for a character who is played alone. Its foes are kept track of elsewhere."""

from collections.abc import Callable

from rules.fight import loadout
from rules.fight.encounter import checks, costs, steps
from rules.fight.encounter.actions import STRIKE, Action
from rules.fight.encounter.table import PLAIN, Fight, Participant, Terms
from rules.fight.state import Combatant
from rules.fight.strikes import Dice
from rules.ruleset import BASIC
from rules.spelling import Refused


class Solo(Fight):
    """Any step of `steps` can be taken with its `one`."""

    alone = True

    def __init__(self, who: Combatant, dice: Callable[[], Dice]) -> None:
        self.one = Participant("alone", who.sheet.name, who)
        super().__init__(who.rules, [self.one], dice)
        self.round = who.play.turn
        if not (who.play.waiting or who.rules.real_time):
            self.active = self.one

    def obstacle(self, action: Action) -> str:
        who = self.one.who
        if who.play.guarding and action.verb == STRIKE:
            return costs.obstacle(who, action, answering=True)
        return steps.obstacle(self, self.one, action)

    def overrules(self, action: Action) -> bool:
        """Its player need not count turns, so only being out stops a roll."""
        return action.rolled and not self.one.who.out

    def do(self, key: str, terms: Terms = PLAIN) -> str:
        """Returns what stood in its way, if that was overruled."""
        action = steps.action_named(self, self.one, key)
        obstacle = self.obstacle(action)
        steps.act(self, self.one, action, None, terms._replace(overruled=self.overrules(action)))
        return obstacle

    def check(self, key: str, terms: Terms = PLAIN) -> None:
        checks.make(self, self.one, checks.check_named(checks.checks_of(self.one.who), key), terms)

    @property
    def in_a_fight(self) -> bool:
        """Whether `end` has anything to clear."""
        return self.one.who.play != costs.leaving(self.one.who)

    def end(self) -> None:
        who = self.one.who
        if who.play.set_down:
            rows = loadout.picked_up(who.built.character.inventory, who.play.set_down)
            self.one.who = Combatant(loadout.with_rows(who.built, rows), who.play)
        super().end()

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
