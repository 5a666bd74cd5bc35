"""Everything that a character in play can roll, with its modifiers worked out."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.equipment import AnyWeapon
from rules.explain import Term, Value
from rules.fight import grappling, hazards
from rules.fight.odds import why_idle
from rules.fight.positions import FLANKING, GRAPPLE, MELEE, MISSILE, POSITIONS
from rules.fight.state import Combatant
from rules.fight.strikes import Blow, Strike, at_hand, blow_with, extended, result_of
from rules.load import shots_left, supply_words
from rules.numbers import Number, plain, show

ATTACKS, DEFENSE, GRAPPLING = "Attacks", "Defense", "Grappling"
MOUNTED, ABILITIES = "Mounted", "Abilities"


class Roll(NamedTuple):
    key: str  # the same while the character keeps that weapon or ability
    group: str
    name: str
    modifier: Value
    note: str = ""
    blow: Blow | None = None  # if it can be resolved against another character
    difficulty: int | None = None
    brief: str = ""  # how often, how slowly or how hard, in a word or two
    shoots: str = ""  # the weapon, if the roll uses one of its ammunition

    @property
    def chat(self) -> str:
        number = self.modifier.number
        return f"/roll 1d6{'+' if number > 0 else ''}{plain(number) if number else ''}"

    def total(self, die: int) -> Value:
        return extended(self.modifier, [Term("Die", die)])

    def result(self, die: int) -> str | None:
        if self.difficulty is None:
            return None
        return result_of(self.total(die).number - self.difficulty)


def rolls(who: Combatant) -> list[Roll]:
    found = [*_attacks(who), *_defenses(who), *_grappling(who), *_mounted(who)]
    for name, rating in who.sheet.ratings.items():
        if isinstance(rating.modifier, Value) and not rating.ability.disability:
            found.append(Roll(f"ability:{name}", ABILITIES, name, rating.modifier))
    return found


def _attack(who: Combatant, key: str, group: str, blow: Blow, brief: str, note: str = "") -> Roll:
    terms = who.position.modifier(blow.kind, who.foe)
    terms += POSITIONS[FLANKING].modifier(blow.kind) if who.play.aimed else []
    blow = replace(blow, attack=extended(blow.attack, terms))
    return Roll(key, group, blow.name, blow.attack, note, blow, brief=brief)


def _attacks(who: Combatant) -> Iterator[Roll]:
    for attack in at_hand(who.sheet):
        key, rate = f"{attack.state}:{attack.name}", who.attacks_a_turn(attack).number
        note = "" if attack.attacks.number else why_idle(attack)
        roll = _attack(who, key, ATTACKS, blow_with(attack), f"{show(rate)} a turn", note)
        yield _loaded(who, attack.weapon, roll)
        if attack.powerful_damage.number is not None and who.effort.powerful:
            blow = replace(blow_with(attack, True), name=f"{attack.name}, powerful")
            yield _loaded(who, attack.weapon, _attack(who, f"powerful-{key}", ATTACKS, blow, ""))


def _loaded(who: Combatant, weapon: AnyWeapon, roll: Roll) -> Roll:
    if not (words := supply_words(weapon, who.sheet.holdings)):
        return roll
    roll = roll._replace(brief=", ".join(filter(None, [roll.brief, words])))
    if shots_left(weapon, who.sheet.holdings):
        return roll._replace(shoots=weapon.name)
    return roll._replace(
        note=f"It has {words} left, so another shot needs the game master’s leave."
    )


def _defenses(who: Combatant) -> Iterator[Roll]:
    yield Roll("defense:melee", DEFENSE, "Melee defense", who.defense(MELEE))
    yield Roll("defense:missile", DEFENSE, "Missile defense", who.defense(MISSILE))


def _grappling(who: Combatant) -> Iterator[Roll]:
    for blow, powerful, words in grappling.moves(who.sheet):
        brief = "powerful" if powerful else "quick"
        yield _attack(
            who, f"grapple:{blow.name}", GRAPPLING, blow, brief, f"{blow.attack.note} {words}"
        )
    resisting = who.defense(GRAPPLE)
    yield Roll("defense:hold", GRAPPLING, "Resist a hold", resisting)
    braced = extended(resisting, grappling.leverage(who.sheet))
    yield Roll("defense:takedown", GRAPPLING, "Resist a takedown or disarm", braced)


def _mounted(who: Combatant) -> Iterator[Roll]:
    if who.rules.mounted_combat:
        for name, ability, difficulty, note in hazards.MOUNTED_CHECKS:
            modifier = Value("mounted", [hazards.skill(who.sheet, ability)])
            against = f"against {difficulty}"
            yield Roll(f"mounted:{name}", MOUNTED, name, modifier, note, None, difficulty, against)


def spends_an_aim(who: Combatant, blow: Blow) -> bool:
    """Whether making this attack uses up a bonus."""
    flanks = who.play.aimed or who.play.position == FLANKING
    return blow.kind != GRAPPLE and (
        flanks or (blow.kind == MISSILE and bool(who.position.after_aim))
    )


def ram(who: Combatant, vehicle_agility: Number) -> Roll:
    note = "If it succeeds, the target hits back without a roll."
    return Roll("mounted:Ram", MOUNTED, "Ram", hazards.ram(who.sheet, vehicle_agility), note)


def set_against(blow: Blow, target: Combatant, foe: str, circumstances: Collection[str]) -> Strike:
    """`foe` is what the attacker is to the target."""
    defense = target.defense(blow.kind, foe, circumstances)
    if blow.takedown:
        defense = extended(defense, grappling.leverage(target.sheet))
    return Strike(blow, target.sheet, defense)
