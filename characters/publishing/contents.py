"""The lists of an edition, each as a part of its book."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse

from characters.display import listings
from characters.display.presentation import Presentation
from characters.display.tables import Data
from characters.display.traits import trait_names
from characters.models import Edition
from characters.panels.pictures import Picture
from characters.storage.cache import StampedCache, weight
from characters.storage.editions import unpacked
from characters.web.editions import ready_mades
from characters.web.search import matching
from rules.character import Character
from rules.emblems import emblem_of
from rules.folding import alphabetical
from rules.game import Game
from rules.sheet import make_sheet, untrained
from rules.template import Template

CARDS_A_PAGE, LINES_A_PAGE = 24, 100
GLIMPSED = 12  # of each part, on the opening page
TITLES = {
    "templates": "Templates",
    "creatures": "Creatures",
    "ready-mades": "Ready-made characters",
    "occupations": "Occupations",
    "traits": "Traits",
    "weapons": "Weapons",
    "armor": "Armor",
    "gear": "Gear",
    "abilities": "Abilities",  # last, since most settings have much the same
}
PLAYABLE = {"templates": True, "creatures": False}
PICTURED = (*PLAYABLE, "ready-mades")

_ORDERS: StampedCache[list[int]] = StampedCache(weight)


class Card(NamedTuple):
    """A ready-made, or an untrained member of a template."""

    shown: Presentation
    picture: Picture
    url: str
    line: str
    description: str

    @property
    def traits(self) -> str:
        return trait_names(self.shown.sheet)


class Part:
    """Its things go by their places in the edition's own list."""

    def __init__(self, edition: Edition, slug: str) -> None:
        self.edition, self.slug, self.title = edition, slug, TITLES[slug]
        self.book: Game = unpacked(edition)
        self.pictured = slug in PICTURED
        self.page_size = CARDS_A_PAGE if self.pictured else LINES_A_PAGE

    @property
    def url(self) -> str:
        return self._address("publishing:part", self.slug)

    def _address(self, route: str, last: int | str) -> str:
        return reverse(route, args=[self.edition.publication.identity, self.edition.number, last])

    @cached_property
    def things(self) -> dict[int, Any]:
        if self.slug == "ready-mades":
            return dict(enumerate(ready_mades(self.edition), 1))
        playable = PLAYABLE.get(self.slug)
        listed = self.book.templates if self.pictured else getattr(self.book, self.slug)
        return {
            place: each
            for place, each in enumerate(listed, 1)
            if not each.retired and getattr(each, "playable", None) == playable
        }

    @property
    def order(self) -> list[int]:
        key = self.edition.digest, self.slug
        if (places := _ORDERS.get(key, "")) is None:
            places = sorted(self.things, key=lambda place: alphabetical(self.things[place].name))
            _ORDERS.put(key, "", places)
        return places

    def found(self, query: str) -> list[int]:
        if not query:
            return self.order
        things = ((place, self.things[place]) for place in self.order)
        return matching(query, {n: f"{each.name}\n{each.description}" for n, each in things})

    @property
    def glimpse(self) -> list[Any]:
        """Its first few, as cards if it has those."""
        first = self.order[:GLIMPSED]
        return [self._card(place) if self.pictured else self.things[place] for place in first]

    @property
    def unglimpsed(self) -> int:
        return max(0, len(self.things) - GLIMPSED)

    def drawn(self, places: Sequence[int]) -> Data:
        """For a page's context, in the shapes that the sourcebook is set from."""
        some, book = tuple(self.things[place] for place in places), self.book
        if self.pictured:
            return {"cards": list(map(self._card, places))}
        if self.slug == "occupations":
            return {"occupations": [listings.occupation_entry(each, book) for each in some]}
        if self.slug == "traits":
            return {"traits": [listings.trait_entry(each, book.rules) for each in some]}
        if self.slug == "abilities":
            return _labelled(listings.ability_tables(replace(book, abilities=some)))
        alone: Any = {"weapons": (), "armor": (), "gear": (), self.slug: some}
        return _labelled(**listings.equipment(replace(book, **alone)))

    def _card(self, place: int) -> Card:
        thing: Character | Template = self.things[place]
        if isinstance(thing, Template):
            noun, shown = "template", Presentation(untrained(self.book, thing))
            line = shown.rules.show_cp(shown.sheet.cp.template.number)
        else:
            noun, shown = "character", Presentation(make_sheet(self.book, thing))
            line = shown.subtitle
        portrait = self._address(f"publishing:{noun}_portrait", place) if thing.portrait else ""
        picture = Picture(emblem_of(shown.sheet), portrait)
        url = self._address(f"printing:edition_{noun}", place)
        return Card(shown, picture, url, line, thing.description)


def _labelled(tables: list[Data], key: str = "") -> Data:
    """A phone has no room for columns, so each figure needs its heading beside it."""
    for table in tables:
        for row in table["rows"]:
            row["figures"] = list(zip(table["heads"][1:], row["cells"], strict=True))
    return {"tables": tables, "key": key, "dash": listings.DASH}


def parts_of(edition: Edition) -> dict[str, Part]:
    """Those that it has something for."""
    parts = (Part(edition, slug) for slug in TITLES)
    return {part.slug: part for part in parts if part.things}
