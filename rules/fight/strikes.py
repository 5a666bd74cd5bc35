"""One attack: the roll, and the harm that it does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from rules.attacks import NATURAL, Attack
from rules.cover import FACES, protection
from rules.explain import ROUND_DOWN, Term, Value, at_least, times
from rules.fight.positions import MELEE, MISSILE
from rules.numbers import HALF, Number
from rules.sheet import Sheet

SUCCESS, HALF_SUCCESS, FAILURE = "success", "half success", "failure"
RESULTS = {SUCCESS: 1, HALF_SUCCESS: 0, FAILURE: -1}  # the barest whole level of each
RULED = "Ruled otherwise"
LEAST_STUN = 2  # of a choke or a fall

Dice = tuple[int, int]  # the attacker's die, then the defender's
THROWS: tuple[Dice, ...] = tuple(product(FACES, FACES))


@dataclass(frozen=True)
class Blow:
    """An attack before it has a target."""

    name: str
    kind: str  # MELEE, MISSILE or GRAPPLE
    attack: Value
    damage: Value | None
    sharpness: Number | None = None
    damage_kind: str = "blunt"
    always_stuns: tuple[str, ...] = ()  # the results that do at least LEAST_STUN
    takedown: bool = False  # the defender adds power and strength too


class Harm(NamedTuple):
    lasting: Number = 0
    stun: Number = 0


class StrikeOutcome(NamedTuple):
    level: Value
    result: str
    amount: Value
    harm: Harm


def result_of(level: Number) -> str:
    if 2 * level >= 1:
        return SUCCESS
    return FAILURE if 2 * level <= -1 else HALF_SUCCESS


def blow_with(attack: Attack, powerful: bool = False) -> Blow:
    """With `powerful`, a weapon that can make no powerful attack makes a normal one."""
    heavy = attack.powerful_damage
    damage = heavy if powerful and isinstance(heavy, Value) else attack.damage
    weapon, kind = attack.weapon, MELEE if attack.melee else MISSILE
    return Blow(attack.name, kind, attack.attack, damage, weapon.sharpness, weapon.damage_kind)


def at_hand(sheet: Sheet) -> list[Attack]:
    """The wielded weapons, then the natural ones."""
    ready = (attack for attack in sheet.attacks if attack.ready)
    return sorted(ready, key=lambda attack: (attack.state == NATURAL, attack.state))


def extended(value: Value, terms: Iterable[Term]) -> Value:
    return Value(value.rule, [*value.terms, *terms], value.unit, value.note)


def standing_defense(target: Sheet, kind: str) -> Value:
    return target.missile_defense if kind == MISSILE else target.melee_defense


class Strike:
    """A blow at a target, who is standing unless another `defense` is given."""

    def __init__(self, blow: Blow, target: Sheet, defense: Value | None = None) -> None:
        self.blow = blow
        self.defense = defense or standing_defense(target, blow.kind)
        self.absorption = target.body.absorption.number
        kind, special = blow.damage_kind, target.rules.special_armor
        self.armor: Mapping[int, Term] = {
            face: Term(piece.name, -piece.absorption_against(kind, special))
            for face, piece in protection(target.armor, kind, target.rules).items()
        }

    @property
    def signature(self) -> tuple[object, ...]:
        """Strikes that share this have the same odds."""
        blow, armor = self.blow, tuple(term.amount for term in self.armor.values())
        damage = None if blow.damage is None else blow.damage.number - self.absorption
        lead = blow.attack.number - self.defense.number
        return lead, damage, armor, blow.sharpness, blow.always_stuns

    def level(self, dice: Dice) -> Value:
        """The terms of an attack and of a defense are all added, so they can be listed here."""
        theirs = [Term(f"Defense: {term.label}", -term.amount) for term in self.defense.terms]
        own = [Term("Attacker's die", dice[0]), *self.blow.attack.terms]
        terms = [*own, Term("Defender's die", -dice[1]), *theirs]
        return Value("roll", [term for term in terms if term.amount])

    def amount(self, result: str, armor: Term | None) -> tuple[Value, bool]:
        """The harm of a result, and whether it is only the stun that this blow always does."""
        if result == FAILURE or self.blow.damage is None:
            terms = [Term("No hit" if result == FAILURE else "No damage", 0)]
        else:
            terms = [Term("Damage", self.blow.damage.number), Term("Absorption", -self.absorption)]
            terms += [armor, at_least(0)] if armor else [at_least(0)]
            terms += [times("Half success", HALF), ROUND_DOWN] if result == HALF_SUCCESS else []
        amount = Value("harm", terms)
        if result in self.blow.always_stuns and amount.number < LEAST_STUN:
            return extended(amount, [at_least(LEAST_STUN, self.blow.name)]), True
        return amount, False

    def harm_at(self, level: Number, amount: Value, only_stun: bool = False) -> Harm:
        sharpness = self.blow.sharpness
        lasts = sharpness is not None and max(0, level) >= sharpness and not only_stun
        return Harm(lasting=amount.number) if lasts else Harm(stun=amount.number)

    def resolve(self, dice: Dice, ruled: str = "") -> StrikeOutcome:
        """A result that is `ruled` stands, whatever the dice say."""
        level = self.level(dice)
        if ruled and ruled != result_of(level.number):
            level = extended(level, [Term(RULED, RESULTS[ruled] - level.number)])
        result = result_of(level.number)
        amount, only_stun = self.amount(result, self.armor.get(dice[1]))
        return StrikeOutcome(level, result, amount, self.harm_at(level.number, amount, only_stun))

    def table(self, limited: bool = False) -> dict[Dice, tuple[str, Harm]]:
        """What `resolve` gives for all 36 throws. `limited` makes a success a half success."""
        lead = self.blow.attack.number - self.defense.number
        amounts: dict[tuple[str, Term | None], tuple[Value, bool]] = {}
        # Only the gap between the dice and the armor that is met tell throws apart.
        cells: dict[tuple[int, Term | None], tuple[str, Harm]] = {}
        table = {}
        for dice in THROWS:
            gap, armor = key = dice[0] - dice[1], self.armor.get(dice[1])
            if key not in cells:
                level = lead + gap
                result = result_of(level)
                if result == SUCCESS and limited:
                    level, result = 0, HALF_SUCCESS
                if (result, armor) not in amounts:
                    amounts[result, armor] = self.amount(result, armor)
                cells[key] = result, self.harm_at(level, *amounts[result, armor])
            table[dice] = cells[key]
        return table
