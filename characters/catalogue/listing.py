"""The columns of each of a game's lists, and what a new entry starts as."""

from operator import methodcaller
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import Http404

from characters import models
from characters.web.tables import Column
from rules.abilities import Ability
from rules.equipment import Armor, Gear, Item, Weapon
from rules.kinds import Amount, Flag, Text
from rules.occupation import Occupation
from rules.parts import Entry, defaults_of, kinds_of
from rules.traits import Trait

SHORT = {
    "power": "Power",
    "attack": "Attack",
    "parry": "Parry",
    "allowance": "Allowance",
    "starting": "Starting",
    "price": "Price",
    "special_bonus": "Bonus",
}
SELDOM_USED = ("traits", "cost", "uses", "special_against", "special_bonus")
FILLED_IN_HERE = ("cost", "uses", "special_against", "special_bonus")


class Listing(NamedTuple):
    title: str
    noun: str
    blank: Entry  # but for its name
    names: str

    @property
    def equipment(self) -> bool:
        return isinstance(self.blank, Item)

    @property
    def all_columns(self) -> list[Column]:
        return [self._column(name) for name in self.names.split()]

    def columns(self, entries: QuerySet[Any], *, editing: bool) -> list[Column]:
        """A column that is seldom used shows once it is, or to one who can fill it in here."""
        usual = defaults_of(type(self.blank))
        return [
            each
            for each in self.all_columns
            if each.key not in SELDOM_USED
            or (editing and each.key in FILLED_IN_HERE)
            or entries.exclude(**{each.key: usual[each.key]}).exists()
        ]

    def _column(self, name: str) -> Column:
        kind = kinds_of(type(self.blank)).get(name)  # A price is no field.
        label = SHORT[name] if name in SHORT or not kind else kind.label
        # Yes or no is a matter for the filters, and prose for the search.
        by = None if isinstance(kind, Flag | Text) else methodcaller("value", name)
        return Column(name, label, by, number=not kind or isinstance(kind, Amount))


LISTINGS = {
    "abilities": Listing(
        "Abilities",
        "an ability",
        Ability(name=""),
        "description athletic disability restricted priced role surcharge",
    ),
    "traits": Listing(
        "Traits", "a trait", Trait(name=""), "description effects uses restricted points"
    ),
    "occupations": Listing(
        "Occupations",
        "an occupation",
        Occupation(name=""),
        "requires traits starting allowance kit coins",
    ),
    "weapons": Listing(
        "Weapons",
        "a weapon",
        Weapon(name=""),
        "kind ability size reach sharpness power attack parry mass traits cost price",
    ),
    "armor": Listing(
        "Armor",
        "armor",
        Armor(name="", cover=1, absorption=1),
        "cover absorption special_against special_bonus mass mass_percent traits cost price",
    ),
    "gear": Listing("Gear", "gear", Gear(name=""), "description mass holds traits cost price"),
}


def listing_of(listed_in: str) -> Listing:
    if listed_in not in LISTINGS:
        raise Http404
    return LISTINGS[listed_in]


def model_of(listed_in: str) -> type[models.Entry]:
    """Templates have pages of their own, so they are not found here."""
    listing_of(listed_in)
    return models.LISTS[listed_in]
