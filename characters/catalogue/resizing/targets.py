"""What someone asks to resize to, and what that makes of one item or template."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from characters.live.fields import references
from characters.panels.suitability import members
from characters.storage.catalogue import Catalogue
from rules import resize
from rules.emblems import emblem_in
from rules.equipment import Gear, Item, Weapon
from rules.kinds import Amount
from rules.names import NAME_LENGTH, loose_key
from rules.numbers import Number, show, show_mass
from rules.parts import kinds_of
from rules.sheet import untrained
from rules.spelling import Refused, quoted
from rules.suitability import suitability
from rules.template import Template

MOST_SHORTCUTS = 16
MASS = Amount("Mass", unit="kg", above_least=True)
FACTOR = Amount("Factor", above_least=True)
_TIMES = re.compile(r"[x×*](.+)|(.+?)(?:[x×*]|times)", re.IGNORECASE)
_SIZE_SUFFIX = re.compile(r" \(size [^()]+\)$")


class Shortcut(NamedTuple):
    text: str
    note: str = ""


class Shift(NamedTuple):
    """A figure before and after."""

    label: str
    was: str
    now: str


def _fitted(before: str, name: str, after: str = "") -> str:
    """A long name is cut, rather than the words that tell it from the original."""
    return (before[:40] + name)[: NAME_LENGTH - len(after)].rstrip() + after


class Target(ABC):
    """Made from what was typed, which may be `Refused`."""

    question: ClassVar[str]
    help: ClassVar[str]
    words: str  # such as "for Goblin"

    def __init__(self, catalogue: Catalogue, text: str) -> None:
        self.catalogue, self.species = catalogue, self._species(catalogue, text)
        if not self.species and not any(letter.isnumeric() for letter in text):
            raise Refused(f"{quoted(text)} is neither a number nor a species of this game.")
        self.read(text)

    @staticmethod
    def _species(catalogue: Catalogue, text: str) -> Any:
        """By its name, its plural, or a start that no other name has."""
        ids = {loose_key(name): int(pk) for pk, name in references(catalogue, "templates")}
        key = loose_key(text)
        starting = [pk for name, pk in ids.items() if name.startswith(key) and key[:1].isalpha()]
        pk = ids.get(key) or ids.get(key.removesuffix("s")) or (len(starting) == 1 and starting[0])
        return catalogue.entry("templates", pk) if pk else None

    def _shifts(self, before: Any, after: Any, names: str) -> Iterator[Shift]:
        for name in names.split():
            kind = kinds_of(type(before))[name]
            values = [getattr(e, name) for e in (before, after)]
            if values[1] is not None and values[0] != values[1]:
                was, now = ("None" if each is None else kind.words(each) for each in values)
                yield Shift(kind.label, was, now)

    @staticmethod
    @abstractmethod
    def shortcuts(catalogue: Catalogue) -> list[Shortcut]: ...

    @staticmethod
    @abstractmethod
    def present_size(entry: Any) -> str: ...

    @abstractmethod
    def read(self, text: str) -> None: ...

    @abstractmethod
    def resized(self, entry: Any) -> Any: ...

    @abstractmethod
    def name_for(self, before: Any, after: Any) -> str: ...

    def emblem(self, entry: Any) -> str:
        return emblem_in(self.catalogue.game, entry) or ""

    @abstractmethod
    def price(self, entry: Any) -> Number: ...

    @abstractmethod
    def shifts(self, before: Any, after: Any) -> Iterator[Shift]: ...

    @abstractmethod
    def notes(self, before: Any, after: Any) -> Iterator[str]: ...


class ItemSize(Target):
    """Armor and gear have no size of their own, and are taken to be made for a human."""

    question = "Who is it for?"
    help = "Give a species, or a size from 0 to 16."

    @staticmethod
    def shortcuts(catalogue: Catalogue) -> list[Shortcut]:
        handed = [each.template for each in members(catalogue).values() if each.body.hands]
        smallest_first = sorted(handed[:MOST_SHORTCUTS], key=lambda each: each.power)
        return [Shortcut(each.name, show(each.power)) for each in smallest_first]

    @staticmethod
    def present_size(entry: Any) -> str:
        return "fits anyone" if entry.mass is None else show_mass(entry.mass)

    def read(self, text: str) -> None:
        kind = kinds_of(Weapon)["size"]
        self.size = kind.read(self.species.power if self.species else text)
        if objection := kind.objection(self.size, self.catalogue.rules):
            raise Refused(objection)
        self.words = f"for {self.species.name}" if self.species else f"to size {show(self.size)}"

    def resized(self, entry: Any) -> Item:
        if (after := resize.resized_item(entry, self.size)) == entry:
            raise Refused("It is taken to be that size already.")
        return after

    def name_for(self, before: Any, after: Any) -> str:
        return self._sized(before.name)

    def _sized(self, name: str) -> str:
        if self.species:
            return _fitted(f"{self.species.name[:39]} ", name)
        return _fitted("", name, f" (size {show(self.size)})")

    def price(self, entry: Item) -> Number:
        return self.catalogue.game.price_of(entry).number

    def shifts(self, before: Any, after: Any) -> Iterator[Shift]:
        return self._shifts(before, after, "mass holds" if isinstance(before, Gear) else "mass")

    def notes(self, before: Any, after: Any) -> Iterator[str]:
        yield f"It is taken to be made for a human, of size {resize.USUAL_SIZE}."


class WeaponSize(ItemSize):
    @staticmethod
    def present_size(entry: Weapon) -> str:
        return "no size" if entry.size is None else f"size {show(entry.size)}"

    def resized(self, entry: Weapon) -> Weapon:
        if entry.size == self.size:
            raise Refused(f"It is size {show(self.size)} already.")
        return resize.resized_weapon(entry, self.size)

    def name_for(self, before: Weapon, after: Weapon) -> str:
        # A Halfling Spear for goblins is a Goblin Spear.
        first, _, rest = (name := _SIZE_SUFFIX.sub("", before.name)).partition(" ")
        maker = self.catalogue.game.template.get(first)
        return self._sized(rest if rest and maker and maker.power == before.size else name)

    def shifts(self, before: Weapon, after: Weapon) -> Iterator[Shift]:
        yield from self._shifts(before, after, "size mass reach")
        if self.species:
            member = untrained(self.catalogue.game, self.species)
            grades = (suitability(member, each).label for each in (before, after))
            yield Shift(f"Untrained {self.species.name}", *grades)

    def notes(self, before: Weapon, after: Weapon) -> Iterator[str]:
        if before.size is None:
            yield f"It has no size, so it starts from a human’s, {resize.USUAL_SIZE}."
        if before.kind != "melee":
            yield "A missile keeps its range."
        if before.fixed_points is not None:
            yield "It keeps its set price."


class TemplateMass(Target):
    question = "How big?"
    help = "Give a typical mass like 40 kg or 90 lb, a factor like x10, or a species to match."

    @staticmethod
    def shortcuts(catalogue: Catalogue) -> list[Shortcut]:
        return [Shortcut(f"×{factor}") for factor in ("0.1", "½", "2", "10", "100", "1000")]

    @staticmethod
    def present_size(entry: Template) -> str:
        return kinds_of(Template)["mass"].words(entry.mass) if entry.mass else "no mass"

    def read(self, text: str) -> None:
        self.factor = None
        if self.species:
            try:
                self.mass = resize.typical_mass(self.species)
            except Refused:
                raise Refused(f"{self.species.name} has no mass to match.") from None
            self.words = f"to the mass of {self.species.name}, {show_mass(self.mass)}"
        elif times := _TIMES.fullmatch(text):
            self.factor = FACTOR.read(times[1] or times[2])
            self.words = f"to {show(self.factor)} times the mass"
        else:
            self.mass = MASS.read(text)
            self.words = f"to {show_mass(self.mass)}"

    def resized(self, entry: Template) -> Template:
        if self.factor:
            after = resize.multiplied_template(entry, self.factor)
        else:
            after = resize.resized_template(entry, self.mass)
        if after.mass == entry.mass:
            raise Refused("That is its mass already.")
        # A default silhouette goes by power, but a small wolf is no cat.
        looks = self.emblem(entry)
        return after if self.emblem(after) == looks else replace(after, emblem=looks)

    def name_for(self, before: Template, after: Template) -> str:
        old, new = resize.typical_mass(before), resize.typical_mass(after)
        if before.name.startswith(("Giant ", "Large ", "Small ", "Tiny ")):
            return _fitted("", before.name, f" ({show_mass(new)})")
        if new > old:
            return _fitted("Giant " if new >= 8 * old else "Large ", before.name)
        return _fitted("Tiny " if old >= 8 * new else "Small ", before.name)

    def price(self, entry: Template) -> Number:
        return self.catalogue.game.price_of(entry).number

    def shifts(self, before: Template, after: Template) -> Iterator[Shift]:
        yield from self._shifts(before, after, "mass height power absorption agility")
        for old, new in zip(before.natural_weapons, after.natural_weapons, strict=True):
            for reach in self._shifts(old, new, "reach"):
                yield reach._replace(label=f"{old.name} reach")

    def notes(self, before: Template, after: Template) -> Iterator[str]:
        for name in resize.held_back(before, after):
            yield f"{name.title()} stops at {show(getattr(after, name))}, the end of its range."


TARGETS: dict[str, type[Target]] = {
    "weapons": WeaponSize,
    "armor": ItemSize,
    "gear": ItemSize,
    "templates": TemplateMass,
}
