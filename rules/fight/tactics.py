"""A turn's attacks on one foe: which weapons, how often, quick or powerful."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from rules.attacks import NATURAL, Attack, attack_rate
from rules.explain import Term, Value
from rules.fight.effort import Effort, effort
from rules.fight.odds import Odds, odds_of
from rules.fight.strikes import Strike, at_hand, blow_with
from rules.numbers import Number, show
from rules.ruleset import BLOW_BY_BLOW
from rules.sheet import Sheet
from rules.turns import POWERFUL_ACTIONS

BEST, QUICK, POWERFUL = "best", "quick", "powerful"
TACTICS = {
    BEST: "Whichever does more harm",
    QUICK: "Quick attacks only",
    POWERFUL: "Powerful whenever possible",
}


class Option(NamedTuple):
    """One way to attack the foe."""

    attack: Attack
    powerful: bool
    strike: Strike
    odds: Odds

    @property
    def name(self) -> str:
        return f"{self.attack.name}, powerful" if self.powerful else self.attack.name


class Volley:
    """A turn's attacks, each with how many times a turn it is made. The first leads."""

    def __init__(self, *parts: tuple[Option, Number]) -> None:
        self.parts = tuple((option, rate) for option, rate in parts if rate > 0)
        terms = [
            Term(f"{show(rate)} × {option.name}", option.odds.harm.number * rate)
            for option, rate in self.parts
        ]
        self.working = Value("harm", terms, note="The mean harm of a turn, before stun recovers.")
        self.harm = self.working.number


class Offense:
    """What one sheet can do to another with its natural and wielded weapons, both standing."""

    def __init__(self, sheet: Sheet, foe: Sheet) -> None:
        self.sheet, self.foe = sheet, foe
        self.weapons = [each for each in at_hand(sheet) if each.attacks.number]
        self._options: dict[tuple[int, bool], Option] = {}

    def option(self, attack: Attack, powerful: bool = False) -> Option:
        if (key := (id(attack), powerful)) not in self._options:
            strike = Strike(blow_with(attack, powerful), self.foe)
            self._options[key] = Option(attack, powerful, strike, odds_of(strike))
        return self._options[key]

    @property
    def options(self) -> list[Option]:
        return [
            self.option(attack, powerful)
            for attack in self.weapons
            for powerful in (False, True)
            if not powerful or attack.powerful_damage.number is not None
        ]

    def both_ways(self, damage: Number = 0) -> tuple[Volley, Volley | None]:
        """The most harmful quick turn, and powerful one if any, of one who feels this damage."""
        room = effort(self.sheet, damage)
        by_harm = attrgetter("harm")
        quick = max(self._quick(room), key=by_harm, default=Volley())
        return quick, max(self._powerful(room), key=by_harm, default=None)

    def volley(self, tactic: str = BEST, damage: Number = 0) -> Volley:
        quick, powerful = self.both_ways(damage)
        if powerful and (tactic == POWERFUL or (tactic == BEST and powerful.harm > quick.harm)):
            return powerful
        return quick

    @property
    def harmless(self) -> bool:
        """Whether no throw of the dice does any harm."""
        return not any(option.odds.harm.number for option in self.options)

    def _quick(self, room: Effort) -> Iterator[Volley]:
        for lead in self.weapons:
            yield Volley((self.option(lead), _rate(lead, room.actions)), *self._second(lead, room))

    def _powerful(self, room: Effort) -> Iterator[Volley]:
        for lead in self.weapons:
            if not room.powerful or lead.powerful_damage.number is None:
                continue
            most = _rate(lead, room.actions)
            heavy = min(room.powerful, most)
            parts = [(self.option(lead, True), heavy)]
            if self.sheet.rules.preset == BLOW_BY_BLOW:
                light = min(room.actions - POWERFUL_ACTIONS * heavy, most - heavy)
                parts += [(self.option(lead), light), *self._second(lead, room)]
            yield Volley(*parts)

    def _second(self, lead: Attack, room: Effort) -> list[tuple[Option, Number]]:
        second = self.sheet.secondary.attack
        if second is None or not room.secondary or lead.weapon.kind == "bow":
            return []
        twins = lead.state == NATURAL and getattr(lead.weapon, "quantity", 1) > 1
        if second is lead and not twins:
            return []
        return [(self.option(second), _rate(second, min(1, self.sheet.actions.number)))]


def _rate(attack: Attack, actions: Number) -> Number:
    return attack_rate(attack.weapon, attack.usability.grade, actions).number
