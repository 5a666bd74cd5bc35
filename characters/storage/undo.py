"""Undo, redo and restore, all worked out from the history and added to it."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.models import Change, Tracked, User
from characters.storage.documents import Doc, put
from characters.storage.drafts import D
from rules.spelling import Refused

Act = Change.Act
REACH = 2000  # how many of an author's latest changes undo looks through


class Undoing(NamedTuple):
    doc: Doc
    target: str
    changes: list[Change]


def reverted(subject: Tracked, doc: Doc, newest_first: Iterable[Change]) -> Doc:
    for change in newest_first:
        if change.field:
            doc = put(subject, doc, change.field, change.old)
    return doc


def as_of(latest: D, revision: int) -> D:
    later = latest.subject.changes.filter(revision__gt=revision).only("field", "old")
    return latest.with_doc(reverted(latest.subject, latest.doc, later.order_by("-pk").iterator()))


def undo(subject: Tracked, doc: Doc, author: User, act: str, spared: tuple[str, ...]) -> Undoing:
    """Reverts the author's latest run of edits, skipping any that would change nothing.

    A redo reverts an undo. Changes to the `spared` fields are passed over.
    """
    own = subject.changes.filter(author=author).exclude(act=Act.EVENT).order_by("-pk")
    runs: dict[str, list[Change]] = {}
    for change in own[:REACH]:
        if change.field.partition(".")[0] not in spared:
            runs.setdefault(change.run, []).append(change)
    stacks: dict[str, list[str]] = {Act.UNDO: [], Act.REDO: []}
    for run, (change, *_) in reversed(runs.items()):
        taken_from = stacks.get(change.act, [])
        if change.target in taken_from:
            del taken_from[taken_from.index(change.target) :]
        stacks[Act.REDO if change.act == Act.UNDO else Act.UNDO].append(run)
        if change.act not in stacks:
            stacks[Act.REDO].clear()
    for run in reversed(stacks[act]):
        if (after := reverted(subject, doc, runs[run])) != doc:
            return Undoing(after, run, runs[run][::-1])
    raise Refused(f"There is nothing of yours to {act}.")
