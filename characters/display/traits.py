"""Traits, perquisites and what carried things are like: the words that a table applies."""

from typing import NamedTuple

from rules.at_work import is_in_use
from rules.equipment import Armor, Gear, Item, Weapon
from rules.folding import alphabetical
from rules.names import listed, some_of
from rules.numbers import count
from rules.sheet import Sheet
from rules.traits import Trait

BOUGHT = "Bought"
MOST_NAMED = 5
IN_USE: dict[type[Item], str] = {Weapon: "wielded", Armor: "worn", Gear: "carried"}


class TraitLine(NamedTuple):
    name: str
    words: str
    effects: str  # such as "Health +1, Law +2"
    uses: int | None
    source: str = ""  # such as "Knight, Bought"
    idle: str = ""  # why it is not at work, such as "only while wielded"

    @property
    def figures(self) -> str:
        """Such as "Health +1 · 3 uses"."""
        uses = count(self.uses, "use") if self.uses else ""
        return " · ".join(filter(None, [self.effects, uses]))


class Remark(NamedTuple):
    """An occupation's perquisites, or an item's description."""

    name: str
    words: str


def trait_line(trait: Trait, source: str = "", idle: str = "") -> TraitLine:
    effects = ", ".join(map(str, trait.effects))
    return TraitLine(trait.name, trait.description, effects, trait.uses, source, idle)


def gives(item: Item) -> str:
    """Such as "Venom, while wielded". Empty for an item with no traits."""
    return f"{listed(item.traits)}, while {IN_USE[type(item)]}" if item.traits else ""


def trait_names(sheet: Sheet) -> str:
    """For a card."""
    return some_of(sorted(sheet.traits, key=alphabetical), MOST_NAMED)


def working_traits(sheet: Sheet) -> list[TraitLine]:
    lines = []
    for held in sheet.traits.values():
        sources = [giver.name for giver in held.givers] + ([BOUGHT] if held.bought else [])
        lines.append(trait_line(held.trait, ", ".join(sources)))
    return sorted(lines, key=lambda line: alphabetical(line.name))


def idle_traits(sheet: Sheet) -> list[TraitLine]:
    """Those of its things, and any that it could not buy, unless something else gives them."""
    idle: dict[str, tuple[str, str]] = {}
    for held in sheet.holdings:
        if held.item.traits and not is_in_use(held):
            why = f"only while {IN_USE[type(held.item)]}"
            for name in held.item.traits:
                idle.setdefault(name, (held.item.name, why))
    for name in sheet.character.traits:
        idle.setdefault(name, (BOUGHT, "restricted, so buying it does nothing"))
    names = sorted(idle.keys() - sheet.traits.keys(), key=alphabetical)
    return [trait_line(sheet.game.trait[name], *idle[name]) for name in names]


def perquisites(sheet: Sheet) -> list[Remark]:
    held = (sheet.game.occupation[name] for name in sheet.character.occupations)
    return [Remark(each.name, each.perquisites) for each in held if each.perquisites]


def descriptions(sheet: Sheet) -> list[Remark]:
    """Of what is not stored, once for each kind of thing."""
    carried = (held.item for held in sheet.holdings if held.state != "stored")
    words = {item.name: item.description for item in carried if item.description}
    return [Remark(name, words[name]) for name in sorted(words, key=alphabetical)]
