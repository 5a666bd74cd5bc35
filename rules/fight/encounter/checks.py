"""Rolls against no one in the fight: an ability, a defense, an attack, or a difficulty."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.explain import Term, Value
from rules.fight import grappling, hazards
from rules.fight.difficulty import Challenge, Chances
from rules.fight.encounter import blows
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
from rules.fight.strikes import (
    FAILURE,
    HALF_SUCCESS,
    SUCCESS,
    extended,
    result_of,
    standing_defense,
)
from rules.spelling import Refused

DEFENSES, ABILITIES = "defenses", "abilities"
_TOLD = {SUCCESS: "succeeds at", HALF_SUCCESS: "half succeeds at", FAILURE: "fails at"}


class Check(NamedTuple):
    key: str  # the same while the character keeps that ability
    name: str
    group: str
    standing: Value  # the modifier, before any position
    kind: str = ""  # of a combat roll, as the table of positions has it
    difficulty: int | None = None  # if the rules set it
    note: str = ""

    def modifier(self, who: Combatant, foe: str | None = None) -> Value:
        terms = who.position.modifier(self.kind, foe or who.foe) if self.kind else []
        return extended(self.standing, terms)

    @property
    def has_difficulty(self) -> bool:
        """An attack or a defense has none: it is met by another's roll."""
        return self.group == ABILITIES or self.difficulty is not None

    def challenge(self, asked: Challenge) -> Challenge:
        if self.difficulty is None:
            return asked
        return asked._replace(difficulty=self.difficulty, opposed=False)

    def chances(self, asked: Challenge) -> Chances:
        return self.challenge(asked).chances(self.standing.number)


def checks_of(who: Combatant) -> list[Check]:
    """Those that cost nothing."""
    found = [*_defenses(who), *ability_checks(who)]
    if who.rules.mounted_combat:
        found += (mounted_check(who, key) for key in hazards.MOUNTED_CHECKS)
    return found


def check_named(checks: Iterable[Check], key: str) -> Check:
    for check in checks:
        if check.key == key:
            return check
    raise Refused("That roll is no longer on the list.")


def _defenses(who: Combatant) -> Iterator[Check]:
    def defense(key: str, name: str, group: str, against: str, *more: Term) -> Check:
        standing = extended(standing_defense(who.sheet, against), more)
        return Check(f"defense:{key}", name, group, standing, DEFENSE_AGAINST[against])

    leverage = grappling.leverage(who.sheet)
    yield defense("melee", "Melee defense", DEFENSES, MELEE)
    yield defense("missile", "Missile defense", DEFENSES, MISSILE)
    yield defense("hold", "Resist a hold", GRAPPLING, GRAPPLE)
    yield defense("takedown", "Resist a takedown or disarm", GRAPPLING, GRAPPLE, *leverage)


def ability_checks(who: Combatant) -> Iterator[Check]:
    for name, rating in who.sheet.ratings.items():
        if isinstance(rating.modifier, Value) and not rating.ability.disability:
            standing = Value("checks", [who.sheet.ratings.term(name)])
            yield Check(f"ability:{name}", name, ABILITIES, standing)


def mounted_check(who: Combatant, key: str) -> Check:
    name, ability, difficulty, note = hazards.MOUNTED_CHECKS[key]
    skill = Value("mounted", [hazards.skill(who.sheet, ability)])
    return Check(f"mounted:{key}", name, MOUNTED, skill, difficulty=difficulty, note=note)


def against_difficulty(fight: Fight, one: Participant, check: Check, terms: Terms) -> LogLine:
    """Both dice are thrown here, so it has a result."""
    challenge = check.challenge(terms.challenge)
    own, other = dice = fight.thrown(terms)
    roll = Roll(check.name, own, challenge.own_side(check.standing), check.note, challenge, other)
    against = extended(challenge.other_side, [Term("Die", other)])
    result = terms.ruled or result_of(roll.total.number - against.number)
    return LogLine(
        one,
        _TOLD[result],
        how=check.name,
        aside=f"{challenge.name.lower()}, {blows.aside_of(dice, result, terms)}",
        workings=(Working("Total", roll.total, (one,)), Working("Against", against, (one,))),
        roll=roll._replace(result=result),
    )


def make(fight: Fight, one: Participant, check: Check, terms: Terms) -> None:
    """It costs nothing, and need not wait for one's turn."""
    if check.has_difficulty:
        fight.log.append(against_difficulty(fight, one, check, terms))
    else:
        one_sided(fight, one, one.who, check, terms)


def one_sided(
    fight: Fight, one: Participant, who: Combatant, check: Check, terms: Terms, *more: Working
) -> None:
    """In a hold, it is rolled against the opponent, and also summed for any other foe."""
    roll = Roll(check.name, fight.thrown(terms)[0], check.modifier(who), check.note)
    sums = [Working("Total", roll.total, (one,))]
    for foe, label in OTHER_FOES.items():
        other = roll._replace(modifier=check.modifier(who, foe))
        if who.position.in_hold and other.total.number != roll.total.number:
            sums.append(Working(label, other.total, (one,)))
    workings = (*sums, *more)
    line = LogLine(one, "rolls", how=check.name, aside=str(roll.die), workings=workings, roll=roll)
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
    one_sided(fight, one, who, check, terms, *damage)
    fight.log[-1] = fight.log[-1]._replace(reminders=blows.reminders(who, action))
