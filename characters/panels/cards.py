"""Templates and characters in brief, so that they can be compared."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Count, Q

from characters.display.presentation import Presentation
from characters.display.traits import trait_names
from characters.models import Character, Template
from characters.panels.pictures import Picture, picture_of
from characters.storage.catalogue import catalogue_for
from characters.storage.drafts import load, stamp_of
from characters.storage.recent import MOST_ROWS, drafts_of
from rules import template
from rules.numbers import show_in
from rules.parts import kinds_of
from rules.sheet import make_sheet, untrained


class Card(NamedTuple):
    subject: Character | Template
    shown: Presentation

    @property
    def stamp(self) -> str:
        """Of a character: differs whenever its sheet would."""
        assert isinstance(self.subject, Character)
        return f"{self.subject.pk} {stamp_of(self.subject)}"

    @property
    def problems(self) -> int:
        """Of a character, with its equipment even if this card is without."""
        assert isinstance(self.subject, Character)
        return len(drafts_of([self.subject])[self.subject.pk].sheet.problems)

    @property
    def cp(self) -> str:
        return self.shown.rules.show_cp(self.shown.sheet.cp.total.number)

    @property
    def picture(self) -> Picture:
        return picture_of(self.subject)

    @property
    def moves(self) -> str:
        sheet = self.shown.sheet
        modes = {
            "Runs": sheet.movement.ground,
            "swims": sheet.movement.water,
            "flies": sheet.movement.air,
        }
        able = [f"{verb} {show_in(v.number, 'm')}" for verb, v in modes.items() if v.number]
        return ", ".join(able).capitalize() or "Cannot move"

    @property
    def traits(self) -> str:
        return trait_names(self.shown.sheet)

    @property
    def mass(self) -> str:
        span = self.shown.sheet.template.mass
        return kinds_of(template.Template)["mass"].words(span) if span else ""


def template_cards(templates: Iterable[Template]) -> list[Card]:
    """Select each template's `game` and `owner` with it."""
    cards = []
    for stored in templates:
        catalogue = catalogue_for(stored)
        member = untrained(catalogue.game, catalogue.entry("templates", stored.pk))
        cards.append(Card(stored, Presentation(member)))
    return cards


def character_cards(characters: Iterable[Character]) -> list[Card]:
    drafts = drafts_of(characters := list(characters))
    return [Card(each, drafts[each.pk].presentation) for each in characters]


def bare_cards(characters: Iterable[Character]) -> list[Card]:
    """Equipment is most of the work. Only what gives traits, and what holds it, can bear on CP or
    an attribute, so the rest is left out."""
    givers = Q(item__isnull=False) & ~Q(item__traits=())
    drafts = load(characters, inventory=givers | Q(item__gear__holds__isnull=False))
    return [Card(each.subject, Presentation(make_sheet(each.game, each.alone))) for each in drafts]


def listed_cards(characters: Sequence[Character]) -> list[Card]:
    """For a long list, which shows no equipment. The large ones' is not all read at once."""
    counted = Character.objects.filter(pk__in=[each.pk for each in characters])
    large = counted.annotate(rows=Count("inventory")).filter(rows__gt=MOST_ROWS)
    ids = set(large.values_list("pk", flat=True))
    cards = [
        *character_cards(each for each in characters if each.pk not in ids),
        *bare_cards(each for each in characters if each.pk in ids),
    ]
    by_id = {card.subject.pk: card for card in cards}
    return [by_id[each.pk] for each in characters]
