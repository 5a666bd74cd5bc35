"""Holds and takedowns."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.attacks import HANDY, Attack
from rules.character import WIELDED
from rules.equipment import Gear
from rules.explain import Term, Value
from rules.fight.positions import GRAPPLE
from rules.fight.strikes import SUCCESS, Blow, extended
from rules.sheet import Sheet

POWER_WEIGHT = 3
HOLD_DAMAGE = 3  # added by a wrench or a choke
DISARM_BY_FREE_HANDS = {0: -3, 1: -2, 2: -1}

_HOLD = "On a success, dominate or let go; on a half, they lose dominance; else they may let go."
_FOOTING = "They must check against falling."
_THROW = "They fall. Landing on top of them counts as a hit."


class GrapplingMove(NamedTuple):
    verb: str
    blow: Blow
    powerful: bool
    words: str  # what it does


def leverage(sheet: Sheet) -> list[Term]:
    """What each side adds in a push, trip, throw or disarm."""
    strength = sheet.ratings.role("strength")
    power = Term(f"{POWER_WEIGHT} × power", POWER_WEIGHT * sheet.body.power.number)
    return [power, strength] if strength.amount > 0 else [power]


def free_hands(sheet: Sheet) -> int:
    in_use = (held.item for held in sheet.holdings if held.state in (*WIELDED, "worn"))
    return max(0, sheet.body.hands - sum(i.hands for i in in_use if not isinstance(i, Gear)))


def _grip(sheet: Sheet, attack: Attack) -> Value:
    weapon = attack.weapon
    terms = [sheet.ratings.term(weapon.ability), Term("Agility", sheet.body.agility.number)]
    bonus = [Term("Grapple bonus", weapon.grapple)] if weapon.grapple else []
    return Value("grappling", terms + bonus, note=f"With {weapon.name}.")


def moves(sheet: Sheet) -> Iterator[GrapplingMove]:
    """Each move, with the best weapon for it."""
    ready = [a for a in sheet.attacks if a.ready and a.melee and a.usability.grade in HANDY]
    if not ready:
        return
    best = max(ready, key=lambda attack: _grip(sheet, attack).number)
    grip, weapon = _grip(sheet, best), best.weapon
    hold = Blow("Hold", GRAPPLE, grip, best.damage, weapon.sharpness, weapon.damage_kind)

    def harder(name: str) -> Blow:
        return replace(hold, name=name, damage=extended(best.damage, [Term(name, HOLD_DAMAGE)]))

    def takedown(name: str, *terms: Term) -> Blow:
        return Blow(name, GRAPPLE, extended(grip, [*leverage(sheet), *terms]), None, takedown=True)

    hands = min(2, free_hands(sheet))
    hand_words = ("No free hand", "One free hand", "Two free hands")[hands]
    if hands:
        disarming = "A success takes the weapon, and a half success makes them drop it."
    else:
        disarming = "A success or half success makes them drop the weapon."
    choke = replace(harder("Choke"), sharpness=None, always_stuns=(SUCCESS,))
    disarm = takedown("Disarm", Term(hand_words, DISARM_BY_FREE_HANDS[hands]))
    yield GrapplingMove("hold", hold, False, _HOLD)
    yield GrapplingMove("wrench", harder("Wrench"), True, _HOLD)
    yield GrapplingMove("choke", choke, True, "Only stuns, and a success does at least 2.")
    yield GrapplingMove("reversal", replace(hold, name="Reversal", damage=None), True, _HOLD)
    yield GrapplingMove("push", takedown("Push"), False, _FOOTING)
    yield GrapplingMove("trip", takedown("Trip"), True, _FOOTING)
    yield GrapplingMove("throw", takedown("Throw"), True, _THROW)
    yield GrapplingMove("disarm", disarm, True, disarming)
