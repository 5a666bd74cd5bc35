"""A state of play in a character's document.

The character itself is copy 1. Its wounds are fields of their own, and the rest is under
"play.position" and so on. Other copies keep everything under "play.2.position" and so on.
A weapon in hand is kept by its id.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from characters.storage.catalogue import Catalogue
from characters.storage.drafts import CharacterDraft
from rules.character import MOST_COPIES, WIELDED, Copy
from rules.fight.state import Combatant, Play
from rules.parts import defaults_of, kinds_of

ORIGINAL = 1
WOUNDS = ("lasting", "stun")
PRESENT = "present"


def _key(copy: int, name: str) -> str:
    return name if copy == ORIGINAL else f"{copy}.{name}"


def _read(name: str, value: Any, catalogue: Catalogue) -> Any:
    return catalogue.name_of("items", value) if name in WIELDED and type(value) is int else value


def copies_in(stored: Mapping[str, Any]) -> list[int]:
    others = range(ORIGINAL + 1, MOST_COPIES + 1)
    return [ORIGINAL, *(copy for copy in others if _key(copy, PRESENT) in stored)]


def name_of(name: str, copy: int) -> str:
    return name if copy == ORIGINAL else f"{name} {copy}"


def copies_of(draft: CharacterDraft) -> list[int]:
    return copies_in(draft.doc["play"])


def combatant(draft: CharacterDraft, copy: int) -> Combatant:
    stored = draft.doc["play"]
    keys = {name: key for name in kinds_of(Play) if (key := _key(copy, name)) in stored}
    fields = {name: _read(name, stored[key], draft.catalogue) for name, key in keys.items()}
    wounds = {name: draft.doc[name] for name in WOUNDS if copy == ORIGINAL}
    return Combatant(draft.sheet, Play(**fields | wounds))


def with_play(draft: CharacterDraft, copy: int, play: Play) -> CharacterDraft:
    values, held = {}, {draft.catalogue.name_of("items", pk): pk for pk in draft.item_ids}
    for name, default in defaults_of(Play).items():
        value = getattr(play, name)
        if name in WIELDED:
            value = held.get(value, value)
        if copy == ORIGINAL and name in WOUNDS:
            values[name] = value
        else:
            values[f"play.{_key(copy, name)}"] = None if value == default else value
    return draft.with_values(values)


def with_copy(draft: CharacterDraft, copy: int, present: bool) -> CharacterDraft:
    """Adds an unhurt copy, or removes one."""
    others = {k: v for k, v in draft.doc["play"].items() if not k.startswith(f"{copy}.")}
    return draft.with_values({"play": others | ({_key(copy, PRESENT): True} if present else {})})


def copies_for_file(stored: Mapping[str, Any]) -> tuple[Copy, ...]:
    return tuple(
        Copy(**{name: stored.get(_key(copy, name), 0) for name in WOUNDS})
        for copy in copies_in(stored)[1:]
    )


def play_with(copies: Iterable[Copy]) -> dict[str, Any]:
    return {
        _key(number, name): value
        for number, copy in enumerate(copies, ORIGINAL + 1)
        for name, value in ({PRESENT: True} | vars(copy)).items()
        if value and name in (PRESENT, *WOUNDS)
    }


def play_words(key: str, old: Any, new: Any, catalogue: Catalogue) -> tuple[str, str, str]:
    """The label of a key of `play`, and what it was and is."""
    copy, _, name = key.rpartition(".")
    if name == PRESENT:
        title = f"copy {copy}"
        return title, title if old else "", title if new else ""
    kind, default = kinds_of(Play)[name], defaults_of(Play)[name]
    values = (default if value is None else _read(name, value, catalogue) for value in (old, new))
    was, now = (kind.words(value) or "none" for value in values)
    return f"Copy {copy}: {kind.label.lower()}" if copy else kind.label, was, now
