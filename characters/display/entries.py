"""An entry's values in one line."""

from typing import Any

from characters.display.measures import as_given
from rules.differences import words
from rules.kinds import Kind
from rules.parts import Part, Rows, defaults_of, kinds_of
from rules.ruleset import Ruleset
from rules.spelling import UNITS


def _for_the_eye(kind: Kind, value: Any, rules: Ruleset) -> str:
    if value is True:  # Its label says it all.
        return ""
    if isinstance(kind, Rows):
        return f"({'; '.join(map(kind.title_of, value))})"
    measured = value is not None and getattr(kind, "unit", "") in UNITS
    return as_given(kind, value) if measured else words(kind, value, rules)


def summary(entry: Part, rules: Ruleset) -> str:
    """Its values that are not at their default."""
    defaults = defaults_of(type(entry))
    return ", ".join(
        f"{kind.label.lower()} {_for_the_eye(kind, getattr(entry, name), rules)}".rstrip()
        for name, kind in kinds_of(type(entry)).items()
        if name not in ("name", "description", "portrait")
        and (name not in defaults or getattr(entry, name) != defaults[name])
    )
