"""The one presentation of a sheet, which the page and the PDF share."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from characters.display.figures import Figure, figure, verdict
from characters.display.items import price_figure
from characters.display.measures import as_given
from characters.display.traits import (
    Remark,
    TraitLine,
    descriptions,
    idle_traits,
    perquisites,
    working_traits,
)
from rules import turns
from rules.advice import immobility
from rules.attacks import Attack, grouped_attacks
from rules.character import STATES
from rules.cover import protection
from rules.equipment import DAMAGE_KINDS
from rules.explain import Explained, Term, Value
from rules.fight.timing import per_second
from rules.folding import alphabetical
from rules.load import Holding, by_use, item_mass, supply_words
from rules.movement import MODES
from rules.names import listed
from rules.numbers import show, show_in, show_masses, signed
from rules.parts import kinds_of
from rules.ruleset import BLOW_BY_BLOW
from rules.sheet import Sheet

ATTACK_COLUMNS = {
    "attacks": "Per turn",
    "attack": "Attack",
    "parry": "Parry",
    "damage": "Damage",
    "powerful_damage": "Powerful",
    "reach": "Reach",
}
DURATIONS = {"powerful": "Powerful action", "combo": "Combo action", "dual": "Two weapons"}
PLACES = STATES | {"primary": "In hand", "secondary": "Off hand"}
T = TypeVar("T")


class SheetLine(NamedTuple, Generic[T]):
    """A row of a table, and the attack or holding that it is `about`."""

    about: T
    title: str
    note: str
    figures: tuple[Figure, ...]


class Cover(NamedTuple):
    name: str
    absorption: str
    special: str
    faces: tuple[int, ...]


class Coverage(NamedTuple):
    """`against` is empty where the faces are the same for every kind of damage."""

    against: str
    pieces: tuple[Cover, ...]


def fullness(held: Holding, contents: Value) -> str:
    return " of ".join(show_masses(contents.number, held.room or 0))


class Presentation:
    """Each part is worked out when it is first asked for."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.rules, self.name = sheet, sheet.rules, sheet.name

    def _figures(self, *rows: tuple[str, str, Explained]) -> list[Figure]:
        return [figure(key, label, value, self.rules) for key, label, value in rows]

    @property
    def subtitle(self) -> str:
        return " · ".join([self.sheet.template.name, *self.sheet.character.occupations])

    @property
    def details(self) -> list[tuple[str, str]]:
        def measure(name: str) -> str:
            number = getattr(character, name)
            return "" if number is None else as_given(kinds_of(type(character))[name], number)

        character = self.sheet.character
        coins = self.rules.show_coins(character.coins) if character.coins else ""
        details = {
            "Age": character.age,
            "Sex": character.sex,
            "Height": measure("height"),
            "Mass": measure("mass"),
            "Purse": ", ".join(filter(None, [coins, character.money])),
        }
        return [(label, text) for label, text in details.items() if text]

    @cached_property
    def attributes(self) -> list[Figure]:
        body = self.sheet.body
        return self._figures(
            ("speed", "Speed", body.speed),
            ("agility", "Agility", body.agility),
            ("absorption", "Absorption", body.absorption),
            ("power", "Power", body.power),
            ("health", "Health", self.sheet.health),
        )

    @cached_property
    def fighting(self) -> list[Figure]:
        """Defense, and whatever the game's turn system needs."""
        sheet, rules = self.sheet, self.rules
        rows: list[tuple[str, str, Explained]] = [
            ("melee-defense", "Melee defense", sheet.melee_defense),
            ("missile-defense", "Missile defense", sheet.missile_defense),
            ("reach", "Reach", sheet.body.reach),
            ("actions", "Actions", sheet.actions),
        ]
        if rules.preset == BLOW_BY_BLOW:
            tough = turns.toughness(sheet.health.number, sheet.actions.number)
            rows.append(("toughness", "Toughness", tough))
        for key, value in turns.thresholds_by_key(sheet.health.number, rules).items():
            rows.append((key.replace("_", "-"), turns.THRESHOLDS[key], value))
        if rules.real_time and (durations := sheet.durations):
            rows += [(key, label, getattr(durations, key)) for key, label in DURATIONS.items()]
        second, reason = sheet.secondary
        answer = verdict(
            "secondary", "Secondary attack", "Yes" if second else "No", "attacks", reason
        )
        return [*self._figures(*rows), answer]

    @cached_property
    def movement(self) -> list[Figure]:
        modes = ((key, label, getattr(self.sheet.movement, key)) for key, label in MODES.items())
        return self._figures(("stride", "Stride", self.sheet.stride), *modes)

    @cached_property
    def speeds(self) -> dict[str, Figure]:
        """In real time, movement in m/s, by the key of each mode."""
        modes = self.sheet.movement._asdict() if self.rules.real_time else {}
        return {
            key: figure(
                f"{key}-speed", f"{MODES[key]} speed", per_second(value, self.sheet), self.rules
            )
            for key, value in modes.items()
        }

    @cached_property
    def burden(self) -> list[Figure]:
        sheet = self.sheet
        return self._figures(
            ("load", "Load", sheet.load),
            ("capacity", "Carrying capacity", sheet.carrying_capacity),
            ("encumbrance", "Encumbrance", sheet.encumbrance),
            ("effective-speed", "Effective speed", sheet.effective_speed),
        )

    @cached_property
    def riders(self) -> list[Figure]:
        riders = self.sheet.company.riders
        return self._figures(*((f"rider-{each.id}", each.name, each.weight) for each in riders))

    @cached_property
    def mounted(self) -> list[Figure]:
        """The mount's movement without its working, which would give away the mount's sheet."""
        if (mount := self.sheet.mount) is None:
            return []
        moves = {key: getattr(mount.movement, key).number for key in ("ground", "water", "air")}
        rows: list[tuple[str, str, Explained]] = [
            (f"mount-{key}", MODES[key], Value("riding", [Term(f"{mount.name}, laden", far)], "m"))
            for key, far in moves.items()
            if far or key == "ground"
        ]
        return self._figures(*rows, ("mount-burden", "Weight on it", self.sheet.as_rider.weight))

    @property
    def saddle(self) -> tuple[str, list[Figure]]:
        """A heading and its figures, for a rider or a mount."""
        mount = self.sheet.mount
        return (f"Riding {mount.name}", self.mounted) if mount else ("Riders", self.riders)

    @cached_property
    def costs(self) -> list[Figure]:
        costs = self.sheet.cp._asdict()
        if not self.sheet.character.traits:
            del costs["traits"]
        if self.sheet.character.npc:
            del costs["remaining"]
        return self._figures(*((f"cp-{key}", key.title(), value) for key, value in costs.items()))

    @cached_property
    def abilities(self) -> list[Figure]:
        """Those that the character or the template has touched; the rest are 0 or None."""
        touched = [
            Figure(f"ability-{number}", name, signed(rating.modifier.number), rating.modifier)
            for number, (name, rating) in enumerate(self.sheet.ratings.items())
            if rating.modifier.number or (rating.inborn and rating.ability.restricted)
        ]
        return sorted(touched, key=lambda each: alphabetical(each.label))

    @cached_property
    def traits(self) -> list[TraitLine]:
        return working_traits(self.sheet)

    @cached_property
    def idle_traits(self) -> list[TraitLine]:
        return idle_traits(self.sheet)

    @property
    def all_traits(self) -> list[TraitLine]:
        return self.traits + self.idle_traits

    @cached_property
    def perquisites(self) -> list[Remark]:
        return perquisites(self.sheet)

    @cached_property
    def descriptions(self) -> list[Remark]:
        return descriptions(self.sheet)

    @cached_property
    def attacks(self) -> list[SheetLine[Attack]]:
        """One line for attacks with the same figures, and the weapon in hand first."""
        return [
            self._attack(f"attack-{n}", group.first, group.title)
            for n, group in enumerate(grouped_attacks(self.sheet.attacks))
        ]

    @cached_property
    def each_attack(self) -> list[SheetLine[Attack]]:
        """A line for every weapon, by which two sheets can be compared."""
        return [self._attack("attack", attack, attack.name) for attack in self.sheet.attacks]

    def _attack(self, key: str, attack: Attack, title: str) -> SheetLine[Attack]:
        weapon, fit = attack.weapon, attack.usability
        edge = "stuns" if weapon.sharpness is None else f"sharpness {show(weapon.sharpness)}"
        notes = [PLACES.get(attack.state, "").lower(), weapon.damage_kind, edge]
        if attack.max_range.number is not None:
            notes.append(f"up to {show_in(attack.max_range.number, 'm')}")
        if shots := getattr(weapon, "shots", None):
            notes.append(f"clip of {shots}")
        notes += [supply_words(weapon, self.sheet.holdings), *getattr(weapon, "traits", ())]
        cells = (
            figure(f"{key}-{name}", label, getattr(attack, name), self.rules, none="–")
            for name, label in ATTACK_COLUMNS.items()
        )
        usability = verdict(f"{key}-usability", "Usability", fit.label, "usability", fit.reason)
        return SheetLine(attack, title, ", ".join(filter(None, notes)), (usability, *cells))

    @cached_property
    def armor(self) -> list[Coverage]:
        """The die faces that each piece covers. A special bonus can change their order."""
        against: dict[tuple[Cover, ...], list[str]] = {}
        for damage_kind in DAMAGE_KINDS if self.sheet.armor else ():
            faces = protection(self.sheet.armor, damage_kind, self.rules)
            pieces = []
            for piece in self.sheet.armor:
                # Two worn pieces of the same armor cannot be told apart, so one lists the faces.
                own = tuple(face for face in list(faces) if faces[face] is piece)
                faces = {face: other for face, other in faces.items() if other is not piece}
                special = piece.special_label if self.rules.special_armor else ""
                pieces.append(Cover(piece.name, show(piece.absorption), special, own))
            pieces.sort(key=lambda cover: cover.faces or (7,))
            against.setdefault(tuple(pieces), []).append(damage_kind)
        return [
            Coverage(listed(names) if len(against) > 1 else "", pieces)
            for pieces, names in against.items()
        ]

    @cached_property
    def equipment(self) -> list[SheetLine[Holding]]:
        """By use, and each container is followed by what it holds."""
        lines, holdings, contents = [], self.sheet.holdings, self.sheet.contents
        for number in chain.from_iterable(by_use(holdings).values()):
            held = holdings[number]
            mass = held.for_all(item_mass(held.item, self.sheet.template))
            price = held.for_all(self.sheet.game.price_of(held.item))
            figures = (
                figure(f"item-{number}-mass", "Mass", mass, self.rules),
                price_figure(f"item-{number}-price", price, self.rules),
            )
            notes = [
                f"in {holdings[held.around[0]].item.name}"
                if held.around
                else PLACES[held.state].lower(),
                f"holding {fullness(held, contents[number])}" if number in contents else "",
                "found" if held.found and not self.sheet.character.in_play else "",
                held.note,
            ]
            lines.append(SheetLine(held, held.title, ", ".join(filter(None, notes)), figures))
        return lines

    @cached_property
    def warnings(self) -> list[str]:
        stuck = immobility(self.sheet)
        return [problem.message for problem in self.sheet.problems] + ([stuck] if stuck else [])

    def figures(self) -> Iterator[Figure]:
        for group in (self.attributes, self.fighting, self.movement, self.burden, self.costs):
            yield from group
        yield from (*self.abilities, *self.saddle[1])
        for lines in (self.attacks, self.equipment):
            yield from (each for line in lines for each in line.figures)
