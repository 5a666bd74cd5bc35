"""Templates, which describe a species, and their price."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from rules import drawings
from rules.abilities import Ability, TemplateAbility, template_ability_price
from rules.character import Picture
from rules.equipment import NaturalArmor, NaturalWeapon
from rules.explain import Term, Value
from rules.kinds import Flag, Level, Span
from rules.numbers import Number, ratio, show, signed
from rules.parts import Entry, Rows
from rules.scale import level_for, triangle
from rules.traits import TRAITS

MISSING_HAND = -5


class Attribute(NamedTuple):
    least: int
    most: int
    free_at: int
    multiplier: int

    def price(self, level: Number) -> Number:
        return self.multiplier * triangle(level - self.free_at)

    def level_for(self, points: Number) -> Number:
        return self.free_at + level_for(ratio(points, self.multiplier))

    def kind(self, label: str, help: str) -> Level:
        return Level(label, help, least=self.least, most=self.most)


SPEED = Attribute(-1, 5, 2, 5)
AGILITY = ABSORPTION = Attribute(0, 10, 5, 3)
POWER = Attribute(0, 16, 8, 2)
ATTRIBUTES = {"speed": SPEED, "agility": AGILITY, "absorption": ABSORPTION, "power": POWER}


@dataclass(frozen=True, kw_only=True)
class Template(Entry):
    speed: Annotated[Number, SPEED.kind("Speed", "Actions and strides in a turn.")]
    agility: Annotated[Number, AGILITY.kind("Agility", "Hitting, and not being hit.")]
    absorption: Annotated[Number, ABSORPTION.kind("Absorption", "Damage shrugged off.")]
    power: Annotated[Number, POWER.kind("Power", "Damage dealt and mass carried.")]
    mass: Annotated[
        tuple[Number, Number] | None, Span("Mass", "Like 40 to 100 kg.", unit="kg", null=True)
    ] = None
    height: Annotated[
        tuple[Number, Number] | None, Span("Height", "Like 1.4 to 2 m.", unit="m", null=True)
    ] = None
    build_range: Annotated[
        Number, Level("Build range", "How far members differ: 0 machines, 1 usual, 2 mutants.")
    ] = 1
    playable: Annotated[bool, Flag("Playable", "Players may choose it.")] = True
    abilities: Annotated[
        tuple[TemplateAbility, ...],
        Rows("Abilities", of=TemplateAbility, most=500, unique="ability"),
    ] = ()
    natural_weapons: Annotated[
        tuple[NaturalWeapon, ...], Rows("Natural weapons", of=NaturalWeapon, most=50, unique="name")
    ] = ()
    natural_armor: Annotated[
        tuple[NaturalArmor, ...], Rows("Natural armor", of=NaturalArmor, most=50, unique="name")
    ] = ()
    portrait: Annotated[str | None, Picture("Picture", null=True)] = None
    emblem: Annotated[str | None, drawings.SPECIES] = None
    traits: Annotated[tuple[str, ...], TRAITS] = ()

    @cached_property
    def attribute_terms(self) -> list[Term]:
        return [
            Term(f"{name.title()} {show(level)}", attribute.price(level))
            for name, attribute in ATTRIBUTES.items()
            for level in [getattr(self, name)]
        ]

    @cached_property
    def natural_terms(self) -> list[Term]:
        armor = [Term(piece.name, piece.plain_price.number) for piece in self.natural_armor]
        return limb_terms(self.natural_weapons) + armor

    def plain_price(self, abilities: Mapping[str, Ability]) -> Value:
        """Without its traits, which `Game.price_of` adds."""
        terms = list(self.attribute_terms)
        for row in self.abilities:
            price = template_ability_price(abilities[row.ability], row.modifier)
            terms.append(Term(f"{row.ability} {signed(row.modifier)}", price))
        return Value("templates", terms + self.natural_terms, "points")


def hands_price(weapons: Iterable[NaturalWeapon]) -> Value:
    hands = [
        w.dexterity for w in weapons if w.dexterity is not None for _ in range(min(2, w.quantity))
    ]
    best, second = sorted([*hands, MISSING_HAND, MISSING_HAND], reverse=True)[:2]

    def named(dexterity: Number) -> str:
        return "missing" if dexterity == MISSING_HAND else f"dexterity {show(dexterity)}"

    terms = [
        Term(f"Best hand, twice: {named(best)}", 2 * best),
        Term(f"Second hand: {named(second)}", second),
    ]
    return Value("hands", terms, "points")


def limb_terms(weapons: tuple[NaturalWeapon, ...]) -> list[Term]:
    terms = [Term(weapon.name, weapon.plain_price.number) for weapon in weapons]
    handed = any(weapon.dexterity is not None for weapon in weapons)
    return [*terms, Term("Hands" if handed else "No hands", hands_price(weapons).number)]
