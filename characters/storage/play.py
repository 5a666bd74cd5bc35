"""A state of play in a character's document.

The character itself is copy 1. Its wounds are fields of their own, and the rest is under
"play.position" and so on. Other copies keep everything under "play.2.position" and so on.
"""

from collections.abc import Mapping
from typing import Any

from characters.storage.documents import Doc
from rules.fight.state import Play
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


def read_play(doc: Doc, copy: int) -> Play:
    stored = doc["play"]
    fields = {name: stored[key] for name in kinds_of(Play) if (key := _key(copy, name)) in stored}
    return Play(**fields | ({name: doc[name] for name in WOUNDS} if copy == ORIGINAL else {}))


def with_play(doc: Doc, copy: int, play: Play) -> Doc:
    stored, own = dict(doc["play"]), {}
    for name, default in defaults_of(Play).items():
        if copy == ORIGINAL and name in WOUNDS:
            own[name] = getattr(play, name)
        elif getattr(play, name) == default:
            stored.pop(_key(copy, name), None)
        else:
            stored[_key(copy, name)] = getattr(play, name)
    return doc | own | {"play": stored}


def with_copy(doc: Doc, copy: int, present: bool) -> Doc:
    """Adds an unhurt copy, or removes one."""
    stored = {k: v for k, v in doc["play"].items() if not k.startswith(f"{copy}.")}
    return doc | {"play": stored | ({_key(copy, PRESENT): True} if present else {})}


def play_words(key: str, old: Any, new: Any) -> tuple[str, str, str]:
    """The label of a key of `play`, and what it was and is."""
    copy, _, name = key.rpartition(".")
    if name == PRESENT:
        title = f"copy {copy}"
        return title, title if old else "", title if new else ""
    kind, default = kinds_of(Play)[name], defaults_of(Play)[name]
    was, now = (kind.words(default if value is None else value) or "none" for value in (old, new))
    return f"Copy {copy}: {kind.label.lower()}" if copy else kind.label, was, now
