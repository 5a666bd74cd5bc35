"""What changed, and the base of everything whose changes are kept."""

import os
import secrets
import time
from functools import cache
from hashlib import blake2b
from itertools import count
from typing import Any, ClassVar, NamedTuple

from django.contrib.contenttypes.fields import GenericRelation
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils import timezone

from characters.models.fields import ExactJSONField, FractionField
from characters.models.user import User
from rules.folding import alphabetical
from rules.kinds import Kind
from rules.names import NAME_LENGTH, name_key
from rules.parts import Part, stored_kinds_of

EXCERPT = 80
_KEY, _STAMPED = secrets.token_bytes(16), count()


def new_stamp() -> str:
    """Not from `secrets` each time: its system call, in an import's loop, starves other threads."""
    moment = f"{os.getpid()} {time.time_ns()} {next(_STAMPED)}"
    return blake2b(moment.encode(), key=_KEY, digest_size=8).hexdigest()


def keys_of(name: str) -> dict[str, Any]:
    """The columns that a thing is found and sorted by."""
    return {"key": name_key(name), "sort_key": alphabetical(name).encode()}


class ChangeQuerySet(models.QuerySet["Change"]):
    def of(self, model: type[models.Model]) -> "ChangeQuerySet":
        """The lines in the histories of one kind of subject."""
        return self.filter(content_type=ContentType.objects.get_for_model(model))


class Change(models.Model):
    """One field's change. Only erasing a person removes one: an undo adds the inverse."""

    class Act(models.TextChoices):
        EDIT = "edit"
        UNDO = "undo"
        REDO = "redo"
        RESTORE = "restore"
        TRANSFER = "transfer"  # one side of a gift, which only a gift the other way takes back
        FIGHT = "fight"  # from a step of an encounter, which only that encounter undoes
        UPDATE = "update"  # from a setting's edition, which is undone whole or not at all
        EVENT = "event"  # such as being made or shared; it has words but no field

    content_type = models.ForeignKey(ContentType, models.CASCADE, db_index=False)
    object_id = models.BigIntegerField()
    revision = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.SET_NULL, null=True)
    at = models.DateTimeField(default=timezone.now)
    edit = models.CharField(max_length=40)
    run = models.CharField(max_length=40)  # shared by the edits of one run of typing
    act = models.CharField(max_length=10, choices=Act, default=Act.EDIT)
    press = models.CharField(max_length=40, default="")  # the button's act, if one made it
    target = models.CharField(max_length=40, default="")  # the run undone or redone
    in_play_view = models.BooleanField(default=False, db_column="in_play")
    field = models.TextField(default="")
    old = ExactJSONField(null=True)
    new = ExactJSONField(null=True)
    # The words are kept as they were, since what they name can be renamed.
    label = models.TextField()
    was = models.TextField(default="")
    now = models.TextField(default="")
    note = models.TextField(default="")
    cp_before = FractionField(null=True)
    cp_after = FractionField(null=True)

    objects = ChangeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["object_id", "content_type", "revision"]),
            models.Index(fields=["object_id", "content_type", "edit"]),
        ]

    @staticmethod
    def excerpt(text: str) -> str:
        """A long text's words. The whole of it is in `old` or `new`, and is not stored twice."""
        return f"“{text}”" if len(text) <= EXCERPT else f"“{text[:EXCERPT]}”…"

    @property
    def whole_was(self) -> str:
        return f"“{self.old}”" if self.was.endswith("”…") else self.was

    @property
    def whole_now(self) -> str:
        return f"“{self.new}”" if self.now.endswith("”…") else self.now


class RowSet(NamedTuple):
    """A part of a document that is kept as rows of another table."""

    related: str
    key: str = "number"


class Tracked(models.Model):
    """Change one through `characters.storage.record`, so that the change is in its history."""

    name = models.CharField(max_length=NAME_LENGTH)
    key = models.TextField(editable=False)
    sort_key = models.BinaryField()  # bytes, which every database puts in the same order
    description = models.TextField(blank=True, default="")
    revision = models.PositiveIntegerField(default=0, editable=False)
    # Caches go by this. A revision would not do: it comes again after a rollback or a restore.
    stamp = models.CharField(max_length=16, default=new_stamp, editable=False)
    # The number for the next row added to any of its lists. It only rises, so that an old edit
    # or undo cannot hit a new row. The rows that it is made with are numbered from 0.
    next_row = models.PositiveIntegerField(default=1000, editable=False)
    updated = models.DateTimeField(default=timezone.now, editable=False)
    changes = GenericRelation(Change)

    part: ClassVar[type[Part]]
    letter: ClassVar[str] = ""  # for its `handle`, if it has one
    extras: ClassVar[dict[str, Kind]] = {}  # fields that the rules do not know
    row_sets: ClassVar[dict[str, RowSet]] = {}

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.key, self.sort_key = keys_of(self.name).values()
        self.stamp = new_stamp()
        if options.get("update_fields") is not None:
            options["update_fields"] = {*options["update_fields"], "stamp"}
        super().save(**options)
        self.touch()

    @property
    def handle(self) -> str:
        """Names it among things of other kinds, as in "c12" and "s12"."""
        return f"{self.letter}{self.pk}" if self.letter else ""

    def touch(self) -> None:
        """Renews the stamps of whatever depends on this."""
        self.renew_activity()

    def renew_activity(self) -> None:
        self.game.renew_activity(self.owner)  # type: ignore[attr-defined]

    @classmethod
    @cache
    def kinds(cls) -> dict[str, Kind]:
        return stored_kinds_of(cls.part) | cls.extras
