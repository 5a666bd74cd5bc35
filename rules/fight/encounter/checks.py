"""Rolls against no one in the fight: an ability, a defense, an attack, or a difficulty."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.explain import Term, Value
from rules.fight import grappling, hazards
from rules.fight.encounter.actions import GRAPPLING, MOUNTED, Action
from rules.fight.encounter.table import Fight, LogLine, Participant, Roll, Terms, Working
from rules.fight.positions import (
    DEFENSE_AGAINST,
    GRAPPLE,
    MELEE,
    MISSILE,
    OTHER_FOES,
)
from rules.fight.state import Combatant
from rules.fight.strikes import extended, result_of, standing_defense

DEFENSES, ABILITIES = "defenses", "abilities"


class Check(NamedTuple):
    key: str  # the same while the character keeps that ability
    name: str
    group: str
    standing: Value  # the modifier, before any position
    kind: str = ""  # of a combat roll, as the table of positions has it
    difficulty: int | None = None
    note: str = ""

    def modifier(self, who: Combatant, foe: str | None = None) -> Value:
        terms = who.position.modifier(self.kind, foe or who.foe) if self.kind else []
        return extended(self.standing, terms)


def checks_of(who: Combatant) -> list[Check]:
    """Those that cost nothing."""
    found = [*_defenses(who), *_abilities(who)]
    if who.rules.mounted_combat:
        found += (mounted_check(who, key) for key in hazards.MOUNTED_CHECKS)
    return found


def _defenses(who: Combatant) -> Iterator[Check]:
    def defense(key: str, name: str, group: str, against: str, *more: Term) -> Check:
        standing = extended(standing_defense(who.sheet, against), more)
        return Check(f"defense:{key}", name, group, standing, DEFENSE_AGAINST[against])

    leverage = grappling.leverage(who.sheet)
    yield defense("melee", "Melee defense", DEFENSES, MELEE)
    yield defense("missile", "Missile defense", DEFENSES, MISSILE)
    yield defense("hold", "Resist a hold", GRAPPLING, GRAPPLE)
    yield defense("takedown", "Resist a takedown or disarm", GRAPPLING, GRAPPLE, *leverage)


def _abilities(who: Combatant) -> Iterator[Check]:
    for name, rating in who.sheet.ratings.items():
        if isinstance(rating.modifier, Value) and not rating.ability.disability:
            yield Check(f"ability:{name}", name, ABILITIES, rating.modifier)


def mounted_check(who: Combatant, key: str) -> Check:
    name, ability, difficulty, note = hazards.MOUNTED_CHECKS[key]
    skill = Value("mounted", [hazards.skill(who.sheet, ability)])
    return Check(f"mounted:{key}", name, MOUNTED, skill, difficulty=difficulty, note=note)


def rolled(fight: Fight, who: Combatant, check: Check, terms: Terms) -> Roll:
    own, other = fight.thrown(terms)
    roll = Roll(check.name, own, check.modifier(who), note=check.note)
    if check.difficulty is None:
        return roll
    against = Value("mounted", [Term("Difficulty", check.difficulty), Term("Die", other)])
    result = terms.ruled or result_of(roll.total.number - against.number)
    return roll._replace(against=against, result=result)


def sums_of(one: Participant, roll: Roll) -> list[Working]:
    against = [Working("Against", roll.against, (one,))] if roll.against else []
    return [Working("Total", roll.total, (one,)), *against]


def make(
    fight: Fight, one: Participant, who: Combatant, check: Check, terms: Terms, *more: Working
) -> None:
    """In a hold, it is rolled against the opponent, and also summed for any other foe."""
    roll = rolled(fight, who, check, terms)
    sums = sums_of(one, roll)
    for foe, label in OTHER_FOES.items():
        other = roll._replace(modifier=check.modifier(who, foe))
        if who.position.in_hold and other.total.number != roll.total.number:
            sums.append(Working(label, other.total, (one,)))
    aside = f"{roll.die}, {roll.result}" if roll.result else str(roll.die)
    line = LogLine(one, "rolls", how=check.name, aside=aside, workings=(*sums, *more), roll=roll)
    fight.log.append(line)


def attack_no_one(
    fight: Fight, one: Participant, who: Combatant, action: Action, terms: Terms
) -> None:
    """`who` is the attacker as it was before it paid. Whoever defends works out the harm."""
    blow = action.blow
    assert blow
    note = f"{blow.attack.note} {action.note}".strip() if blow.kind == GRAPPLE else action.note
    check = Check(action.key, action.name, action.group, blow.attack, blow.kind, note=note)
    damage = [Working("Damage", blow.damage, (one,))] if blow.damage else []
    make(fight, one, who, check, terms, *damage)
