"""A character's choices. Every total is worked out from these by `sheet`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

from rules.abilities import LEVELS
from rules.kinds import (
    Amount,
    Choice,
    Count,
    Flag,
    Id,
    Kind,
    Level,
    Moment,
    Money,
    Points,
    Tags,
    Text,
)
from rules.numbers import Number
from rules.parts import Named, Nested, Part, Ref, Refs, Row, Rows, Tally
from rules.plans.goals import PLAN, Goal
from rules.riding import Company
from rules.traits import TRAITS, Effect

STATES = {
    "primary": "Primary",
    "secondary": "Secondary",
    "worn": "Worn",
    "carried": "Carried",
    "stored": "Stored",
}
WIELDED = ("primary", "secondary")
IDLE = ("carried", "stored")
PROBLEMS = {
    "over_budget": "Over budget",
    "template_unplayable": "Template not playable",
    "ability_unavailable": "Ability unavailable",
    "level_limit": "Level limit",
    "trait_unavailable": "Trait unavailable",
    "disability_count": "Too many disabilities",
    "disability_points": "Disabilities refund too much",
    "occupation_requirement": "Occupation requirement",
    "occupation_count": "Number of occupations",
    "equipment_allowance": "Equipment allowance",
    "build_range": "Build range",
    "speed_bonus": "Speed bonus limit",
    "reach_change": "Reach change",
    "invalid_value": "Value ruled out",
    "body_range": "Mass or height",
    "hands": "Not enough hands",
    "weapon_unusable": "Weapon unusable",
    "secondary_weapon": "Secondary weapon",
    "container_full": "Container too full",
}
# The lists in which a problem's subject is found, where it is an entry of the game.
ABOUT = {
    "ability_unavailable": ("abilities",),
    "level_limit": ("abilities",),
    "trait_unavailable": ("traits",),
    "occupation_requirement": ("occupations",),
    "weapon_unusable": ("items",),
    "container_full": ("items",),
    "invalid_value": ("templates", "occupations", "items", "traits"),
}
MOST_ITEMS = 1000
MOST_JOURNAL_ENTRIES = 5000
MOST_COPIES = 30  # of one character in play, itself included
LOST = Count("Lost")
SPENT = Count("Spent uses")
COINS = Money("Coins")


class Picture(Kind):
    """An image as a `data:` address. The rules only carry it along."""


class Mention(Text):
    """A name, which need not be that of anything in the game."""


def _step(label: str, help: str) -> Level:
    return Level(label, help, least=-10, most=10, sign=True)


@dataclass(frozen=True, kw_only=True)
class Build(Part):
    power: Annotated[Number, _step("Power", "Adds to damage and carrying.")] = 0
    absorption: Annotated[Number, _step("Absorption", "Taken off the damage of every hit.")] = 0
    agility: Annotated[Number, _step("Agility", "Helps it to hit, and not to be hit.")] = 0


@dataclass(frozen=True, kw_only=True)
class InventoryEntry(Row):
    item: Annotated[str | None, Ref("Item", to="items", null=True)] = None
    # A one-off that no list has is written in, with its mass, in place of an item.
    write_in: Annotated[str, Text("Name")] = ""
    mass: Annotated[Number, Amount("Mass", unit="kg")] = 0
    quantity: Annotated[int, Count("Quantity", least=1)] = 1
    state: Annotated[str, Choice("State", options=STATES)] = "carried"
    id: Annotated[str | None, Id("Id", null=True, file_only=True)] = None
    inside: Annotated[str | None, Id("In", "The id of its container.", null=True)] = None
    found: Annotated[bool, Flag("Found in play", "The allowance ignores it.")] = False
    note: Annotated[str, Text("Note")] = ""

    @property
    def name(self) -> str:
        return self.item or self.write_in

    @property
    def title(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity}"

    def clashes(self) -> Iterator[tuple[str, str]]:
        if not self.name:
            yield "item", 'this key is required, unless a name is given as "write_in".'
        elif self.item and self.write_in:
            yield "write_in", 'Give either "item" or "write_in".'


Inventory = tuple[InventoryEntry, ...]
INVENTORY = Rows("Inventory", of=InventoryEntry, most=MOST_ITEMS)


@dataclass(frozen=True, kw_only=True)
class JournalEntry(Part):
    text: Annotated[str, Text("Entry", required=True, long=True)]
    by: Annotated[str, Text("By")] = ""
    at: Annotated[datetime | None, Moment("When", null=True)] = None


@dataclass(frozen=True, kw_only=True)
class Copy(Part):
    """One more of a game master's character in play, with wounds of its own."""

    lasting: Annotated[Number, Level("Lasting damage")] = 0
    stun: Annotated[Number, Level("Stun")] = 0


