"""No silent change: what others did to a character, and how it differs from its snapshot."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from characters.models import LISTS, Change, Character
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc
from characters.storage.drafts import CharacterDraft
from characters.storage.history import entries, standing
from characters.storage.snapshots import FLAGGED, Readings, Snapshot, snapshot_of
from characters.storage.wording import in_words
from rules.gamefile.text import parse_json
from rules.parts import Ref, Rows, defaults_of, kinds_of
from rules.ruleset import Ruleset, preset_defaults

ABSENT, LISTED = "none", "listed"
REACH = 500  # how many of the latest changes by others are looked through
_CHANGES = {
    (ABSENT, LISTED): "added",
    (LISTED, ABSENT): "removed",
    (ABSENT, FLAGGED): "new",
    (FLAGGED, ABSENT): "gone",
}


class Notice(NamedTuple):
    label: str
    was: str
    now: str

    @property
    def change(self) -> str:
        return _CHANGES.get((self.was, self.now)) or f"{self.was} → {self.now}"


class Deed(NamedTuple):
    who: str
    what: str
    why: str


Notices = dict[str, Notice]  # by the key of a figure, or of an entry's field


def _by_others(character: Character) -> QuerySet[Change]:
    later = character.changes.filter(pk__gt=character.last_dismissed)
    later = later.filter(author__isnull=False).exclude(author=character.owner_id)
    later = later.exclude(field__startswith="play.")
    later = later.exclude(field="tags")  # They only file a character; the history has them.
    later = later.exclude(act=Change.Act.TRANSFER)  # Each is told with a way to hand it back.
    # Of a fight, which has its own log, only what lasts.
    later = later.filter(~Q(act=Change.Act.FIGHT) | Q(field="lasting"))
    return later.select_related("author").order_by("-pk")[:REACH]


def deeds(character: Character, rules: Ruleset) -> tuple[list[Deed], int]:
    """What others have done since its owner last dismissed a notice, and the last change's id."""
    changes = list(_by_others(character))
    stands = set(standing(reversed(changes)))
    told = entries((c for c in changes if c in stands or c.act == Change.Act.EVENT), rules)
    found = [Deed(str(each.author), str(each), each.note) for each in told]
    return found[::-1], changes[0].pk if changes else 0


def unseen(character: Character, current: Snapshot, catalogue: Catalogue) -> dict[str, Notices]:
    """The "causes" and "effects" not yet dismissed, and those since the stored snapshot."""
    found: dict[str, Notices] = {"causes": {}, "effects": {}}
    if last := character.snapshot:
        found["effects"] = effects(last["figures"], current["figures"])
        for key, new in current["inputs"].items():
            if (old := last["inputs"].get(key, new)) != new:
                found["causes"] |= _causes(key, old, new, catalogue)
    for group, waiting in character.notices.items():
        earlier = {key: Notice(*notice) for key, notice in waiting.items()}
        found[group] = _joined(earlier, found[group])
    return {group: notices for group, notices in found.items() if notices}


def told_elsewhere(stored: CharacterDraft, wanted: CharacterDraft) -> dict[str, Any]:
    """The columns to save with a change that needs no notice. Earlier notices go on waiting."""
    waiting = unseen(stored.subject, snapshot_of(stored), stored.catalogue)
    return {"snapshot": snapshot_of(wanted), "notices": waiting}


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


def _causes(key: str, old: Doc, new: Doc, catalogue: Catalogue) -> Notices:
    listed_in = key.partition(":")[0]
    part = LISTS[listed_in].part if listed_in in LISTS else Ruleset
    was, now = (dict(_spelled_out(part, each, catalogue)) for each in (old, new))
    whose, found = new.get("name", "The game’s"), {}
    for path, notice in effects(was, now).items():
        label = f"{whose} {notice.label}"
        if path.rpartition(":")[2] == "name":
            label = "Renamed" if path == "name" else f"Renamed, in {whose}"
        # A row that came or went is told once, not field by field.
        if (path in was and path in now) or LISTED in (notice.was, notice.now):
            found[f"{key}:{path}"] = notice._replace(label=label)
    return found


def _spelled_out(
    part: type, written: Doc, catalogue: Catalogue
) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each field's path, with its label and its value in words."""
    defaults = preset_defaults(written["preset"]) if part is Ruleset else defaults_of(part)
    for name, kind in kinds_of(part).items():
        label, raw = kind.label.lower(), written.get(name)
        if isinstance(kind, Rows):
            for place, row in enumerate(raw or (), 1):
                title = row.get("name") or _names("abilities", row.get("ability"), catalogue)
                title, path = title or f"requirement {place}", f"{name}:{row['number']}"
                yield path, (title, LISTED)
                for column, (words, text) in _spelled_out(kind.of, row, catalogue):
                    yield f"{path}:{column}", (f"{title} {words}", text)
        elif isinstance(kind, Ref):
            yield name, (label, _names(kind.to, raw, catalogue) or ABSENT)
        else:
            value = (
                kind.read(parse_json(json.dumps(raw))) if name in written else defaults.get(name)
            )
            yield name, (label, in_words(kind, value, catalogue.rules))


def _names(shelf: str, raw: Any, catalogue: Catalogue) -> str:
    """Today's names. A snapshot from release 1.0.0 may hold one that could not be traced."""
    ids = raw if isinstance(raw, list) else [raw] if raw else []
    names = catalogue.item_names if shelf == "items" and ids else catalogue.names.get(shelf, {})
    return ", ".join(names.get(each, str(each)) for each in ids)
