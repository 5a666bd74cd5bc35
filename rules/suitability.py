"""How a weapon or a piece of armor suits an untrained member of a species."""

from typing import NamedTuple

from rules.advice import fit, most_carried
from rules.attacks import DIFFICULT, EASY, TOO_BIG, TOO_SMALL, UNUSABLE, UNWIELDY, usability
from rules.equipment import Armor, Weapon
from rules.load import effective_speed
from rules.numbers import count, show, show_masses
from rules.sheet import Sheet

TOO_FEW_HANDS, UNHINDERED, SLOWED, STOPPED = "too_few_hands", "not_slowed", "slowed", "cannot_move"
BEST_FIRST = (
    *(EASY, DIFFICULT, UNWIELDY, TOO_BIG, TOO_SMALL),
    *(UNHINDERED, SLOWED, STOPPED, TOO_FEW_HANDS),
)


class Suitability(NamedTuple):
    grade: str
    reason: str
    brief: str = ""  # the figures that matter, for a list of many species

    @property
    def label(self) -> str:
        return self.grade.replace("_", " ")


def suitability(member: Sheet, item: Weapon | Armor) -> Suitability:
    """`member` carries nothing else."""
    suits = _wielding(member, item) if isinstance(item, Weapon) else _wearing(member, item)
    if item.hands > member.body.hands and suits.grade not in UNUSABLE:
        reason = f"It takes {count(item.hands, 'hand')}, and they have {member.body.hands}."
        return Suitability(TOO_FEW_HANDS, reason)
    return suits


def _wielding(member: Sheet, weapon: Weapon) -> Suitability:
    power = member.template.power
    grade, reason = usability(weapon, power, member.wielder.strength, member.rules)
    if grade == EASY or weapon.size not in (None, power):
        return Suitability(grade, reason)
    needed = weapon.strength_requirement(power).number
    return Suitability(grade, reason, f"needs strength {show(needed)}")


def _wearing(member: Sheet, armor: Armor) -> Suitability:
    worn = fit(member, armor)
    most = most_carried(member).number
    mass, capacity = show_masses(worn.mass, member.carrying_capacity.number)
    speed = member.effective_speed.number
    reason = f"It weighs {mass}, and they carry {capacity}."
    if most and worn.mass > most:
        return Suitability(STOPPED, reason, mass)
    if (laden := effective_speed(speed, worn.encumbrance).number) < speed:
        return Suitability(SLOWED, reason, f"{mass}, speed {show(speed)} → {show(laden)}")
    return Suitability(SLOWED if worn.slowed else UNHINDERED, reason, mass)
