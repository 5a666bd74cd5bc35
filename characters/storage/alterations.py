"""How a character differs from the snapshot that its player last saw."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from characters.models import LISTS, Character, User
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc
from characters.storage.drafts import AnyDraft, CharacterDraft, load
from characters.storage.snapshots import FLAGGED, WORDS, Readings, Snapshot, snapshot_of
from characters.storage.wording import in_words
from rules.gamefile.text import parse_json
from rules.parts import Ref, Rows, defaults_of, kinds_of
from rules.ruleset import Ruleset, preset_defaults
from rules.traits import ADJUSTABLE, Effect

ABSENT, LISTED, REWORDED = "none", "listed", "reworded"
DELETED = "one that is now deleted"
OVERTAKEN = ""  # in place of a value that the player has since changed
_CHANGES = {
    (ABSENT, LISTED): "added",
    (LISTED, ABSENT): "removed",
    (LISTED, REWORDED): "reworded",
    (ABSENT, FLAGGED): "new",
    (FLAGGED, ABSENT): "gone",
    (ABSENT, OVERTAKEN): "new",
}


class Alteration(NamedTuple):
    label: str
    was: str
    now: str

    @property
    def change(self) -> str:
        if words := _CHANGES.get((self.was, self.now)):
            return words
        return f"was {self.was}" if self.now == OVERTAKEN else f"{self.was} → {self.now}"


Alterations = dict[str, Alteration]  # by the key of a figure, or of an entry's field


def unseen(character: Character, current: Snapshot, catalogue: Catalogue) -> dict[str, Alterations]:
    """The "causes" and "effects" not yet dismissed, and those since the stored snapshot."""
    found: dict[str, Alterations] = {"causes": {}, "effects": {}}
    if last := character.snapshot:
        found["effects"] = effects(last["figures"], current["figures"])
        for key, new in current["inputs"].items():
            if (old := last["inputs"].get(key, new)) != new:
                found["causes"] |= _causes(key, old, new, catalogue)
    for group, waiting in character.alterations.items():
        earlier = {key: Alteration(*altered) for key, altered in waiting.items()}
        found[group] = _joined(earlier, found[group])
    return {group: each for group, each in found.items() if each}


def told_elsewhere(stored: CharacterDraft, wanted: CharacterDraft) -> dict[str, Any]:
    """The columns to save with a change that is told in another way. Earlier ones still wait."""
    return {"snapshot": snapshot_of(wanted), "alterations": _waiting(stored)}


@contextmanager
def known_to_author(
    stored: AnyDraft, wanted: AnyDraft, author: User | None, *, told: bool
) -> Iterator[None]:
    """Around a write, so that what it does to its author's own characters is no news to them.

    That includes a mount, whose load follows its rider's. A change that is `told` to its
    character's player in another way is no news on that player's mount either.
    """
    character = stored.subject
    if not isinstance(character, Character):
        yield
        return
    knowing: set[int | None] = {author.pk} if author else set()
    touched = {stored.doc["rides"], wanted.doc["rides"]} - {None}
    if told:
        knowing.add(character.owner_id)
    elif character.owner_id in knowing:
        touched.add(character.pk)
    before = {each.subject.pk: _waiting(each) for each in _owned(touched, knowing)}
    yield
    for each in _owned(set(before), knowing):
        columns = {"snapshot": snapshot_of(each), "alterations": before[each.subject.pk]}
        Character.objects.filter(pk=each.subject.pk).update(**columns)


def _owned(ids: set[int], owners: set[int | None]) -> list[CharacterDraft]:
    if not ids:
        return []  # As for most edits, which even an empty query would slow.
    found = Character.objects.filter(pk__in=ids, owner__in=owners)
    return load(found.select_related("game", "owner"))


def _waiting(stored: CharacterDraft) -> dict[str, Alterations]:
    return unseen(stored.subject, snapshot_of(stored), stored.catalogue)


def still_true(waiting: Alterations, figures: Readings) -> Alterations:
    """Effects as they are shown. None gives a value that the sheet no longer has."""
    shown = {}
    for key, altered in waiting.items():
        now = figures[key][1] if key in figures else ABSENT
        if now != altered.was:
            shown[key] = altered if now == altered.now else altered._replace(now=OVERTAKEN)
    return shown


def effects(old: Readings, new: Readings) -> Alterations:
    gone = {
        key: Alteration(label, was, ABSENT) for key, (label, was) in old.items() if key not in new
    }
    rest = {
        key: Alteration(label, old[key][1] if key in old else ABSENT, now)
        for key, (label, now) in new.items()
    }
    return _joined(gone, rest)


def _joined(earlier: Alterations, later: Alterations) -> Alterations:
    """Two alterations of one figure become one, or none if it is back where it began.

    A figure that takes the place of another with the same label counts as the same: an Elf's
    hands in place of a Human's are told as a change, and not as a loss and a gain.
    """
    joined = dict(earlier)
    replaced = {(each.label, each.now): key for key, each in earlier.items() if key not in later}
    for key, altered in later.items():
        first = joined.pop(key if key in earlier else replaced.get(altered[:2], key), altered)
        joined[key] = altered._replace(was=first.was)
    return {key: altered for key, altered in joined.items() if altered.was != altered.now}


def _causes(key: str, old: Doc, new: Doc, catalogue: Catalogue) -> Alterations:
    listed_in = key.partition(":")[0]
    part = LISTS[listed_in].part if listed_in in LISTS else Ruleset
    was, now = (dict(_spelled_out(part, each, catalogue)) for each in (old, new))
    whose, found = new.get("name", "The game’s"), {}
    for path, altered in effects(was, now).items():
        label = f"{whose} {altered.label}"
        if path.rpartition(":")[2] == "name":
            label = "Renamed" if path == "name" else f"Renamed, in {whose}"
        # A row that came or went is told once, not field by field.
        if (path in was and path in now) or LISTED in (altered.was, altered.now):
            found[f"{key}:{path}"] = altered._replace(label=label)
    if old.get(WORDS) != new.get(WORDS):
        found[f"{key}:{WORDS}"] = Alteration(whose, LISTED, REWORDED)
    return found


def _spelled_out(
    part: type, written: Doc, catalogue: Catalogue
) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each field's path, with its label and its value in words."""
    defaults = preset_defaults(written["preset"]) if part is Ruleset else defaults_of(part)
    for name, kind in kinds_of(part).items():
        label = kind.label.lower()
        raw = written.get(name)
        if isinstance(kind, Rows):
            for place, row in enumerate(raw or (), 1):
                title = row.get("name") or _names("abilities", row.get("ability"), catalogue)
                if kind.of is Effect:
                    title = f"effect on {title or ADJUSTABLE[row['to']]}"
                title = title or f"requirement {place}"
                path = f"{name}:{row['number']}"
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
    if not raw:
        return ""
    ids = raw if isinstance(raw, list) else [raw]
    names = catalogue.item_names if shelf == "items" else catalogue.names.get(shelf, {})
    return ", ".join(names.get(each, each if isinstance(each, str) else DELETED) for each in ids)
