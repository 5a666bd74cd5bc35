"""What the real-time clock moves: fighters, their moves, and the actions under way."""

from math import inf
from typing import cast

from rules.fight.loadout import in_use
from rules.fight.odds import standing_strike
from rules.fight.strikes import Dice, Strike, result_of
from rules.names import name_key
from rules.numbers import Number, exact
from rules.sheet import Sheet
from rules.spelling import Refused, quoted
from rules.turns import damage_degree, is_out, is_reduced

NEVER = cast(Number, inf)  # only ever compared


class Fighter:
    """A sheet on the clock, with the damage that it has taken."""

    def __init__(self, sheet: Sheet, lasting: Number = 0, stun: Number = 0) -> None:
        self.sheet = sheet
        self.lasting, self.stun = exact(lasting), exact(stun)
        self.action: TimedAction | None = None
        self.free_at: Number = 0
        self.heals_at: Number = NEVER

    @property
    def damage(self) -> Number:
        return exact(self.lasting + self.stun)

    @property
    def out(self) -> bool:
        return is_out(self.sheet.health.number, self.damage, self.sheet.rules)

    @property
    def reduced(self) -> bool:
        return is_reduced(self.sheet.health.number, self.damage, self.sheet.rules)

    @property
    def degree(self) -> Number | None:
        return damage_degree(self.sheet.health.number, self.damage, self.sheet.rules)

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
        strike = standing_strike(in_use(self.sheet, attack), target.sheet, powerful)
        return Move(strike, duration, effect, interruptible)


class Move:
    """An attack on one target, with its timing. It can be begun any number of times."""

    def __init__(
        self, strike: Strike, duration: Number, effect: Number, interruptible: Number | None = None
    ) -> None:
        self.strike, self.duration, self.effect = strike, duration, effect
        self.interruptible = effect if interruptible is None else interruptible
        if not (0 < effect <= duration and 0 <= self.interruptible <= duration):
            raise ValueError("The effect and the interruptible period must be within the duration.")
        self.throws, self.limited_throws = strike.table(), strike.table(limited=True)

    def contest(self, other: "Move", dice: Dice) -> str:
        """Attack against attack."""
        lead = self.strike.blow.attack.number - other.strike.blow.attack.number
        return result_of(lead + dice[0] - dice[1])


class TimedAction:
    def __init__(self, move: Move, target: Fighter, start: Number) -> None:
        self.move, self.target = move, target
        self.lands_at: Number = start + move.effect
        self.open_until = start + move.interruptible
        self.chance, self.limited = True, False
        self.ignores: tuple[Fighter, ...] = ()
