"""A game's species side by side, from the smallest to the largest."""

import re
from math import log10, sqrt
from typing import NamedTuple

from characters.storage.catalogue import Catalogue
from characters.web.drawings import drawings
from rules.emblems import silhouette_of
from rules.resize import typical_mass

MOST_SHOWN = 11
MOST_TIMES = 12  # the largest over the smallest. To scale, a mouse would be a speck.
ROW, TALLEST = 80, 17  # em


class Marcher(NamedTuple):
    pk: int
    name: str
    emblem: str
    width: str
    height: str


def _aspect(emblem: str) -> float:
    box = re.search(r'viewBox="0 0 (\d+) (\d+)"', drawings()[emblem])
    assert box
    return int(box[1]) / int(box[2])


def _spread(ranked: list[int]) -> list[int]:
    """The extremes, and an even choice between. The game's first, its yardstick, is among them."""
    if len(ranked) <= MOST_SHOWN:
        return ranked
    places = [round(n * (len(ranked) - 1) / (MOST_SHOWN - 1)) for n in range(MOST_SHOWN)]
    first = ranked.index(min(ranked))
    if first not in places:
        nearest = min(places[1:-1], key=lambda place: abs(place - first))
        places[places.index(nearest)] = first
    return [ranked[place] for place in places]


def parade(catalogue: Catalogue) -> list[Marcher]:
    templates = catalogue.on_offer("templates", private=False)
    masses = {pk: typical_mass(each) for pk, each in templates.items() if any(each.mass or ())}
    shown = _spread(sorted(masses, key=masses.__getitem__))
    if not shown:
        return []
    least, most = log10(masses[shown[0]]), log10(masses[shown[-1]])
    emblems = {pk: silhouette_of(templates[pk], catalogue.game) for pk in shown}

    def box(pk: int) -> tuple[float, float]:
        side = MOST_TIMES ** ((log10(masses[pk]) - least) / (most - least or 1))
        stretch = sqrt(_aspect(emblems[pk]))  # Its area tells its size, whatever its shape.
        return side * stretch, side / stretch

    boxes = {pk: box(pk) for pk in shown}
    widths, heights = zip(*boxes.values(), strict=True)
    scale = min(ROW / sum(widths), TALLEST / max(heights))
    return [
        Marcher(pk, templates[pk].name, emblems[pk], *(f"{scale * n:.1f}em" for n in boxes[pk]))
        for pk in shown
    ]
