"""A state of play as it is stored: the fields that differ from their defaults, with ids for items.

A character that plays alone keeps it under "play.position" and so on, and its wounds and spent
uses in fields of their own. In an encounter its combatant's row keeps it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from characters.storage.catalogue import Catalogue
from characters.storage.drafts import CharacterDraft
from rules.character import WIELDED
from rules.fight import loadout
from rules.fight.state import Combatant, Play
from rules.names import listed
from rules.parts import defaults_of, kinds_of

WOUNDS = ("lasting", "stun")
USES = "uses_spent"
ON_THE_CHARACTER = (*WOUNDS, USES, "used")  # kept in its own fields, and its inventory
_ITEMS = (*WIELDED, "drawn", "reloading")
_COUNTS = ("swung", "unloaded", "used", "gone", "dropped", "seized")


def _translated(fields: Mapping[str, Any], follow: Callable[[Any], Any]) -> dict[str, Any]:
    items = {name: follow(fields[name]) for name in _ITEMS if name in fields}
    counts = {n: tuple((follow(k), v) for k, v in fields[n]) for n in _COUNTS if n in fields}
    return {**fields, **items, **counts}


def item_ids(draft: CharacterDraft | None) -> dict[str, int]:
    """By name, what it has and what that shoots."""
    return {name: draft.catalogue.id_of("items", name) for name in draft.game.item} if draft else {}


def read_play(stored: Mapping[str, Any], ids: Mapping[str, int]) -> Play:
    """An item that has gone from the inventory has no name."""
    names = {pk: name for name, pk in ids.items()}
    known = {name: stored[name] for name in kinds_of(Play) if name in stored}
    return Play(**_translated(known, lambda key: names.get(key, "") if type(key) is int else key))


def written_play(play: Play, ids: Mapping[str, int]) -> dict[str, Any]:
    usual = defaults_of(Play)
    set_apart = {name: getattr(play, name) for name in usual if getattr(play, name) != usual[name]}
    return _translated(set_apart, lambda name: ids.get(name, name))


def lasting_state(draft: CharacterDraft) -> dict[str, Any]:
    """What a character takes from one fight to the next."""
    spent = sorted(pair for pair in draft.alone.uses_spent.items() if pair[1])
    return {name: draft.doc[name] for name in WOUNDS} | {USES: tuple(spent)}


def combatant(draft: CharacterDraft) -> Combatant:
    """As it plays alone."""
    stored = draft.doc["play"] | lasting_state(draft)
    return Combatant(draft.sheet, read_play(stored, item_ids(draft)))


def after_fighting(draft: CharacterDraft, who: Combatant) -> CharacterDraft:
    """With what a fight does to the character itself: wounds, uses, shots and dropped packs."""
    rows = loadout.without(draft.game, who.built.character.inventory, who.play.used)
    if rows != draft.frozen.inventory:
        draft = draft.holding(inventory=rows)
    spent, ids = dict(who.play.uses_spent), draft.catalogue.ids("traits")
    counted = (spent.keys() | draft.alone.uses_spent.keys()) & ids.keys()
    uses = {f"{USES}.{ids[name]}": spent.get(name) for name in sorted(counted)}
    return draft.with_values({name: getattr(who.play, name) for name in WOUNDS} | uses)


def with_play(draft: CharacterDraft, who: Combatant) -> CharacterDraft:
    """For one who plays alone."""
    stored = written_play(who.play, item_ids(draft))
    rest = {name: value for name, value in stored.items() if name not in ON_THE_CHARACTER}
    return after_fighting(draft, who).with_values({"play": rest})


def counts_in_words(counts: Iterable[tuple[str, int]]) -> str:
    return listed(name if number == 1 else f"{name} ×{number}" for name, number in counts if name)


def play_words(key: str, old: Any, new: Any, catalogue: Catalogue) -> tuple[str, str, str]:
    """The label of a key of `play`, and what it was and is."""
    kind = kinds_of(Play)[key]
    default = defaults_of(Play)[key]

    def item(stored: int | str) -> str:
        """A natural weapon is stored by its name."""
        if isinstance(stored, str):
            return stored
        return catalogue.name_of("items", stored) if catalogue.fetch_items([stored]) else ""

    def words(value: Any) -> str:
        if value is None:
            value = default
        if key in _ITEMS:
            return item(value)
        if key in _COUNTS:
            return counts_in_words((item(each), number) for each, number in value)
        if key == "set_down":
            return str(len(value) or "")
        return kind.words(value)

    return kind.label, words(old) or "none", words(new) or "none"


PLAY_SHELVES = {"items", "traits"}  # what a stored state names by id


def followed_play(stored: Mapping[str, Any], follow: Callable[[str, int], int]) -> dict[str, Any]:
    """With each id passed through `follow`. Two counts of goods that come to one are added."""

    def followed(shelf: str, key: int | str) -> int | str:
        """A natural weapon is stored by its name, and so is another owner's trait."""
        return follow(shelf, key) if type(key) is int else key

    moved = _translated(stored, partial(followed, "items"))
    if USES in moved:
        moved[USES] = tuple((followed("traits", key), spent) for key, spent in moved[USES])
    for name in moved.keys() & {*_COUNTS, USES}:
        counts: dict[Any, Any] = {}
        for key, number in moved[name]:
            earlier = counts.get(key, 0)
            counts[key] = max(earlier, number) if name in ("unloaded", USES) else earlier + number
        moved[name] = tuple(counts.items())
    if "taken" in moved:
        moved["taken"] = tuple(follow("items", pk) for pk in moved["taken"])
    return moved
