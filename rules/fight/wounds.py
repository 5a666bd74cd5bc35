"""Damage taken and healed."""

from rules.fight.strikes import Dice, Harm, Strike
from rules.numbers import Number, exact
from rules.ruleset import Ruleset
from rules.turns import is_out

STUN_RECOVERY = 1  # a turn


def recovered(stun: Number) -> Number:
    return exact(max(0, stun - STUN_RECOVERY))


class Hit:
    """A harm that is found by identity, since fractions are slow to hash."""

    __slots__ = ("harm",)

    def __init__(self, harm: Harm) -> None:
        self.harm = harm


def hits_of(strike: Strike, limited: bool = False) -> dict[Dice, Hit | None]:
    """What each throw of the dice does, or None where it does no harm."""
    table = strike.table(limited)
    hits = {harm: Hit(harm) for _, harm in table.values() if any(harm)}
    return {dice: hits.get(harm) for dice, (_, harm) in table.items()}


class WoundState:
    """One fighter's damage, as a node that remembers where each hit and recovery leads.

    Thousands of duels pass through the same few nodes, so exact numbers cost almost nothing.
    """

    __slots__ = ("_after", "_chart", "_healed", "lasting", "out", "stun", "stunned", "total")

    def __init__(self, chart: "WoundChart", lasting: Number, stun: Number) -> None:
        self.lasting, self.stun, self.total = lasting, stun, exact(lasting + stun)
        self.stunned = stun > 0
        self.out = is_out(chart.health, self.total, chart.rules)
        self._chart = chart
        self._after: dict[Hit, WoundState] = {}
        self._healed: WoundState | None = None

    def after(self, hit: Hit) -> "WoundState":
        wounds = self._after.get(hit)
        if wounds is None:
            lasting, stun = self.lasting + hit.harm.lasting, self.stun + hit.harm.stun
            wounds = self._after[hit] = self._chart.at(lasting, stun)
        return wounds

    def healed(self) -> "WoundState":
        if self._healed is None:
            self._healed = self._chart.at(self.lasting, recovered(self.stun))
        return self._healed


class WoundChart:
    """Every state of damage that one fighter has been in."""

    def __init__(self, health: Number, rules: Ruleset) -> None:
        self.health, self.rules = health, rules
        self._nodes: dict[tuple[int, int, int, int], WoundState] = {}

    def at(self, lasting: Number, stun: Number) -> WoundState:
        key = lasting.numerator, lasting.denominator, stun.numerator, stun.denominator
        if key not in self._nodes:
            self._nodes[key] = WoundState(self, exact(lasting), exact(stun))
        return self._nodes[key]
