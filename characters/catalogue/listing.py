"""The columns of each of a game's lists, and what a new entry starts as."""

from collections.abc import Sequence
from operator import methodcaller
from typing import Any, NamedTuple

from django.utils.text import Truncator

from characters import models
from characters.storage.catalogue import Catalogue
from characters.web.tables import Column
from rules.abilities import Ability
from rules.emblems import emblem_of
from rules.equipment import Armor, Gear, Item, Weapon
from rules.folding import alphabetical
from rules.game import Game
from rules.kinds import Amount, Flag, Points, Text
from rules.names import listed
from rules.occupation import Occupation
from rules.parts import Entry, defaults_of, kinds_of
from rules.traits import Trait

MOST_LETTERS = 120
SHORT = {
    "power": "Power",
    "attack": "Attack",
    "parry": "Parry",
    "allowance": "Allowance",
    "starting": "Starting",
    "price": "Price",
}


class ListedEntry(NamedTuple):
    """An entry in its list."""

    stored: models.Entry
    entry: Entry
    game: Game
    columns: list[Column]

    def _field(self, name: str) -> Any:
        if name == "price" and isinstance(self.entry, Item):
            return self.game.price_of(self.entry)
        return getattr(self.entry, name)

    def value(self, name: str) -> Any:
        """What a column is sorted by."""
        value = self._field(name)
        if name == "price":
            return value.number
        if isinstance(value, tuple):
            return alphabetical(self.text(name)) if value else None
        return value

    def text(self, name: str) -> str:
        value = self._field(name)
        if name == "price":
            return self.game.rules.show_cp(value.number)
        if name in ("requires", "effects"):
            return listed(map(str, value)) or "–"
        kind = kinds_of(type(self.entry))[name]
        if value in (None, (), "") or (isinstance(kind, Flag) and self.is_usual(name)):
            return "yes" if value else "–"
        if isinstance(kind, Points):
            return self.game.rules.show_cp(value)
        return Truncator(kind.words(value)).chars(MOST_LETTERS)

    def is_usual(self, name: str) -> bool:
        """A narrow screen gives such a value no room."""
        usual = defaults_of(type(self.entry))
        return name in usual and getattr(self.entry, name) == usual[name]

    @property
    def emblem(self) -> str | None:
        return emblem_of(self.entry) if isinstance(self.entry, Occupation | Item) else None

    @property
    def cells(self) -> list[tuple[Column, str, bool]]:
        return [(each, self.text(each.key), self.is_usual(each.key)) for each in self.columns]


class Listing(NamedTuple):
    title: str
    noun: str
    blank: Entry
    names: str

    @property
    def equipment(self) -> bool:
        return isinstance(self.blank, Item)

    @property
    def columns(self) -> list[Column]:
        return [self._column(name) for name in self.names.split()]

    def _column(self, name: str) -> Column:
        kind = kinds_of(type(self.blank)).get(name)  # A price is no field.
        label = SHORT[name] if name in SHORT or not kind else kind.label
        # Yes or no is a matter for the filters, and prose for the search.
        by = None if isinstance(kind, Flag | Text) else methodcaller("value", name)
        return Column(name, label, by, number=not kind or isinstance(kind, Amount))

    def lines(self, catalogue: Catalogue, entries: Sequence[models.Entry]) -> list[ListedEntry]:
        catalogue.fetch_items(each.pk for each in entries if each.shelf == "items")
        columns = self.columns
        return [
            ListedEntry(each, catalogue.entry(each.shelf, each.pk), catalogue.game, columns)
            for each in entries
        ]


LISTINGS = {
    "abilities": Listing(
        "Abilities",
        "an ability",
        Ability(name="New ability"),
        "description athletic disability restricted priced role surcharge",
    ),
    "traits": Listing("Traits", "a trait", Trait(name="New trait"), "description effects points"),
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
    "gear": Listing("Gear", "gear", Gear(name="New gear"), "description mass holds price"),
}
