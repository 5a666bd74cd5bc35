"""What an item or a file holds, in words."""

from typing import Any

from characters.display.measures import as_given
from rules.differences import words
from rules.game import Game
from rules.kinds import Kind
from rules.names import listed
from rules.parts import Part, defaults_of, kinds_of
from rules.ruleset import Ruleset
from rules.spelling import UNITS

_NOUNS = {
    "abilities": ("ability", "abilities"),
    "traits": ("trait", "traits"),
    "templates": ("template", "templates"),
    "occupations": ("occupation", "occupations"),
    "weapons": ("weapon", "weapons"),
    "armor": ("piece of armor", "pieces of armor"),
    "gear": ("piece of gear", "pieces of gear"),
    "characters": ("character", "characters"),
    "stashes": ("stash", "stashes"),
    "encounters": ("encounter", "encounters"),
    "notes": ("note", "notes"),
}


def _for_the_eye(kind: Kind, value: Any, rules: Ruleset) -> str:
    measured = value is not None and getattr(kind, "unit", "") in UNITS
    return as_given(kind, value) if measured else words(kind, value, rules)


def summary(item: Part, rules: Ruleset) -> str:
    """An item's values that are not at their default."""
    defaults = defaults_of(type(item))
    return ", ".join(
        f"{kind.label.lower()} {_for_the_eye(kind, getattr(item, name), rules)}"
        for name, kind in kinds_of(type(item)).items()
        if name not in ("name", "description")
        and (name not in defaults or getattr(item, name) != defaults[name])
    )


def contents(game: Game) -> str:
    counts = ((len(getattr(game, name)), nouns) for name, nouns in _NOUNS.items())
    return listed(f"{n:,} {nouns[n > 1]}" for n, nouns in counts if n) or "only its rules"
