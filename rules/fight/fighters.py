"""What the real-time clock moves: fighters, their moves, and the actions under way."""

from math import inf
from typing import cast

from rules.fight.odds import standing_strike
from rules.fight.strikes import THROWS, Dice, Strike, result_of
from rules.fight.wounds import WoundChart, hits_of
from rules.names import name_key
from rules.numbers import Number
from rules.sheet import Sheet
from rules.spelling import Refused, quoted
from rules.turns import damage_degree, is_reduced

NEVER = cast(Number, inf)  # only ever compared


class Fighter:
    """A sheet on the clock, with the damage that it has taken."""

    __slots__ = ("action", "free_at", "heals_at", "sheet", "wounds")

    def __init__(self, sheet: Sheet, lasting: Number = 0, stun: Number = 0) -> None:
        self.sheet = sheet
        self.wounds = WoundChart(sheet.health.number, sheet.rules).at(lasting, stun)
        self.action: TimedAction | None = None
        self.free_at: Number = 0
        self.heals_at: Number = NEVER

    @property
    def lasting(self) -> Number:
        return self.wounds.lasting

    @property
    def stun(self) -> Number:
        return self.wounds.stun

    @property
    def out(self) -> bool:
        return self.wounds.out

    @property
    def reduced(self) -> bool:
        return is_reduced(self.sheet.health.number, self.wounds.total, self.sheet.rules)

    @property
    def degree(self) -> Number | None:
        return damage_degree(self.sheet.health.number, self.wounds.total, self.sheet.rules)

    def attack(
        self,
        target: "Fighter",
        weapon: str,
        *,
        duration: Number,
        effect: Number,
        interruptible: Number | None = None,
        powerful: bool = False,
    ) -> "Move":
        attack = next((a for a in self.sheet.attacks if name_key(a.name) == name_key(weapon)), None)
        if attack is None:
            raise Refused(f"{self.sheet.name} has no weapon named {quoted(weapon)}.")
        strike = standing_strike(attack, target.sheet, powerful)
        return Move(strike, duration, effect, interruptible)


class Move:
    """An attack on one target, with its timing. It can be begun any number of times."""

    __slots__ = (
        "_contests",
        "duration",
        "effect",
        "hits",
        "interruptible",
        "limited_hits",
        "strike",
    )

    def __init__(
        self, strike: Strike, duration: Number, effect: Number, interruptible: Number | None = None
    ) -> None:
        self.strike, self.duration, self.effect = strike, duration, effect
        self.interruptible = effect if interruptible is None else interruptible
        if not (0 < effect <= duration and 0 <= self.interruptible <= duration):
            raise ValueError("The effect and the interruptible period must be within the duration.")
        self.hits, self.limited_hits = hits_of(strike), hits_of(strike, limited=True)
        self._contests: dict[Move, dict[Dice, str]] = {}

    def contest(self, other: "Move") -> dict[Dice, str]:
        """Attack against attack, for each throw."""
        table = self._contests.get(other)
        if table is None:
            lead = self.strike.blow.attack.number - other.strike.blow.attack.number
            table = self._contests[other] = {d: result_of(lead + d[0] - d[1]) for d in THROWS}
        return table


class TimedAction:
    __slots__ = ("chance", "ignores", "lands_at", "limited", "move", "open_until", "target")

    def __init__(self, move: Move, target: Fighter, start: Number) -> None:
        self.move, self.target = move, target
        self.lands_at: Number = start + move.effect
        self.open_until = start + move.interruptible
        self.chance, self.limited = True, False
        self.ignores: tuple[Fighter, ...] = ()
