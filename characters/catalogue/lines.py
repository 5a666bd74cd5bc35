"""An entry as a line of its list: its figures in words, and the boxes that edit them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.text import Truncator

from characters import models
from characters.catalogue.marks import Marks
from characters.display.figures import FORMULA
from characters.live.fields import references
from characters.storage.catalogue import Catalogue
from characters.web.forms import Options, options_of, typed, widget_for
from characters.web.tables import Column
from rules.emblems import emblem_of
from rules.equipment import Armor, Gear, Item, Weapon
from rules.folding import alphabetical
from rules.game import Game
from rules.kinds import Amount, Flag, Points
from rules.names import listed
from rules.occupation import Occupation
from rules.parts import Entry, Ref, Refs, Rows, defaults_of, kinds_of
from rules.traits import Trait

MOST_LETTERS = 120
MOST_IN_A_BOX = 500  # letters
NO_FIGURES = ("name", "description", "emblem", "retired")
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
    marks: Marks | None = None

    @property
    def game(self) -> Game:
        return self.catalogue.game

    @property
    def origin(self) -> list[str]:
        return self.marks.of(self.stored) if self.marks else []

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
        if name in ("requires", "effects", "traits", "kit"):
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
            facts["Price"] = self.text("price")
        elif isinstance(self.entry, Trait):  # That it is free is worth knowing.
            facts["Price"] = self.game.rules.show_cp(self.entry.points)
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


def lines(
    catalogue: Catalogue,
    columns: list[Column],
    runs: bool,
    entries: Sequence[models.Entry],
    marks: Marks | None = None,
) -> list[ListedEntry]:
    catalogue.fetch_items(each.pk for each in entries if each.shelf == "items")
    return [
        ListedEntry(
            each,
            catalogue.entry(each.shelf, each.pk),
            columns,
            editable=runs or each.owner_id is not None,
            catalogue=catalogue,
            marks=marks,
        )
        for each in entries
    ]
