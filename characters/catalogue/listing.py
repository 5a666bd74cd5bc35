"""The columns of each of a game's lists, and what a new entry starts as."""

from operator import methodcaller
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import Http404

from characters import models
<<<<<<< ours
=======
from characters.display.figures import FORMULA
from characters.live.fields import references
from characters.storage.catalogue import Catalogue
from characters.web.forms import Options, options_of, typed, widget_for
>>>>>>> theirs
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
<<<<<<< ours
=======
YES_OR_NO = (("no", "No"), ("yes", "Yes"))


class Box(NamedTuple):
    """Where a field is typed, or chosen from its `options`."""

    path: str
    label: str
    text: str
    options: Options


class Cell(NamedTuple):
    column: Column
    text: str
    usual: bool
    box: Box | None


class ListedEntry(NamedTuple):
    """An entry in its list."""

    stored: models.Entry
    entry: Entry
    columns: list[Column]
    editable: bool
    catalogue: Catalogue

    @property
    def game(self) -> Game:
        return self.catalogue.game

    @property
    def is_item(self) -> bool:
        return isinstance(self.entry, Item)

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
        if name in ("requires", "effects", "traits"):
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
    def has_set_price(self) -> bool:
        return isinstance(self.entry, Weapon | Armor) and self.entry.fixed_points is not None

    @property
    def name_box(self) -> Box | None:
        return self._box("name")

    @property
    def cells(self) -> list[Cell]:
        return [
            Cell(each, self.text(each.key), self.is_usual(each.key), self._box(each.key))
            for each in self.columns
        ]

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Every figure that is not as usual, with its label."""
        kinds = kinds_of(type(self.entry))
        told = [name for name in kinds if name not in NO_FIGURES and not self.is_usual(name)]
        facts = {kinds[name].label: self.text(name) for name in told}
        if self.has_set_price:
            facts[FORMULA] = self.game.rules.show_cp(self._field("price").formula.number)
        elif isinstance(self.entry, Item):
            facts[SHORT["price"]] = self.text("price")
        elif isinstance(self.entry, Trait):  # That it is free is worth knowing.
            facts[kinds["points"].label] = self.game.rules.show_cp(self.entry.points)
        return list(facts.items())

    def _box(self, name: str) -> Box | None:
        if not self.editable:
            return None
        if name == "price":
            name = "points" if isinstance(self.entry, Gear) else "fixed_points"
        kind = kinds_of(type(self.entry))[name]
        if isinstance(kind, Refs | Rows):
            return None
        if isinstance(kind, Ref):
            pk = self.catalogue.field_value(self.entry, name)
            offered = references(self.catalogue, kind.to, [pk])
            return Box(name, kind.label, str(pk or ""), options_of(kind, offered))
        if isinstance(kind, Flag):
            return Box(name, kind.label, kind.typed(getattr(self.entry, name)), YES_OR_NO)
        text = typed(kind, getattr(self.stored, name), self.game.rules)
        if "\n" in text or len(text) > MOST_IN_A_BOX:  # That is for the entry's own page.
            return None
        if text and isinstance(kind, Amount) and kind.unit:  # The cell may say 500 g for 0.5.
            text = f"{text} {kind.unit}"
        options = options_of(kind) if widget_for(kind) == "select" else ()
        return Box(name, kind.label, text, options)
>>>>>>> theirs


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
        "Occupations", "an occupation", Occupation(name=""), "requires traits starting allowance"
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
