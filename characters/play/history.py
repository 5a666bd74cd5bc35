"""Changes of play, in words for the history."""

from typing import Any

from characters.play.storing import PRESENT
from rules.fight.state import Play
from rules.parts import defaults_of, kinds_of


def play_words(key: str, old: Any, new: Any) -> tuple[str, str, str]:
    """The label of a key of `play`, and what it was and is."""
    copy, _, name = key.rpartition(".")
    if name == PRESENT:
        title = f"copy {copy}"
        return title, title if old else "", title if new else ""
    kind, default = kinds_of(Play)[name], defaults_of(Play)[name]
    was, now = (kind.words(default if value is None else value) or "none" for value in (old, new))
    return f"Copy {copy}: {kind.label.lower()}" if copy else kind.label, was, now