@dataclass(frozen=True, kw_only=True)
class Adjustment(Effect):
    """An injury, spell or ruling."""

    note: Annotated[str, Text("Note", required=True)]


@dataclass(frozen=True, kw_only=True)
class Waiver(Row):
    problem: Annotated[str, Choice("Problem", options=PROBLEMS)]
    about: Annotated[str, Mention("About")] = ""
    note: Annotated[str, Text("Note", required=True)]
    up_to: Annotated[
        Number | None, Amount("Up to", "How far past the limit; null for any amount.", null=True)
    ] = None

    def is_of(self, problem: str, about: str) -> bool:
        return (self.problem, self.about) == (problem, about)

    def covers(self, excess: Number | None) -> bool:
        return self.up_to is None or excess is None or excess <= self.up_to


@dataclass(frozen=True, kw_only=True)
class Character(Named):
    template: Annotated[str, Ref("Template", to="templates")]
    npc: Annotated[bool, Flag("Game master's character", "Has no budget to break.")] = False
    abilities: Annotated[
        Mapping[str, Number], Tally("Abilities", key=Ref("Ability", to="abilities"), each=LEVELS)
    ] = field(default_factory=dict)
    occupations: Annotated[tuple[str, ...], Refs("Occupations", to="occupations")] = ()
    traits: Annotated[tuple[str, ...], TRAITS] = ()  # those that it bought
    inventory: Annotated[Inventory, INVENTORY] = ()
    coins: Annotated[Number, COINS] = 0
    id: Annotated[str | None, Id("Id", null=True, file_only=True)] = None
    rides: Annotated[str | None, Id("Rides", "The id of its mount.", null=True)] = None
    build: Annotated[Build, Nested("Build", of=Build)] = field(default_factory=Build)
    lost: Annotated[
        Mapping[str, int], Tally("Lost", key=Text("Natural weapon", required=True), each=LOST)
    ] = field(default_factory=dict)
    speed_bonus: Annotated[Number, Level("Speed bonus", "More actions and strides.", sign=True)] = 0
    reach_change: Annotated[Number, Amount("Reach change", least=None, unit="m")] = 0
    mass: Annotated[Number | None, Amount("Mass", unit="kg", null=True)] = None
    height: Annotated[Number | None, Amount("Height", unit="m", null=True)] = None
    earned: Annotated[Number, Points("Earned")] = 0
    in_play: Annotated[bool, Flag("In play", "Its equipment allowance is closed.")] = False
    kits: Annotated[tuple[str, ...], Refs("Kits issued", to="occupations")] = ()
    plan: Annotated[tuple[Goal, ...], PLAN] = ()
    lasting: Annotated[Number, Level("Lasting damage")] = 0
    stun: Annotated[Number, Level("Stun")] = 0
    uses_spent: Annotated[
        Mapping[str, int], Tally("Spent uses", key=Ref("Trait", to="traits"), each=SPENT)
    ] = field(default_factory=dict)
    age: Annotated[str, Text("Age")] = ""
    sex: Annotated[str, Text("Sex")] = ""
    money: Annotated[str, Text("Money")] = ""
    notes: Annotated[str, Text("Private notes", long=True)] = ""
    tags: Annotated[
        tuple[str, ...], Tags("Tags", "Words to find it by, such as: goblins, Act 2.")
    ] = ()
    adjustments: Annotated[
        tuple[Adjustment, ...], Rows("Adjustments", of=Adjustment, most=100)
    ] = ()
    waivers: Annotated[tuple[Waiver, ...], Rows("Waivers", of=Waiver, most=100)] = ()
    portrait: Annotated[str | None, Picture("Portrait", null=True)] = None
    shown: Annotated[bool, Flag("Shown to the players", file_only=True)] = False
    copies: Annotated[
        tuple[Copy, ...], Rows("Copies", of=Copy, most=MOST_COPIES - 1, file_only=True)
    ] = ()
    journal: Annotated[
        tuple[JournalEntry, ...],
        Rows("Journal", of=JournalEntry, most=MOST_JOURNAL_ENTRIES, file_only=True),
    ] = ()
    # Given where its riders and mount are not among the game's characters. No part of its value.
    company: Company | None = field(default=None, compare=False, repr=False)

    @property
    def is_new(self) -> bool:
        """Whether it can hold only starting occupations."""
        return not (self.earned or self.in_play)

    @property
    def must_pay(self) -> bool:
        """A player's character in play comes by equipment for coins, so none is suggested."""
        return self.in_play and not self.npc

    def clashes(self) -> Iterator[tuple[str, str]]:
        for slot in WIELDED:
            if sum(entry.state == slot for entry in self.inventory) > 1:
                yield "inventory", f"Only one weapon can be {slot}."
