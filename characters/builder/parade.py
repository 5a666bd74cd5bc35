"""A game's species side by side, from the smallest to the largest."""

import re
from functools import cache
from math import log10, sqrt
from typing import NamedTuple

from django.conf import settings

from characters.storage.catalogue import Catalogue
from rules.emblems import silhouette_of
from rules.resize import typical_mass

MOST_SHOWN = 10
SMALLEST, LARGEST = 1.3, 18  # em. To scale, a mouse beside an elephant would be a speck.


class Marcher(NamedTuple):
    pk: int
    name: str
    emblem: str
    width: str
    height: str


@cache
def _aspect(emblem: str) -> float:
    drawing = (settings.BASE_DIR / "static" / "emblems" / f"{emblem}.svg").read_text("utf-8")
    box = re.search(r'viewBox="0 0 (\d+) (\d+)"', drawing)
    assert box
    return int(box[1]) / int(box[2])


def _spread(ranked: list[int]) -> list[int]:
    """The extremes, and an even choice of those between."""
    if len(ranked) <= MOST_SHOWN:
        return ranked
    return [ranked[round(n * (len(ranked) - 1) / (MOST_SHOWN - 1))] for n in range(MOST_SHOWN)]


def parade(catalogue: Catalogue) -> list[Marcher]:
    templates = catalogue.on_offer("templates", private=False)
    masses = {pk: typical_mass(each) for pk, each in templates.items() if any(each.mass or ())}
    shown = _spread(sorted(masses, key=masses.__getitem__))
    if not shown:
        return []
    least, most = log10(masses[shown[0]]), log10(masses[shown[-1]])

    def marcher(pk: int) -> Marcher:
        template = templates[pk]
        place = (log10(masses[pk]) - least) / (most - least) if most > least else 0.75
        side = SMALLEST * (LARGEST / SMALLEST) ** place  # of a square with the drawing's area
        emblem = silhouette_of(template, catalogue.game)
        stretch = sqrt(_aspect(emblem))
        width, height = f"{side * stretch:.1f}em", f"{side / stretch:.1f}em"
        return Marcher(pk, template.name, emblem, width, height)

    return [marcher(pk) for pk in shown]
