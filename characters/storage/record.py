"""The one write path. It stores what differs between two documents, with its history."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from characters.models import (
    Change,
    Entry,
    Game,
    Tracked,
    User,
)
from characters.models.history import new_stamp
from characters.storage import tables
from characters.storage.catalogue import Catalogue
from characters.storage.checks import checked
from characters.storage.documents import Doc, differences, put
from characters.storage.sheets import catalogue_for
from characters.storage.wording import describe
from rules.names import name_key
from rules.numbers import Number
from rules.spelling import Refused

T = TypeVar("T", bound=Tracked)


@dataclass
class Edit:
    """One thing that someone did. Each field that it changes becomes a `Change`."""

    author: User | None
    id: str = field(default_factory=new_stamp)
    run: str = ""
    act: str = Change.Act.EDIT
    target: str = ""
    note: str = ""
    cp: tuple[Number | None, Number | None] = (None, None)  # the total before and after

    def change(self, subject: Tracked, **what: Any) -> Change:
        return Change(
            content_type=ContentType.objects.get_for_model(subject),
            object_id=subject.pk,
            revision=subject.revision,
            author=self.author,
            edit=self.id,
            run=self.run or self.id,
            target=self.target,
            note=self.note,
            cp_before=self.cp[0],
            cp_after=self.cp[1],
            **{"act": self.act} | what,
        )


def locked(model: type[T], pk: int) -> T:
    """A fresh copy that nobody else can write until the transaction ends."""
    # An entry locks its game too, since names and roles are unique across the game.
    rows = ("self", "game") if issubclass(model, Entry) else ("self",)
    query = model._default_manager.select_for_update(of=rows, no_key=True)
    return (query if issubclass(model, Game) else query.select_related("game")).get(pk=pk)


def advance(
    subject: Tracked, before: Doc, after: Doc, catalogue: Catalogue, edit: Edit
) -> tuple[Doc, list[Change]]:
    """Brings the instance up to `after`. Returns the columns and history still to be saved."""
    found = list(differences(subject, before, after))
    columns = tables.columns(type(subject), {n: v for n, v in after.items() if v != before[n]})
    if "name" in columns:
        columns["key"] = name_key(columns["name"])
    if found:
        columns |= {"revision": subject.revision + 1, "updated": timezone.now()}
    columns["stamp"] = new_stamp()
    for name, value in columns.items():
        setattr(subject, name, value)
    changes = []
    for each in found:
        words = describe(subject, after, each, catalogue)
        what = {"field": each.path, "old": each.old, "new": each.new}
        changes.append(edit.change(subject, **what, **words._asdict()))
    return columns, changes


def commit(
    subject: Tracked,
    before: Doc,
    after: Doc,
    catalogue: Catalogue,
    edit: Edit,
    untracked: Mapping[str, Any] | None = None,
) -> list[Change]:
    """Saves a `checked` document of a `locked` subject."""
    if before == after and not untracked:
        return []
    columns, changes = advance(subject, before, after, catalogue, edit)
    tables.write_rows(subject, before, after)
    type(subject)._default_manager.filter(pk=subject.pk).update(**columns, **untracked or {})
    subject.touch()
    return Change.objects.bulk_create(changes)


def record(subject: Tracked, change: Callable[[Doc], Doc], edit: Edit) -> list[Change]:
    """Stores `change` of the subject's latest document. Raises `Clash`, and then saves nothing."""
    with transaction.atomic():
        fresh = locked(type(subject), subject.pk)
        before, catalogue = tables.read(fresh), catalogue_for(fresh)
        after = checked(fresh, before, change(before), catalogue)
        changes = commit(fresh, before, after, catalogue, edit)
    subject.refresh_from_db()
    return changes


def amend(
    subject: Tracked, author: User | None, values: Mapping[str, Any], note: str = ""
) -> list[Change]:
    """Sets some paths."""

    def change(doc: Doc) -> Doc:
        for path, value in values.items():
            doc = put(subject, doc, path, value)
        return doc

    return record(subject, change, Edit(author, note=note))


def event(subject: Tracked, author: User | None, words: str) -> Change:
    """An unsaved line of history that changes no field, such as "Created"."""
    return Edit(author).change(subject, act=Change.Act.EVENT, label=words)


class Outdated(Refused):
    def __init__(self) -> None:
        super().__init__("The game has changed since this was worked out, so nothing was imported.")


def lock_as_planned(stored: Game, stamp: str) -> None:
    # Planning is slow, so it is done before the lock is taken, and checked under it.
    if locked(Game, stored.pk).stamp != stamp:
        raise Outdated
