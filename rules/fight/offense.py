"""What one sheet does to another as a duel opens. It takes the duel's own steps to find out."""

from collections import Counter
from typing import NamedTuple

from rules.attacks import grouped_attacks
from rules.explain import Term, Value
from rules.fight import spending
from rules.fight.encounter import arms, costs
from rules.fight.encounter.actions import DRAW_AND_SHOOT, Action
from rules.fight.encounter.choices import whole_turn
from rules.fight.encounter.distance import carrying
from rules.fight.encounter.forecast import check_speed
from rules.fight.encounter.repertoire import actions_of
from rules.fight.odds import Odds, odds_of
from rules.fight.state import Combatant, Play, Stance
from rules.fight.strikes import Strike
from rules.fight.tactics import BEST
from rules.numbers import Number, exact, ratio, show
from rules.sheet import Sheet

LONGEST_OPENING = 12  # turns


class Opening(NamedTuple):
    """The first turn, and those that it runs into by drawing, reloading or a long action."""

    actions: list[Action]
    turns: Number

    @property
    def powerful(self) -> bool:
        return any(action.style == spending.POWERFUL for action in self.actions)


class Offense:
    """Both are standing and unhurt, with natural and wielded weapons."""

    def __init__(self, sheet: Sheet, foe: Sheet) -> None:
        self.who, self.foe = Combatant(sheet, Play()).then(costs.entering), Stance(foe)

    @property
    def attacks(self) -> list[Action]:
        """Each weapon's quick attack, and its powerful one."""
        styles = spending.QUICK, spending.POWERFUL
        return [
            each for each in actions_of(self.who).values() if each.blow and each.style in styles
        ]

    @property
    def distinct_attacks(self) -> list[tuple[str, Action]]:
        """The same by name, where one stands for all natural weapons with the same figures."""
        titles = {each.first.name: each.title for each in grouped_attacks(self.who.sheet.attacks)}
        return [
            (titles[each.weapon] + each.name.removeprefix(each.weapon), each)
            for each in self.attacks
            if each.weapon in titles
        ]

    def odds(self, attack: Action) -> Odds:
        assert attack.blow
        return odds_of(Strike(attack.blow, self.foe.sheet))

    @property
    def harmless(self) -> bool:
        """Whether no throw of the dice does any harm."""
        return not any(self.odds(attack).harm.number for attack in self.attacks)

    def opening(self, tactic: str = BEST, gap: Number = 0) -> Opening:
        """With the foe staying `gap` away. Raises `Refused` for one who is too fast to simulate."""
        check_speed(self.who.sheet)
        who, actions, reloaded_by = self.who, [], 0
        weapons = carrying(who, self.foe, gap)
        for turn in range(1, LONGEST_OPENING + 1):
            ran_in = who.play.spent
            taken, who = whole_turn(who, self.foe, tactic, weapons)
            actions += taken
            for action in taken:
                if action.blow and action.attack:
                    reloaded_by = max(reloaded_by, turn + arms.reload_turns(action.attack.weapon))
            if turn >= reloaded_by and who.play.spent in (0, ran_in) and not who.play.drawn:
                break
            if who.play.gone:  # Each throw makes a new sheet, which is too slow to go on with.
                break
        return Opening(actions, exact(turn + who.play.spent))

    def harm(self, opening: Opening) -> Value:
        """The mean of one of its turns."""
        # A shot is the same whether or not its bow was drawn beforehand.
        blows = [
            (action.weapon if action.cost == DRAW_AND_SHOOT else action.name, self.odds(action))
            for action in opening.actions
            if action.blow
        ]
        terms = []
        for (name, odds), times in Counter(blows).items():
            rate = ratio(times, opening.turns)
            terms.append(Term(f"{show(rate)} × {name}", rate * odds.harm.number))
        which = "first turn" if opening.turns == 1 else f"first {show(opening.turns)} turns, each"
        return Value(
            "harm", terms, note=f"The mean harm of a duel’s {which}, before stun recovers."
        )
