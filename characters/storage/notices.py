"""No silent change: how a sheet has come to differ from the snapshot that its player last saw."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from characters.models import LISTS, Character
from characters.storage.documents import Doc
from characters.storage.snapshots import Readings, Snapshot
from characters.storage.wording import in_words
from rules.gamefile.text import parse_json
from rules.parts import Ref, Refs, Rows, defaults_of, kinds_of
from rules.ruleset import Ruleset, preset_defaults

ABSENT, LISTED = "none", "listed"


class Notice(NamedTuple):
    label: str
    was: str
    now: str


Notices = dict[str, Notice]  # by the key of a figure, or of an entry's field


def unseen(character: Character, current: Snapshot, rules: Ruleset) -> dict[str, Notices]:
    """The "causes" and "effects" not yet dismissed, and those since the stored snapshot."""
    found: dict[str, Notices] = {"causes": {}, "effects": {}}
    if last := character.snapshot:
        found["effects"] = effects(last["figures"], current["figures"])
        for key, new in current["inputs"].items():
            if (old := last["inputs"].get(key, new)) != new:
                found["causes"] |= _causes(key, old, new, rules)
    for group, waiting in character.notices.items():
        earlier = {key: Notice(*notice) for key, notice in waiting.items()}
        found[group] = _joined(earlier, found[group])
    return {group: notices for group, notices in found.items() if notices}


def effects(old: Readings, new: Readings) -> Notices:
    gone = {key: Notice(label, was, ABSENT) for key, (label, was) in old.items() if key not in new}
    rest = {
        key: Notice(label, old[key][1] if key in old else ABSENT, now)
        for key, (label, now) in new.items()
    }
    return _joined(gone, rest)


def _joined(earlier: Notices, later: Notices) -> Notices:
    """Two notices of one figure become one, or none if it is back where it began.

    A figure that takes the place of another with the same label counts as the same: an Elf's
    hands in place of a Human's are told as a change, and not as a loss and a gain.
    """
    joined = dict(earlier)
    replaced = {(each.label, each.now): key for key, each in earlier.items() if key not in later}
    for key, notice in later.items():
        first = joined.pop(key if key in earlier else replaced.get(notice[:2], key), notice)
        joined[key] = notice._replace(was=first.was)
    return {key: notice for key, notice in joined.items() if notice.was != notice.now}


def _causes(key: str, old: Doc, new: Doc, rules: Ruleset) -> Notices:
    listed_in = key.partition(":")[0]
    part = LISTS[listed_in].part if listed_in in LISTS else Ruleset
    was, now = (dict(_spelled_out(part, each, rules)) for each in (old, new))
    whose = new.get("name", "The game’s")
    return {
        f"{key}:{path}": notice._replace(label=f"{whose} {notice.label}")
        for path, notice in effects(was, now).items()
        # A row that came or went is told once, not field by field.
        if (path in was and path in now) or LISTED in (notice.was, notice.now)
    }


def _spelled_out(part: type, written: Doc, rules: Ruleset) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each field's path, with its label and its value in words."""
    defaults = preset_defaults(written["preset"]) if part is Ruleset else defaults_of(part)
    for name, kind in kinds_of(part).items():
        label, raw = kind.label.lower(), written.get(name)
        if isinstance(kind, Rows):
            for place, row in enumerate(raw or (), 1):
                title = row.get(kind.unique) or f"requirement {place}"
                path = f"{name}:{row.get(kind.unique, place)}"
                yield path, (title, LISTED)
                for column, (words, text) in _spelled_out(kind.of, row, rules):
                    yield f"{path}:{column}", (f"{title} {words}", text)
        elif isinstance(kind, Ref):
            yield name, (label, (", ".join(raw or ()) if isinstance(kind, Refs) else raw) or ABSENT)
        else:
            value = (
                kind.read(parse_json(json.dumps(raw))) if name in written else defaults.get(name)
            )
            yield name, (label, in_words(kind, value, rules))
