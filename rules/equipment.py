"""Weapons, armor and gear. A `plain_price` is the formula's: `Game.price_of` gives the whole."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, ClassVar

from rules import drawings
from rules.explain import ROUND_UP, Absent, Explained, Term, Value, at_least, over, times
from rules.kinds import Amount, Choice, Choices, Count, Flag, Level, Money, Points, Sharpness
from rules.numbers import Number, ratio, show, show_exact, signed
from rules.parts import Entry, Named, Ref, Row
from rules.scale import triangle
from rules.tables import capacity_at, weapon_mass_at
from rules.traits import TRAITS

WEAPON_KINDS = {"melee": "Melee", "thrown": "Thrown", "bow": "Bow", "gun": "Gun"}
DAMAGE_KINDS = {"blunt": "Blunt", "cutting": "Cutting", "impaling": "Impaling"}
BONUS_PRICES = {"power": 3, "attack": 3, "parry": 2, "grapple": 2}
POINTS_PER_METRE = 2
USUAL_WEARER = 100  # kg, for a template with no mass range
SHAPES = {"mace-like": -1, "sword-like": 0, "fist-like": 1}
COST = Money("Cost", "What buying one takes from the purse, in play.", null=True)
FIXED_POINTS = Points("Set price", "Replaces the formula. Empty works it out.", null=True)


def _bonus(label: str, help: str) -> Level:
    return Level(label, help, least=-10, most=10, sign=True)


def sharpness_price(sharpness: Number | None) -> Number:
    if sharpness is None:
        return 0
    return 10 - 2 * sharpness if sharpness <= 4 else ratio(8, sharpness)


@dataclass(frozen=True, kw_only=True)
class AnyWeapon(Named):
    kind: Annotated[str, Choice("Kind", options=WEAPON_KINDS)] = "melee"
    ability: Annotated[str | None, Ref("Ability", to="abilities", null=True)] = None
    reach: Annotated[Number, Amount("Reach", "A missile's effective range.", unit="m")] = 0
    sharpness: Annotated[
        Number | None, Sharpness("Sharpness", "Lower is sharper. Empty only stuns.", null=True)
    ] = None
    power: Annotated[Number, _bonus("Power bonus", "Adds to damage.")] = 0
    attack: Annotated[Number, _bonus("Attack bonus", "Adds to the roll to hit.")] = 0
    parry: Annotated[Number, _bonus("Parry bonus", "Adds to defense.")] = 0
    grapple: Annotated[Number, _bonus("Grapple bonus", "Adds to holds and takedowns.")] = 0
    damage_kind: Annotated[str, Choice("Damage kind", options=DAMAGE_KINDS)] = "blunt"

    def price_terms(self) -> list[Term]:
        terms = [
            Term(f"Reach {show_exact(self.reach, 'm')}", POINTS_PER_METRE * self.reach),
            Term(f"Sharpness {show(self.sharpness)}", sharpness_price(self.sharpness)),
        ]
        for name, multiplier in BONUS_PRICES.items():
            if bonus := getattr(self, name):
                terms.append(Term(f"{name.title()} {signed(bonus)}", multiplier * triangle(bonus)))
        return terms

    @cached_property
    def plain_price(self) -> Value:
        return Value("weapon-price", self.price_terms(), "points")


@dataclass(frozen=True, kw_only=True)
class NaturalWeapon(AnyWeapon, Row):
    quantity: Annotated[int, Count("Quantity", least=1)] = 1
    dexterity: Annotated[
        Number | None,
        Level("Dexterity", "0 is a very good hand. Empty is no hand.", least=-4, most=0, null=True),
    ] = None
    free: Annotated[bool, Flag("Free", "Costs nothing as a weapon.")] = False

    def price_terms(self) -> list[Term]:
        if self.free:
            return [Term("Marked free", 0)]
        return super().price_terms() + ([Term("More than one", 1)] if self.quantity > 1 else [])


@dataclass(frozen=True, kw_only=True)
class Weapon(AnyWeapon, Entry):
    mass: Annotated[Number, Amount("Mass", unit="kg")] = 0
    size: Annotated[
        Number | None,
        Level("Size", "The power it is made for (human 8). Empty fits all.", most=16, null=True),
    ] = None
    strength: Annotated[
        Number | None, Level("Strength requirement", "Empty works it out.", null=True)
    ] = None
    hands: Annotated[int, Count("Hands")] = 1
    pull: Annotated[
        Number | None,
        Level("Pull", "A bow's draw or a gun's kick.", least=-10, most=10, null=True, sign=True),
    ] = None
    reload_turns: Annotated[int, Count("Reload turns", "A musket takes 9.")] = 0
    shots: Annotated[int | None, Count("Shots", "The size of its clip.", null=True)] = None
    ammunition: Annotated[
        str | None,
        Ref("Ammunition", "The gear that each shot uses.", to="items", gear_only=True, null=True),
    ] = None
    emblem: Annotated[str | None, drawings.WEAPONS] = None
    traits: Annotated[tuple[str, ...], TRAITS] = ()
    fixed_points: Annotated[Number | None, FIXED_POINTS] = None
    cost: Annotated[Number | None, COST] = None

    states: ClassVar = ("primary", "secondary", "carried", "stored")

    def strength_requirement(self, wielder_power: Number) -> Value:
        return self._own_requirement or self._requirement_at(wielder_power)

    @cached_property
    def _own_requirement(self) -> Value | None:
        return None if self.size is None else self._requirement_at(self.size)

    def _requirement_at(self, size: Number) -> Value:
        if self.strength is not None:
            return Value("usability", [Term("As listed", self.strength)])
        if self.kind == "bow" and self.pull is not None:
            return Value("usability", [Term("Pull", self.pull), at_least(0)])
        per_point = over(
            f"Mass per strength point at size {show(size)}", weapon_mass_at(size), "kg"
        )
        mass = Term("Mass", self.mass, unit="kg")
        return Value("usability", [mass, per_point, ROUND_UP, Term("", -1), at_least(0)])

    @cached_property
    def max_range(self) -> Explained:
        if self.pull is None:
            return Absent("weapon-price", "Only a weapon with a pull has a maximum range.")
        pull = Term(f"20 m for each of pull {signed(self.pull)}", 20 * self.pull)
        return Value("weapon-price", [Term("", 120), pull, at_least(20)], "m")

    def suggested_mass(self, shape: str, wielder_power: Number = 8) -> Number:
        size = wielder_power if self.size is None else self.size
        return capacity_at(size + self.power - 5 + SHAPES[shape])


@dataclass(frozen=True, kw_only=True)
class NaturalArmor(Named, Row):
    cover: Annotated[Number, Level("Cover", "How many faces of the die it covers.", most=6)]
    absorption: Annotated[Number, Level("Absorption", "Taken off the harm of a hit.")]
    special_against: Annotated[
        tuple[str, ...], Choices("Special against", options=DAMAGE_KINDS, most=2)
    ] = ()
    special_bonus: Annotated[Number, Level("Special bonus", "More absorption against those.")] = 0

    @cached_property
    def plain_price(self) -> Value:
        plain = triangle(self.absorption)
        extra = ratio(self.cover * (triangle(self.absorption + self.special_bonus) - plain), 3)
        label = f"Cover {show(self.cover)} at absorption {show(self.absorption)}"
        special = [
            Term(f"{signed(self.special_bonus)} against {kind}", extra)
            for kind in self.special_against
        ]
        return Value("armor", [Term(label, self.cover * plain), *special], "points")

    @property
    def special_label(self) -> str:
        """The game's own shorthand, such as "Cut +1" or "B/I +2"."""
        if not (self.special_against and self.special_bonus):
            return ""
        letters = 3 if len(self.special_against) == 1 else 1
        kinds = "/".join(kind[:letters].title() for kind in self.special_against)
        return f"{kinds} {signed(self.special_bonus)}"

    def absorption_against(self, damage_kind: str, special_armor: bool) -> Number:
        special = special_armor and damage_kind in self.special_against
        return self.absorption + (self.special_bonus if special else 0)


