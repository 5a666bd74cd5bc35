"""A game: its rules, its catalogue and its characters."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, NamedTuple

from rules.abilities import Ability
from rules.campaign import (
    MOST_CHAPTERS,
    MOST_NOTES,
    MOST_STASHES,
    Cover,
    Encounter,
    Note,
    Private,
    Stash,
)
from rules.character import Character, InventoryEntry
from rules.equipment import Armor, Gear, Item, Weapon
from rules.explain import SET, Term, Value
from rules.kinds import Count, Flag, Key, Kind, Text
from rules.numbers import Number
from rules.occupation import Occupation
from rules.parts import Nested, Part, Rows, kinds_of
from rules.references import SHELVES
from rules.ruleset import Ruleset
from rules.spelling import Refused
from rules.template import Template
from rules.traits import MOST_TRAITS, Trait

MOST_ROWS = 20_000
MOST_FOLLOWED = 5
KEYED_LISTS = (*SHELVES, "notes")


@dataclass(frozen=True, kw_only=True)
class Imprint(Part):
    """What makes a game file an edition of a setting."""

    id: Annotated[str, Key("Id", "The same in every edition.", required=True)]
    edition: Annotated[int, Count("Edition", least=1, most=10**9)]
    author: Annotated[str, Text("Byline")] = ""
    changes: Annotated[str, Text("What changed", long=True)] = ""
    based_on: Annotated[str, Text("Based on", "Other settings, one to a line.", long=True)] = ""


class Followed(NamedTuple):
    """A setting that a game follows, as that game's file has it."""

    last: "Game"  # the edition last taken
    leads: bool  # It gives the rules.
    links: dict[str, str]  # the file's place for each of the edition's that the game has
    same_pictures: tuple[str, ...] = ()  # places in `last` whose picture is in the file already
    names: dict[str, str] = {}  # of the file's linked places, in case an editor drops their keys


class Enclosed(Kind):
    """What a game follows, as one `data:` address."""


@dataclass(frozen=True, kw_only=True)
class Game(Cover):
    """Its parts refer to each other by their exact names."""

    setting: Annotated[Imprint | None, Nested("Setting", of=Imprint, null=True)] = None
    rules: Annotated[Ruleset, Nested("Rules", of=Ruleset)] = field(default_factory=Ruleset)
    abilities: Annotated[tuple[Ability, ...], Rows("Abilities", of=Ability, most=500)] = ()
    traits: Annotated[tuple[Trait, ...], Rows("Traits", of=Trait, most=MOST_TRAITS)] = ()
    templates: Annotated[tuple[Template, ...], Rows("Templates", of=Template, most=MOST_ROWS)] = ()
    weapons: Annotated[tuple[Weapon, ...], Rows("Weapons", of=Weapon, most=MOST_ROWS)] = ()
    armor: Annotated[tuple[Armor, ...], Rows("Armor", of=Armor, most=MOST_ROWS)] = ()
    gear: Annotated[tuple[Gear, ...], Rows("Gear", of=Gear, most=MOST_ROWS)] = ()
    occupations: Annotated[
        tuple[Occupation, ...], Rows("Occupations", of=Occupation, most=500)
    ] = ()
    characters: Annotated[
        tuple[Character, ...], Rows("Characters", of=Character, most=MOST_ROWS)
    ] = ()
    stashes: Annotated[tuple[Stash, ...], Rows("Stashes", of=Stash, most=MOST_STASHES)] = ()
    notes: Annotated[tuple[Note, ...], Rows("Notes", of=Note, most=MOST_NOTES)] = ()
    encounters: Annotated[
        tuple[Encounter, ...], Rows("Encounters", of=Encounter, most=MOST_ROWS)
    ] = ()
    open_sheets: Annotated[bool, Flag("Open sheets")] = False
    private: Annotated[Private, Nested("Private", of=Private)] = field(default_factory=Private)
    left_out: Annotated[str, Text("Left out", "What its download could not take.", long=True)] = ""
    follows: Annotated[
        tuple[Followed, ...],
        Enclosed("Follows", "Only the app writes it."),
    ] = ()

    def clashes(self) -> Iterator[tuple[str, str]]:
        if (count := sum(each.chapter for each in self.notes)) > MOST_CHAPTERS:
            yield "notes", f"A game has at most {MOST_CHAPTERS} chapters; this has {count}."

    @property
    def imprint(self) -> Imprint:
        """For a game that is known to be an edition."""
        assert self.setting
        return self.setting

    @property
    def edition_title(self) -> str:
        return f"edition {self.imprint.edition} of {self.name}"

    @property
    def chapters(self) -> tuple[Note, ...]:
        """The notes that are in its book, in their order."""
        return tuple(each for each in self.notes if each.chapter and each.shared)

    @cached_property
    def ability(self) -> dict[str, Ability]:
        return {ability.name: ability for ability in self.abilities}

    @cached_property
    def trait(self) -> dict[str, Trait]:
        return {trait.name: trait for trait in self.traits}

    @cached_property
    def template(self) -> dict[str, Template]:
        return {template.name: template for template in self.templates}

    @cached_property
    def occupation(self) -> dict[str, Occupation]:
        return {occupation.name: occupation for occupation in self.occupations}

    @cached_property
    def item(self) -> dict[str, Item]:
        items: tuple[Item, ...] = (*self.weapons, *self.armor, *self.gear)
        return {item.name: item for item in items}

    def price_of(self, entry: Template | Item) -> Value:
        """The formula's price with those of its traits, unless its author has set another."""
        if isinstance(entry, Template):
            price = entry.plain_price(self.ability)
        else:
            price = entry.plain_price
        if entry.traits:
            traits = [Term(name, self.trait[name].points) for name in entry.traits]
            price = Value(price.rule, [*price.terms, *traits], "points")
        if isinstance(entry, Weapon | Armor) and entry.fixed_points is not None:
            fixed = Term("Set by its author", entry.fixed_points, SET)
            price = Value(price.rule, [*price.terms, fixed], "points")
        return price

    def gear_priced_at(self, gear: Gear, price: Number) -> Gear:
        """With the points that, beside those of its traits, come to this price."""
        of_traits = self.price_of(replace(gear, points=0)).number
        if gear.traits and price < of_traits:
            raise Refused(f"Its traits alone cost {self.rules.show_cp(of_traits)}.")
        return replace(gear, points=kinds_of(Gear)["points"].read(price - of_traits))

    def item_of(self, entry: InventoryEntry) -> Item:
        return self.item[entry.item] if entry.item else Gear(name=entry.write_in, mass=entry.mass)

    @cached_property
    def character_with_id(self) -> dict[str | None, Character]:
        return {each.id: each for each in self.characters if each.id}

    @cached_property
    def riders_of(self) -> dict[str | None, list[Character]]:
        """By the id of their mount."""
        riders: dict[str | None, list[Character]] = {}
        for each in self.characters:
            if each.rides:
                riders.setdefault(each.rides, []).append(each)
        return riders
