"""A turn's attacks on one foe: which weapons, how often, quick or powerful."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules.attacks import NATURAL, Attack, attack_rate
from rules.fight.effort import Effort, effort
from rules.fight.odds import Odds, odds_of
from rules.fight.strikes import Strike, blow_with
from rules.numbers import Number, exact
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
        self.harm: Number = exact(sum(option.odds.harm * rate for option, rate in self.parts))


class Offense:
    """What one sheet can do to another with its natural and wielded weapons, both standing."""

    def __init__(self, sheet: Sheet, foe: Sheet) -> None:
        self.sheet, self.foe = sheet, foe
        self.weapons = [each for each in sheet.attacks if each.ready and each.attacks.number]
        self._options: dict[tuple[int, bool], Option] = {}
        self._odds: dict[tuple[object, ...], Odds] = {}

    def option(self, attack: Attack, powerful: bool = False) -> Option:
        if (key := (id(attack), powerful)) not in self._options:
            blow = blow_with(attack, powerful)
            strike = Strike(blow, self.foe)
            damage = blow.damage and blow.damage.number
            alike = blow.kind, blow.attack.number, damage, blow.sharpness, blow.damage_kind
            if alike not in self._odds:
                self._odds[alike] = odds_of(strike)
            self._options[key] = Option(attack, powerful, strike, self._odds[alike])
        return self._options[key]

    def volley(self, tactic: str = BEST, damage: Number = 0) -> Volley:
        """The most harmful turn that the tactic allows someone who feels this damage."""
        room = effort(self.sheet, damage)
        volleys = [] if tactic == QUICK else list(self._powerful(room))
        if tactic != POWERFUL or not volleys:
            volleys = [*self._quick(room), *volleys]
        return max(volleys, key=lambda volley: volley.harm, default=Volley())

    @cached_property
    def harmless(self) -> bool:
        """Whether no throw of the dice does any harm."""
        return not self.volley().harm

    def _quick(self, room: Effort) -> Iterator[Volley]:
        for lead in self.weapons:
            yield Volley((self.option(lead), _rate(lead, room.actions)), *self._second(lead, room))

    def _powerful(self, room: Effort) -> Iterator[Volley]:
        for lead in self.weapons if room.powerful else ():
            if lead.powerful_damage.number is None:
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
