"""The one write path. It stores what differs between two documents, with its history."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.models import (
    Change,
    Character,
    Encounter,
    Entry,
    Game,
    Item,
    Stash,
    Tracked,
    User,
)
from characters.models.compiled import compiled
from characters.models.history import new_stamp
from characters.storage import tables
from characters.storage.batch import Batch
from characters.storage.catalogue import Catalogue
from characters.storage.checks import checked
from characters.storage.documents import Doc, differences, next_row
from characters.storage.drafts import AnyDraft, draft_of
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
    in_play: bool = False
    remark: str = ""  # a line of history beside those of the fields
    cp: tuple[Number | None, Number | None] = (None, None)  # the total before and after

    def change(self, subject: Tracked, **what: Any) -> Change:
        return Change(
            content_type_id=ContentType.objects.get_for_model(subject).pk,
            object_id=subject.pk,
            revision=subject.revision,
            author=self.author,
            edit=self.id,
            run=self.run or self.id,
            target=self.target,
            note=self.note,
            in_play=self.in_play,
            cp_before=self.cp[0],
            cp_after=self.cp[1],
            **{"act": self.act} | what,
        )


def locked(model: type[T], pk: int, *, lean: bool = False) -> T:
    """A fresh copy that nobody else can write until the transaction ends.

    A `lean` character reads its snapshot and its owner only if they are needed.
    """
    if (
        issubclass(model, Character | Stash | Encounter)
        and connection.features.has_select_for_update
    ):
        _lock_table(model._default_manager.filter(pk=pk))
    if not (found := _for_update(pk, model=model, lean=lean)):
        raise model.DoesNotExist
    return cast(T, found[0])


@compiled
def _for_update(pk: int, *, model: type[Tracked], lean: bool) -> QuerySet[Any]:
    # An entry locks its game too, since names and roles are unique across the game.
    rows = ("self", "game") if issubclass(model, Entry) else ("self",)
    query: QuerySet[Any] = model._default_manager.filter(pk=pk)
    query = query.select_for_update(of=rows, no_key=True)
    if model is Character:
        query = query.defer("snapshot") if lean else query.select_related("owner")
    return query if model is Game else query.select_related("game")


def _lock_table(holder: QuerySet[Any]) -> None:
    """Those who can give to, ride or fight each other take one lock first, so none deadlock.

    It is their game's. In the starter game, where everyone plays alone, it is their owner's.
    """
    alone = holder.filter(game__starter=True, owner__isnull=False)
    game = Game.objects.filter(pk__in=holder.exclude(pk__in=alone).values("game"))
    if not game.select_for_update(no_key=True).values_list("pk"):
        owner = User.objects.filter(pk__in=alone.values("owner"))
        list(owner.select_for_update(no_key=True).values_list("pk"))


def advance(
    subject: Tracked, before: Doc, after: Doc, catalogue: Catalogue, edit: Edit
) -> tuple[Doc, list[Change]]:
    """Brings the instance up to `after`. Returns the columns and history still to be saved."""
    found = list(differences(subject, before, after))
    changed = {name: value for name, value in after.items() if value != before[name]}
    columns = tables.columns(type(subject), changed)
    if (number := next_row(subject, changed)) != subject.next_row:
        columns["next_row"] = number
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
    stored: AnyDraft, wanted: AnyDraft, edit: Edit, untracked: Mapping[str, Any] | None = None
) -> list[Change]:
    """Saves a `checked` draft of a `locked` subject."""
    subject, catalogue, before, after = stored.subject, stored.catalogue, stored.doc, wanted.doc
    if before == after and not untracked and not edit.remark:
        return []
    columns, changes = advance(subject, before, after, catalogue, edit)
    changes += [edit.change(subject, label=edit.remark)] if edit.remark else []
    tables.write_rows(subject, before, after)
    batch = Batch()
    if isinstance(subject, Item):  # It spans two tables.
        batch.update(type(subject), [subject])
    else:
        batch.set(type(subject), columns | {**(untracked or {})}, id=subject.pk)
    batch.insert(Change, changes, with_ids=False)
    batch.write()
    if isinstance(subject, Character) and before["rides"] != after["rides"]:
        subject.reseated(before["rides"])
    subject.touch()
    return changes


def record(subject: Tracked, change: Callable[[Any], AnyDraft], edit: Edit) -> list[Change]:
    """Stores `change` of the subject's latest draft. Raises `Clash`, and then saves nothing."""
    with transaction.atomic():
        stored = draft_of(locked(type(subject), subject.pk))
        changes = commit(stored, checked(stored, change(stored)), edit)
    subject.refresh_from_db()
    return changes


def amend(
    subject: Tracked, author: User | None, values: Mapping[str, Any], note: str = ""
) -> list[Change]:
    """Sets some paths."""
    return record(subject, lambda draft: draft.with_values(values), Edit(author, note=note))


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
