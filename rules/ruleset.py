"""Presets and house rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from rules.kinds import Amount, Amounts, Choice, Count, Flag, Points, Text
from rules.numbers import HALF, Number, exact, ratio, show
from rules.parts import Part, defaults_of

BASIC, BLOW_BY_BLOW, HACK_AND_SLASH = "basic", "blow-by-blow", "hack-and-slash"
PRESET_NAMES = {BASIC: "Basic", BLOW_BY_BLOW: "Blow by Blow", HACK_AND_SLASH: "Hack and Slash"}
PRESETS: dict[str, dict[str, Any]] = {
    BASIC: {},
    BLOW_BY_BLOW: {},
    HACK_AND_SLASH: {"cp_unit": 100, "fractions": True},
}
ENCUMBRANCE = {"steps": "Steps", "thresholds": "Thresholds", "ignored": "Ignored"}
# The options that do nothing unless another has a certain value. They keep theirs meanwhile.
ONLY_WITH = {
    "powerful_min_speed": ("preset", BASIC),
    "sprinting": ("preset", BLOW_BY_BLOW),
    "turn_seconds": ("preset", HACK_AND_SLASH),
    "slowed_above": ("preset", HACK_AND_SLASH),
    "slowed_to": ("preset", HACK_AND_SLASH),
    "reduced_above": ("preset", HACK_AND_SLASH),
    "out_above": ("preset", HACK_AND_SLASH),
    "damage_degrees": ("preset", HACK_AND_SLASH),
    "movement_as_stamina": ("preset", HACK_AND_SLASH),
    "walk_above": ("encumbrance", "thresholds"),
    "stop_above": ("encumbrance", "thresholds"),
    "walk_factor": ("encumbrance", "thresholds"),
}


@dataclass(frozen=True, kw_only=True)
class Ruleset(Part):
    """Make one with `Ruleset.of`, which starts from the preset's defaults."""

    preset: Annotated[str, Choice("Turn system", "How a fight is timed.", options=PRESET_NAMES)] = (
        BASIC
    )
    cp_unit: Annotated[
        Number, Amount("CP per point", "Scales every price shown.", above_least=True)
    ] = 1
    fractions: Annotated[
        bool, Flag("Fractions", "Attributes, levels and bonuses need not be whole.")
    ] = False
    budget: Annotated[
        Number, Points("Budget", "For a new character: template included, equipment not.")
    ] = 25
    max_level: Annotated[
        Number, Amount("Level limit", "The most levels a character may buy in one ability.")
    ] = 8
    max_disabilities: Annotated[
        int | None, Count("Most disabilities", "Per character. Empty for any number.", null=True)
    ] = 1
    max_disability_points: Annotated[
        Number | None,
        Points("Most refunded", "What disabilities may give back. Empty for any.", null=True),
    ] = 10
    min_occupations: Annotated[int, Count("Fewest occupations", "Per character.")] = 0
    max_occupations: Annotated[
        int | None, Count("Most occupations", "Per character. Empty for any number.", null=True)
    ] = None
    max_speed_bonus: Annotated[
        Number, Amount("Speed bonus limit", "Speed a character may buy above the template's.")
    ] = 1
    individual_reach: Annotated[
        bool, Flag("Individual reach", "Characters may buy longer or shorter reach.")
    ] = False
    size_tolerance: Annotated[
        Number, Amount("Size tolerance", "How far a weapon's size may be from its wielder's.")
    ] = 2
    strength_carry: Annotated[
        Number,
        Amount("Strength carries", "Share of capacity added per point of strength; try 1/5."),
    ] = 0
    crawl: Annotated[bool, Flag("Crawling", "Move 1 m a turn at effective speed 0.")] = False
    encumbrance: Annotated[
        str,
        Choice(
            "Encumbrance",
            "Load costs speed in steps, slows at two thresholds, or is ignored.",
            options=ENCUMBRANCE,
        ),
    ] = "steps"
    walk_above: Annotated[
        Number, Amount("Walk above", "A load over this many times capacity slows.")
    ] = 2
    stop_above: Annotated[
        Number, Amount("Stop above", "A load over this many times capacity stops.")
    ] = 5
    walk_factor: Annotated[
        Number, Amount("Walking share", "The movement left to one slowed by load.", most=1)
    ] = Fraction(1, 4)
    currency: Annotated[
        str, Text("Currency", "What coins are called, such as crowns.", required=True)
    ] = "coins"
    coin_mass: Annotated[
        Number, Amount("Coin mass", "What each coin adds to a load.", unit="kg")
    ] = 0
    resale: Annotated[
        Number, Amount("Resale", "The share of an item's cost that selling it gives.", most=1)
    ] = HALF
    powerful_min_speed: Annotated[
        Number, Amount("Powerful from speed", "The speed that a powerful action needs.", most=5)
    ] = 2
    special_armor: Annotated[
        bool, Flag("Special armor", "Armor's bonus against a kind of damage protects.")
    ] = True
    max_sharpness: Annotated[
        Number | None,
        Amount("Bluntest sharpness", "The highest allowed. Empty for any.", null=True),
    ] = 4
    sprinting: Annotated[
        bool, Flag("Sprinting", "Over half a move in one action costs 1 stun.")
    ] = False
    mounted_combat: Annotated[
        bool, Flag("Mounted combat", "Adds checks for riding, handling and ramming.")
    ] = False
    turn_seconds: Annotated[
        Number, Amount("Turn length", "In real time: 1 to 2 seconds.", least=1, most=2, unit="s")
    ] = 2
    slowed_above: Annotated[
        Number, Amount("Slowed above", "Damage over this share of health slows movement.")
    ] = HALF
    slowed_to: Annotated[
        Number, Amount("Slowed to", "The share of movement left when slowed.", most=1)
    ] = HALF
    reduced_above: Annotated[
        Number, Amount("Reduced above", "Damage over this share of health reduces all actions.")
    ] = 1
    out_above: Annotated[
        Number, Amount("Out above", "Damage over this many times health ends the fight.")
    ] = 2
    damage_degrees: Annotated[
        tuple[Number, ...] | str | None,
        Amounts(
            "Damage degrees",
            "For engines: shares of health, like 1, 2/3, 1/3, or the word continuous.",
            each=Amount("Share", most=1, above_least=True),
            word="continuous",
            null=True,
        ),
    ] = None
    movement_as_stamina: Annotated[
        bool, Flag("Movement as stamina", "A movement ability is the turns one can move fast.")
    ] = False

    @classmethod
    def of(cls, preset: str = BASIC, **options: Any) -> "Ruleset":
        return cls(preset=preset, **PRESETS[preset] | options)

    @property
    def title(self) -> str:
        return PRESET_NAMES[self.preset]

    @property
    def real_time(self) -> bool:
        return self.preset == HACK_AND_SLASH

    @property
    def turn(self) -> Number:
        """A turn in seconds."""
        return self.turn_seconds if self.real_time else 2

    @property
    def house_rules(self) -> dict[str, Any]:
        """The options that differ from the preset."""
        usual = preset_defaults(self.preset)
        return {key: getattr(self, key) for key in usual if getattr(self, key) != usual[key]}

    def applies(self, option: str) -> bool:
        if option not in ONLY_WITH:
            return True
        other, value = ONLY_WITH[option]
        return bool(getattr(self, other) == value)

    @property
    def house_rules_in_use(self) -> dict[str, Any]:
        return {key: value for key, value in self.house_rules.items() if self.applies(key)}

    def cp(self, points: Number) -> Number:
        return exact(points * self.cp_unit)

    def points(self, cp: Number) -> Number:
        return ratio(cp, self.cp_unit)

    def show_cp(self, points: Number) -> str:
        return f"{show(self.cp(points))} CP"

    def show_coins(self, coins: Number) -> str:
        # Only a plain plural has a sure singular: crowns, but not rubies or sestertius.
        plain = self.currency.endswith("s") and not self.currency.endswith(("ies", "ss", "us"))
        name = self.currency[:-1] if coins == 1 and plain else self.currency
        return f"{show(coins, decimals=True)} {name}"

    def clashes(self) -> Iterator[tuple[str, str]]:
        if self.walk_above > self.stop_above:
            walk, stop = show(self.walk_above), show(self.stop_above)
            yield "walk_above", f"Walk above ({walk}) cannot be more than stop above ({stop})."
        if self.max_occupations is not None and self.min_occupations > self.max_occupations:
            least, most = self.min_occupations, self.max_occupations
            yield "min_occupations", f"The fewest occupations ({least}) is over the most ({most})."


def preset_defaults(preset: str) -> dict[str, Any]:
    return defaults_of(Ruleset) | PRESETS[preset] | {"preset": preset}
