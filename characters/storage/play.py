"""A state of play as it is stored: the fields that differ from their defaults, with ids for items.

A character that plays alone keeps it under "play.position" and so on, and its wounds in fields of
their own. In an encounter its combatant's row keeps it.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from characters.storage.catalogue import Catalogue
from characters.storage.drafts import CharacterDraft
from rules.character import WIELDED
from rules.fight.state import Combatant, Play
from rules.parts import defaults_of, kinds_of

WOUNDS = ("lasting", "stun")
_ITEMS = (*WIELDED, "drawn", "reloading")
_COUNTS = ("swung", "unloaded", "used", "gone", "dropped")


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
    set_apart = {n: v for n, usual in defaults_of(Play).items() if (v := getattr(play, n)) != usual}
    return _translated(set_apart, lambda name: ids.get(name, name))


def wounds_of(draft: CharacterDraft) -> dict[str, Any]:
    return {name: draft.doc[name] for name in WOUNDS}


def combatant(draft: CharacterDraft) -> Combatant:
    """As it plays alone."""
    return Combatant(draft.sheet, read_play(draft.doc["play"] | wounds_of(draft), item_ids(draft)))


def with_wounds(draft: CharacterDraft, play: Play) -> CharacterDraft:
    return draft.with_values({name: getattr(play, name) for name in WOUNDS})


def with_play(draft: CharacterDraft, play: Play) -> CharacterDraft:
    stored = written_play(play, item_ids(draft))
    rest = {name: value for name, value in stored.items() if name not in WOUNDS}
    return with_wounds(draft, play).with_values({"play": rest})


def is_of_a_copy(path: str) -> bool:
    """Old history has paths such as "play.2.stun", which nothing is to write again."""
    return bool(re.match(r"play\.[0-9]", path))


def play_words(key: str, old: Any, new: Any, catalogue: Catalogue) -> tuple[str, str, str]:
    """The label of a key of `play`, and what it was and is."""
    kind, default = kinds_of(Play)[key], defaults_of(Play)[key]

    def words(value: Any) -> str:
        if key in WIELDED and type(value) is int:
            return catalogue.name_of("items", value)
        return kind.words(default if value is None else value) or "none"

    return kind.label, words(old), words(new)
