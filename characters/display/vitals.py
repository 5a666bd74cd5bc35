"""The few figures that stay in view while one edits, and what a change did to a sheet."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.display.figures import Figure
from characters.display.presentation import Presentation
from rules.numbers import Number

VITALS = {
    "health": "Health",
    "effective-speed": "Speed",
    "actions": "Actions",
    "stride": "Stride",
    "load": "Load",
}
# What a player most needs to hear of comes first, since there is room for only a few.
TOLD = (
    *("actions", "effective-speed", "health", "stride", "agility", "absorption", "power"),
    *("melee-defense", "ground", "water", "air", "reach", "capacity", "load"),
)


class Gauge(NamedTuple):
    """How full a bar is drawn."""

    width: str
    over: bool


def gauge(amount: Number, most: Number | None) -> Gauge | None:
    if most is None:
        return None
    share = min(1, max(0, amount / most)) if most > 0 else amount > most
    return Gauge(f"{float(share):.0%}", amount > most)


def _by_key(shown: Presentation) -> dict[str, Figure]:
    groups = (shown.attributes, shown.fighting, shown.movement, shown.burden)
    return {figure.key: figure for group in groups for figure in group}


def vitals(shown: Presentation) -> list[Figure]:
    figures = _by_key(shown)
    return [figures[key]._replace(key=f"bar.{key}") for key in VITALS]


def readings_of(shown: Presentation, keys: Iterable[str]) -> dict[str, str]:
    """By label, the texts of some figures."""
    figures = _by_key(shown)
    return {VITALS.get(key) or figures[key].label: figures[key].text for key in keys}


def readings(shown: Presentation) -> dict[str, str]:
    """By label, the figures that a change may be said to have moved."""
    found = readings_of(shown, TOLD)
    for line in shown.each_attack:
        if line.about.ready:
            usability, _, attack, _, damage, *_ = line.figures
            found[f"{line.title}:"] = usability.text
            found |= {f"{line.title} attack": attack.text, f"{line.title} damage": damage.text}
    return found


def moved(before: dict[str, str], after: dict[str, str]) -> list[tuple[str, str, str]]:
    """The label, old text and new text of each reading that differs."""
    return [(key, before[key], now) for key, now in after.items() if before.get(key, now) != now]
