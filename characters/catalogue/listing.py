"""The columns of each of a game's lists, and what a new entry starts as."""

from typing import Any, NamedTuple

from characters.storage.wording import in_words
from rules.abilities import Ability
from rules.equipment import Armor, Gear, Weapon
from rules.names import listed
from rules.occupation import Occupation
from rules.parts import Entry, kinds_of
from rules.ruleset import Ruleset

SHORT = {
    "power": "Power",
    "attack": "Attack",
    "parry": "Parry",
    "allowance": "Allowance",
    "starting": "Starting",
    "price": "Price",
}


class Listing(NamedTuple):
    title: str
    noun: str
    blank: Entry
    names: str

    @property
    def columns(self) -> list[str]:
        kinds = kinds_of(type(self.blank))
        return [SHORT.get(name) or kinds[name].label for name in self.names.split()]

    def cells(self, entry: Any, rules: Ruleset) -> list[str]:
        def cell(name: str) -> str:
            value = getattr(entry, name)
            if name == "price":
                return rules.show_cp(value.number)
            if name == "requires":
                return listed(map(str, value)) or "–"
            if value is None or value is False or value == ():
                return "–"
            return in_words(kinds_of(type(entry))[name], value, rules)

        return [cell(name) for name in self.names.split()]


LISTINGS = {
    "abilities": Listing(
        "Abilities",
        "an ability",
        Ability(name="New ability"),
        "athletic disability restricted priced role surcharge",
    ),
    "occupations": Listing(
        "Occupations",
        "an occupation",
        Occupation(name="New occupation"),
        "requires starting allowance",
    ),
    "weapons": Listing(
        "Weapons",
        "a weapon",
        Weapon(name="New weapon"),
        "kind size reach sharpness power attack parry mass price",
    ),
    "armor": Listing(
        "Armor",
        "armor",
        Armor(name="New armor", cover=1, absorption=1),
        "cover absorption special_against mass mass_percent price",
    ),
    "gear": Listing("Gear", "gear", Gear(name="New gear"), "mass price"),
}
