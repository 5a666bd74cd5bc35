"""The figures that lists of characters and of templates are sorted by. A row is a `Card`."""

from functools import partial

from characters.panels.cards import Card
from characters.web.tables import Column
from rules.numbers import Number
from rules.traits import ADJUSTABLE


def _attribute(key: str, card: Card) -> Number | None:
    return next(each.value.number for each in card.shown.attributes if each.key == key)


def _cp(card: Card) -> Number:
    return card.shown.rules.cp(card.shown.sheet.cp.total.number)


FIGURES = {
    key: Column(key, label, partial(_attribute, key), True) for key, label in ADJUSTABLE.items()
} | {"cp": Column("cp", "CP", _cp, True)}