@dataclass(frozen=True, kw_only=True)
class Armor(NaturalArmor, Entry):
    mass: Annotated[
        Number | None, Amount("Mass", "Empty fits it to the wearer.", unit="kg", null=True)
    ] = None
    mass_percent: Annotated[
        Number | None,
        Amount(
            "Mass percent", "Of the wearer, per cover. Empty uses absorption.", unit="%", null=True
        ),
    ] = None
    hands: Annotated[int, Count("Hands", "A shield takes 1.")] = 0
    emblem: Annotated[str | None, drawings.ARMOR] = None
    traits: Annotated[tuple[str, ...], TRAITS] = ()
    fixed_points: Annotated[Number | None, FIXED_POINTS] = None
    cost: Annotated[Number | None, COST] = None

    states: ClassVar = ("worn", "carried", "stored")

    def mass_for(self, wearer_mass: tuple[Number, Number] | None) -> Value:
        if self.mass is not None:
            return Value("armor", [Term("As listed", self.mass)], "kg")
        percent = self.absorption if self.mass_percent is None else self.mass_percent
        return _fitted_mass(wearer_mass[1] if wearer_mass else USUAL_WEARER, percent, self.cover)


@lru_cache(maxsize=1000)
def _fitted_mass(wearer: Number, percent: Number, cover: Number) -> Value:
    terms = [Term("Top of the template's mass", wearer), times("Mass percent", percent)]
    return Value("armor", [*terms, times("Cover", cover), over("", 100)], "kg")


@dataclass(frozen=True, kw_only=True)
class Gear(Entry):
    mass: Annotated[Number, Amount("Mass", unit="kg")] = 0
    points: Annotated[Number, Points("Price")] = 0
    holds: Annotated[
        Number | None, Amount("Holds", "Makes it a container.", unit="kg", null=True)
    ] = None
    emblem: Annotated[str | None, drawings.GEAR] = None
    traits: Annotated[tuple[str, ...], TRAITS] = ()
    cost: Annotated[Number | None, COST] = None

    states: ClassVar = ("carried", "stored")

    @cached_property
    def plain_price(self) -> Value:
        return Value("load", [Term("As listed", self.points)], "points")


Item = Weapon | Armor | Gear
ITEM_TYPES: dict[str, type[Item]] = {"weapons": Weapon, "armor": Armor, "gear": Gear}
