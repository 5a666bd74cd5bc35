"""What a character can do with each weapon."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.abilities import Ratings
from rules.body import Body
from rules.character import WIELDED
from rules.equipment import AnyWeapon, Weapon
from rules.explain import Absent, Explained, Term, Value, at_least, at_most, times
from rules.numbers import HALF, Number, count, show
from rules.ruleset import Ruleset
from rules.template import Template
from rules.turns import powerful_bonus

EASY, DIFFICULT, UNWIELDY, TOO_SMALL, TOO_BIG = (
    "easy",
    "difficult",
    "unwieldy",
    "too_small",
    "too_big",
)
HANDY = (EASY, DIFFICULT)
UNUSABLE = (TOO_SMALL, TOO_BIG)
UNWIELDY_SHORTFALL = 5
NATURAL = "natural"

_NO_PARRY = Absent("attacks", "Only melee weapons parry.")
_NO_RANGE = Absent("attacks", "Only a weapon with a pull has a maximum range.")
_NO_POWERFUL = Absent("attacks", "Only an easy or difficult melee weapon makes powerful attacks.")

_TOO_SLOW = "Effective speed is too low for a powerful attack."


class Usability(NamedTuple):
    grade: str
    reason: str

    @property
    def label(self) -> str:
        return self.grade.replace("_", " ")


class Attack(NamedTuple):
    weapon: AnyWeapon
    state: str  # NATURAL, or the state of its inventory entry
    usability: Usability
    attacks: Value
    attack: Value
    parry: Explained
    damage: Value
    powerful_damage: Explained
    reach: Value
    max_range: Explained

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def melee(self) -> bool:
        return self.weapon.kind == "melee"

    @property
    def ready(self) -> bool:
        return self.state == NATURAL or self.state in WIELDED


def usability(weapon: AnyWeapon, power: Number, strength: Number, rules: Ruleset) -> Usability:
    """`power` is the template's: a build does not change which weapons fit."""
    if not isinstance(weapon, Weapon):
        return Usability(EASY, "Natural weapons are always easy.")
    if weapon.size is not None and weapon.size != power:
        gap = power - weapon.size
        reason = f"It is made for size {show(weapon.size)}; the template's power is {show(power)}."
        if max(gap, -gap) > rules.size_tolerance:
            return Usability(TOO_SMALL if gap > 0 else TOO_BIG, reason)
        return Usability(EASY if gap > 0 else UNWIELDY, reason)
    needed = weapon.strength_requirement(power).number
    reason = f"It is the right size, and needs strength {show(needed)}; you have {show(strength)}."
    if strength >= needed:
        return Usability(EASY, reason)
    return Usability(DIFFICULT if needed - strength < UNWIELDY_SHORTFALL else UNWIELDY, reason)


def attack_rate(weapon: AnyWeapon, grade: str, actions: Number) -> Value:
    reload_turns = weapon.reload_turns if isinstance(weapon, Weapon) else 0
    return _attack_rate(weapon.kind == "bow", reload_turns, grade, actions)


@lru_cache(maxsize=1000)
def _attack_rate(bow: bool, turns: int, grade: str, actions: Number) -> Value:
    if grade in UNUSABLE:
        return Value("attack-rate", [Term("Unusable", 0)])
    if bow and grade == UNWIELDY:
        return Value("attack-rate", [Term("An unwieldy bow cannot be drawn", 0)])
    terms = [Term("Actions", actions)]
    if grade != EASY:
        terms.append(at_most(1, grade.title()))
    if bow:
        terms.append(times("Drawing between shots", HALF))
    if turns:
        terms.append(at_most(Fraction(1, turns + 1), f"{count(turns, 'turn')} to reload"))
    return Value("attack-rate", terms)


def _bonus(label: str, amount: Number) -> list[Term]:
    return [Term(label, amount)] if amount else []


