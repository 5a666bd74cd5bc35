"""A document as it is once one entry has been merged into another."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.models import LISTS, Change, Character, Entry
from characters.storage.catalogue import catalogue_for
from characters.storage.documents import Doc, by_number
from characters.storage.drafts import D
from characters.storage.mentions import limb_heirs, limbs_passed_on
from characters.storage.references import Follow, followed_fields, moving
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

    @property
    def follow(self) -> Follow:
        return moving((self.shelf, self.old), self.new)

    def applied_to(self, draft: D) -> D:
        subject, doc = draft.subject, draft.doc
        if isinstance(subject, Character) and self.shelf == "templates":
            doc = doc | {"lost": limbs_passed_on(doc["lost"], self.old, self.limbs)}
        after: Doc = followed_fields(type(subject), doc, self.follow)
        return draft.with_doc(after | {name: by_number(after[name]) for name in subject.row_sets})

    def carried(self, figures: Readings) -> Readings:
        """Under the keys that they will have, so that only what differs is told as a change."""
        lists = [name for name, model in LISTS.items() if model.shelf == self.shelf]
        carried: Readings = {}
        for key, reading in figures.items():
            moved = f":{key}:"
            for name in lists if self.shelf != "templates" else ():  # Limbs go by their labels.
                moved = moved.replace(f":{name}:{self.old}:", f":{name}:{self.new}:")
            carried[key if moved[1:-1] in figures else moved[1:-1]] = reading
        return carried


def merges_in(oldest_first: Iterable[Change]) -> list[Merge]:
    return [Merge(*each.new) for each in oldest_first if each.press == MERGE and not each.field]
