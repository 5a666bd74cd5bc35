"""The exact odds of an attack, over all 36 throws of two dice."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.attacks import UNUSABLE, UNWIELDY, Attack
from rules.explain import Term, Value
from rules.fight.strikes import FAILURE, HALF_SUCCESS, SUCCESS, THROWS, Strike, blow_with
from rules.numbers import Number, ratio
from rules.sheet import Sheet
from rules.spelling import Refused


@dataclass(frozen=True)
class Odds:
    """Three chances, and the mean harm of each kind in one attack."""

    success: Number
    half: Number
    failure: Number
    lasting: Number
    stun: Number

    @cached_property
    def hit(self) -> Value:
        terms = [Term("Success", self.success), Term("Half success, for half harm", self.half)]
        return Value("roll", terms, note="Exact, over all 36 throws of two dice.")

    @cached_property
    def harm(self) -> Value:
        terms = [Term("Lasting", self.lasting), Term("Stun", self.stun)]
        return Value("harm", terms, note="The mean of all 36 throws, misses included.")


def odds_of(strike: Strike) -> Odds:
    known = _odds_for(strike.signature)
    if not known:
        known.append(_count(strike))
    return known[0]


@lru_cache(maxsize=4096)
def _odds_for(signature: tuple[object, ...]) -> list[Odds]:
    """A place to keep odds, since most edits leave them as they were."""
    return []


def _count(strike: Strike) -> Odds:
    cells = strike.table().values()
    results = Counter(result for result, _ in cells)
    totals = (
        *(results[result] for result in (SUCCESS, HALF_SUCCESS, FAILURE)),
        sum(harm.lasting for _, harm in cells if harm.lasting),
        sum(harm.stun for _, harm in cells if harm.stun),
    )
    return Odds(*(ratio(total, len(THROWS)) for total in totals))


def standing_strike(attack: Attack, target: Sheet, powerful: bool = False) -> Strike:
    """Both standing and unhurt. Raises `Refused` for an attack that cannot be made."""
    if not attack.attacks.number:
        raise Refused(f"{attack.name} makes no attacks. {_why_idle(attack)}")
    if powerful and attack.powerful_damage.number is None:
        raise Refused(f"{attack.name} makes no powerful attack. {attack.powerful_damage.note}")
    return Strike(blow_with(attack, powerful), target)


def _why_idle(attack: Attack) -> str:
    fit = attack.usability
    if fit.grade in UNUSABLE:
        return f"It is {fit.label}. {fit.reason}"
    if attack.weapon.kind == "bow" and fit.grade == UNWIELDY:
        return f"An unwieldy bow cannot be drawn. {fit.reason}"
    return "Effective speed is too low for any action."
