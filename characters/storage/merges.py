"""A document as it is once one entry has been merged into another."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.models import LISTS, Change, Character, Entry
from characters.storage.catalogue import catalogue_for
from characters.storage.documents import Doc, by_number
from characters.storage.drafts import D
from characters.storage.mentions import limb_heirs, limbs_passed_on
from characters.storage.references import followed_fields
from characters.storage.snapshots import Readings

MERGE = "merge"  # the press, by which a history tells a merge from an edit


class Merge(NamedTuple):
    """Each subject that it changes has a line of history which keeps this, as its `new`."""

    shelf: str
    old: int
    new: int
    limbs: dict[str, str]  # A restore needs them when the old template is no more.

    @classmethod
    def of(cls, entry: Entry, target: Entry) -> "Merge":
        ids = entry.pk, target.pk
        limbs = limb_heirs(*ids, catalogue_for(entry)) if entry.shelf == "templates" else {}
        return cls(entry.shelf, *ids, limbs)

    def follow(self, shelf: str, pk: int) -> int:
        return self.new if (shelf, pk) == (self.shelf, self.old) else pk

    def applied_to(self, draft: D) -> D:
        subject, doc = draft.subject, draft.doc
        if isinstance(subject, Character) and self.shelf == "templates":
            doc = doc | {"lost": limbs_passed_on(doc["lost"], self.old, self.limbs)}
        after: Doc = followed_fields(type(subject), doc, self.follow)
        return draft.with_doc(after | {name: by_number(after[name]) for name in subject.row_sets})

    def carried(self, figures: Readings) -> Readings:
        """Under the keys that they will have, so that only what differs is told as a change."""
        if self.shelf == "templates":  # Limbs go by their labels.
            return dict(figures)
        carried: Readings = {}
        for key, reading in figures.items():
            moved = self._moved(key)
            carried[key if moved in figures else moved] = reading
        return carried

    def _moved(self, key: str) -> str:
        """A figure's key names an entry by its list and id, between colons."""
        padded = f":{key}:"
        for name, model in LISTS.items():
            if model.shelf == self.shelf:
                padded = padded.replace(f":{name}:{self.old}:", f":{name}:{self.new}:")
        return padded[1:-1]


def merges_in(changes: Iterable[Change]) -> list[Change]:
    """The lines of history that each keep a `Merge`."""
    return [each for each in changes if each.press == MERGE and not each.field]
