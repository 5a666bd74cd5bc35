"""Rolls whose dice a browser threw. Its player may have seen them long before they land."""

from collections.abc import Callable
from itertools import repeat

from django.http import QueryDict

from characters.storage.drafts import CharacterDraft
from characters.web.forms import whole_number
from rules.fight import loadout
from rules.fight.strikes import THROWS, Dice
from rules.spelling import Refused

SEEN_AFTER = 2  # seconds of waiting, by which the page has shown the roll
_THROWS = {f"{own} {other}": (own, other) for own, other in THROWS}


def dice_of(press: QueryDict) -> Callable[[], Dice] | None:
    if "thrown" not in press:
        return None
    if (dice := _THROWS.get(str(press["thrown"]))) is None:
        raise Refused("Thrown: give two dice, each from 1 to 6.")
    return repeat(dice).__next__


def shot_already(draft: CharacterDraft, press: QueryDict) -> str:
    """The ammunition of an attack that was rolled while it waited. It is gone in any case."""
    if "thrown" not in press or whole_number(press.get("waited")) < SEEN_AFTER:
        return ""
    weapon = draft.game.item.get(str(press.get("value")).partition(":")[2])
    return getattr(weapon, "ammunition", None) or ""


def without_one(draft: CharacterDraft, ammunition: str) -> CharacterDraft:
    rows = loadout.without(draft.game, draft.frozen.inventory, [(ammunition, 1)])
    return draft.holding(inventory=rows)
