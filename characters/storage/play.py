"""A state of play in a character's document.

The character itself is copy 1. Its wounds are fields of their own, and the rest is under
"play.position" and so on. Other copies keep everything under "play.2.position" and so on.
"""

from collections.abc import Mapping
from typing import Any

from characters.storage.drafts import CharacterDraft
from rules.fight.state import Combatant, Play
from rules.parts import defaults_of, kinds_of

ORIGINAL, MOST_COPIES = 1, 30
WOUNDS = ("lasting", "stun")
PRESENT = "present"


def _key(copy: int, name: str) -> str:
    return name if copy == ORIGINAL else f"{copy}.{name}"


def copies_in(stored: Mapping[str, Any]) -> list[int]:
    others = range(ORIGINAL + 1, MOST_COPIES + 1)
    return [ORIGINAL, *(copy for copy in others if _key(copy, PRESENT) in stored)]


def name_of(name: str, copy: int) -> str:
    return name if copy == ORIGINAL else f"{name} {copy}"


def copies_of(draft: CharacterDraft) -> list[int]:
    return copies_in(draft.doc["play"])


def combatant(draft: CharacterDraft, copy: int) -> Combatant:
    stored = draft.doc["play"]
    fields = {name: stored[key] for name in kinds_of(Play) if (key := _key(copy, name)) in stored}
    wounds = {name: draft.doc[name] for name in WOUNDS if copy == ORIGINAL}
    return Combatant(draft.sheet, Play(**fields | wounds))


def with_play(draft: CharacterDraft, copy: int, play: Play) -> CharacterDraft:
    values = {}
    for name, default in defaults_of(Play).items():
        value = getattr(play, name)
        if copy == ORIGINAL and name in WOUNDS:
            values[name] = value
        else:
            values[f"play.{_key(copy, name)}"] = None if value == default else value
    return draft.with_values(values)


def with_copy(draft: CharacterDraft, copy: int, present: bool) -> CharacterDraft:
    """Adds an unhurt copy, or removes one."""
    others = {k: v for k, v in draft.doc["play"].items() if not k.startswith(f"{copy}.")}
    return draft.with_values({"play": others | ({_key(copy, PRESENT): True} if present else {})})


def play_words(key: str, old: Any, new: Any) -> tuple[str, str, str]:
    """The label of a key of `play`, and what it was and is."""
    copy, _, name = key.rpartition(".")
    if name == PRESENT:
        title = f"copy {copy}"
        return title, title if old else "", title if new else ""
    kind, default = kinds_of(Play)[name], defaults_of(Play)[name]
    was, now = (kind.words(default if value is None else value) or "none" for value in (old, new))
    return f"Copy {copy}: {kind.label.lower()}" if copy else kind.label, was, now