@dataclass(frozen=True)
class Wielder:
    rules: Ruleset
    template: Template
    body: Body
    ratings: Ratings
    speed: Number
    actions: Number

    @cached_property
    def strength(self) -> Number:
        return self.ratings.role("strength").amount

    @cached_property
    def _powerful_bonus(self) -> list[Term] | None:
        return powerful_bonus(self.speed, self.rules)

    def attack_with(self, weapon: AnyWeapon, state: str) -> Attack:
        body = self.body
        melee = weapon.kind == "melee"
        listed = isinstance(weapon, Weapon)
        fit = usability(weapon, self.template.power, self.strength, self.rules)
        skill = [self.ratings.term(weapon.ability)]
        if weapon.kind in ("bow", "gun"):
            size = weapon.size if isinstance(weapon, Weapon) else None
            damage = [Term("Size", self.template.power if size is None else size)]
        else:
            skill.append(Term("Agility", body.agility.number))
            damage = [Term("Power", body.power.number)]
        damage += _bonus("Power bonus", weapon.power)

        reach = [Term(weapon.name, weapon.reach)]
        if melee and listed:
            reach.insert(0, Term("Body's reach", body.reach.number))
        elif melee:
            reach += [*_bonus("Reach change", body.reach_change), at_least(0)]

        parry: Explained = _NO_PARRY
        powerful: Explained = _NO_POWERFUL
        if melee:
            parry = Value("attacks", skill + _bonus("Parry bonus", weapon.parry))
        if melee and fit.grade in HANDY:
            preset, extra = self.rules.preset, self._powerful_bonus
            powerful = Value(preset, damage + extra) if extra else Absent(preset, _TOO_SLOW)
        return Attack(
            weapon=weapon,
            state=state,
            usability=fit,
            attacks=attack_rate(weapon, fit.grade, self.actions),
            attack=Value("attacks", skill + _bonus("Attack bonus", weapon.attack)),
            parry=parry,
            damage=Value("attacks", damage),
            powerful_damage=powerful,
            reach=Value("attacks", reach, "m"),
            max_range=weapon.max_range if isinstance(weapon, Weapon) else _NO_RANGE,
        )


class AttackGroup(NamedTuple):
    """Attacks with the same figures. The first stands for them all."""

    attacks: tuple[Attack, ...]

    @property
    def first(self) -> Attack:
        return self.attacks[0]

    @property
    def title(self) -> str:
        """Such as "Unarmed Strikes, Weapon Hands"."""
        return ", ".join(dict.fromkeys(attack.name for attack in self.attacks))


def grouped_attacks(attacks: Iterable[Attack]) -> list[AttackGroup]:
    """The weapons in hand come first, then natural weapons, then what is carried."""
    order = (*WIELDED, NATURAL, "carried")
    alike: dict[tuple[object, ...], list[Attack]] = {}
    for attack in sorted(attacks, key=lambda attack: order.index(attack.state)):
        alike.setdefault(_likeness(attack), []).append(attack)
    return [AttackGroup(tuple(group)) for group in alike.values()]


def _likeness(attack: Attack) -> tuple[object, ...]:
    """Two different items are never alike, since each is drawn, loaded and thrown by itself."""
    weapon = attack.weapon
    if attack.state != NATURAL:
        return attack.state, weapon.name
    figures = (attack.attacks, attack.attack, attack.parry, attack.damage, attack.reach)
    qualities = weapon.kind, weapon.damage_kind, weapon.sharpness, weapon.grapple
    return *qualities, *(each.number for each in figures)


def in_slot(attacks: Iterable[Attack], slot: str) -> Attack | None:
    return next((attack for attack in attacks if attack.state == slot), None)


def melee_defense(agility: Number, attacks: Iterable[Attack]) -> Value:
    best = Value("defense", [Term("Agility", agility)], note="No parry beats agility.")
    for attack in attacks:
        parry = attack.parry
        able = attack.ready and attack.usability.grade in HANDY
        if able and isinstance(parry, Value) and parry.number > best.number:
            best = Value("defense", parry.terms, note=f"The best parry, with {attack.name}.")
    return best


def secondary_obstacle(attacks: tuple[Attack, ...]) -> str | None:
    """Why the weapon wielded as secondary gives no attack."""
    primary, secondary = in_slot(attacks, "primary"), in_slot(attacks, "secondary")
    if secondary and secondary.usability.grade != EASY:
        return (
            f"A secondary weapon must be easy, and {secondary.name} is {secondary.usability.label}."
        )
    if secondary and primary and primary.usability.grade not in HANDY:
        return f"{primary.name} is {primary.usability.label}, which rules out a secondary weapon."
    return None


class Secondary(NamedTuple):
    attack: Attack | None
    reason: str


def secondary_attack(attacks: tuple[Attack, ...], wielder: Wielder) -> Secondary:
    if not (wielder.speed > 0 if wielder.rules.real_time else wielder.speed >= 1):
        return Secondary(None, "Effective speed is too low.")
    if obstacle := secondary_obstacle(attacks):
        return Secondary(None, obstacle)
    if secondary := in_slot(attacks, "secondary"):
        return Secondary(secondary, f"{secondary.name} is an easy secondary weapon.")
    if in_slot(attacks, "primary"):
        return Secondary(None, "Wield an easy weapon as secondary to get one.")
    limbs = wielder.body.natural_weapons
    if sum(weapon.quantity for weapon in limbs) < 2:
        return Secondary(None, "It takes two natural weapons, or an easy secondary weapon.")
    # The best natural weapon leads, so the second is its twin or the next best.
    ranked = sorted(zip(attacks, limbs, strict=False), key=lambda pair: -pair[0].damage.number)
    second = ranked[0] if ranked[0][1].quantity > 1 else ranked[1]
    return Secondary(second[0], "Nothing is wielded, and there are two or more natural weapons.")
