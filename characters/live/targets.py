"""The one menu of what an effect or an adjustment changes."""

from collections.abc import Iterable
from typing import Any

from characters.live.fields import references
from characters.storage.catalogue import Catalogue
from characters.web.forms import Options
from rules.traits import ADJUSTABLE, Effect


def target_menu(catalogue: Catalogue, keep: Iterable[Any] = ()) -> list[tuple[str, Options]]:
    """In groups. Retired abilities are left out, but for the ids in `keep`."""
    abilities = references(catalogue, "abilities", keep)
    return [("Attributes", tuple(ADJUSTABLE.items())), ("Abilities", abilities)]


def target_of(effect: Effect, catalogue: Catalogue) -> str:
    """As the menu has it."""
    return effect.to or str(catalogue.field_value(effect, "ability"))


def aimed_at(target: str, catalogue: Catalogue) -> dict[str, Any]:
    """The fields of an effect, for a choice from the menu."""
    if target in ADJUSTABLE:
        return {"to": target, "ability": None}
    return {"to": None, "ability": catalogue.name_of("abilities", int(target))}
