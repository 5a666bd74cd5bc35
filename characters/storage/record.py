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
    Entry,
    Game,
    Tracked,
    User,
)
from characters.models.history import keys_of, new_stamp
from characters.storage import tables
from characters.storage.alterations import known_to_author
from characters.storage.catalogue import Catalogue
from characters.storage.checks import checked
from characters.storage.documents import Doc, differences, next_row
from characters.storage.drafts import AnyDraft, draft_of
from characters.storage.wording import describe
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
    press: str = ""
    target: str = ""
    note: str = ""
    in_play_view: bool = False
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
            press=self.press,
            target=self.target,
            note=self.note,
            in_play_view=self.in_play_view,
            cp_before=self.cp[0],
            cp_after=self.cp[1],
            **{"act": self.act} | what,
        )


def locked(model: type[T], pk: int) -> T:
    """A fresh copy that nobody else can write until the transaction ends."""
    query: QuerySet[Any] = model._default_manager.filter(pk=pk)
    if model is Game:
        return cast(T, query.select_for_update(no_key=True).get())
    if issubclass(model, Entry):
        rows = ["self", "game"]  # Names and roles are unique across the game.
    else:
        rows = ["self"]
        _lock_table(query)
    query = query.select_related("game", "owner")
    return cast(T, query.select_for_update(of=rows, no_key=True).get())


def _lock_table(subject: QuerySet[Any]) -> None:
    """Everything at one table takes the same lock first, so that no two writes deadlock.

    It is the game's. In the starter game, where everyone plays alone, it is the owner's.
    """
    if not connection.features.has_select_for_update:
        return  # SQLite has locked the whole database.
    alone = subject.filter(game__starter=True, owner__isnull=False)
    game = Game.objects.filter(pk__in=subject.exclude(pk__in=alone).values("game"))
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
        columns |= keys_of(columns["name"])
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
    subject, before, after = stored.subject, stored.doc, wanted.doc
    untracked = untracked or {}
    if before == after and not untracked and not edit.remark:
        return []
    columns, changes = advance(subject, before, after, stored.catalogue, edit)
    if edit.remark:
        changes.append(edit.change(subject, label=edit.remark))
    for name, value in untracked.items():
        setattr(subject, name, value)
    with known_to_author(stored, wanted, edit.author, told="snapshot" in untracked):
        tables.write_rows(subject, before, after)
        subject.save(update_fields=[*columns, *untracked])
        if isinstance(subject, Character) and before["rides"] != after["rides"]:
            subject.reseated(before["rides"])
    Change.objects.bulk_create(each for each in changes if not _continues(subject, each))
    return changes


def _continues(subject: Tracked, change: Change) -> bool:
    """Folds a key press into the line of the one just before, so that a run is stored once."""
    if change.run == change.edit or change.act != Change.Act.EDIT:
        return False
    earlier = subject.changes.filter(
        revision=change.revision - 1,
        run=change.run,
        author=change.author,
        field=change.field,
        pk__gt=getattr(subject, "last_dismissed", 0),  # or its player would not hear of the rest
    )
    moving = ("new", "now", "edit", "revision", "at", "cp_after")
    return bool(earlier.update(**{name: getattr(change, name) for name in moving}))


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


def event(subject: Tracked, author: User | None, words: str, press: str = "") -> Change:
    """An unsaved line of history that changes no field, such as "Created"."""
    return Edit(author, press=press).change(subject, act=Change.Act.EVENT, label=words)


def record_event(subject: Tracked, author: User | None, words: str, press: str = "") -> Change:
    line = event(subject, author, words, press)
    line.save()
    subject.renew_activity()
    return line


class Outdated(Refused):
    def __init__(self) -> None:
        super().__init__("The game has changed since this was worked out, so nothing was done.")


def lock_as_planned(stored: Game, stamp: str) -> None:
    # Planning is slow, so it is done before the lock is taken, and checked under it.
    if locked(Game, stored.pk).stamp != stamp:
        raise Outdated
