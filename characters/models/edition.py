"""Settings that are published here, and those that games follow."""

import secrets
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from characters.models.fields import ExactJSONField
from characters.models.game import Game
from characters.models.history import new_stamp
from characters.models.user import User
from rules.names import NAME_LENGTH

P = TypeVar("P", bound="Packed")


def new_identity() -> str:
    return secrets.token_hex(12)


class PublicationQuerySet(models.QuerySet["Publication"]):
    def in_print(self) -> Self:
        return self.filter(withdrawn=False)

    def on_the_list(self) -> Self:
        """Those that are shown to whoever starts a game."""
        return self.in_print().filter(listed=True)


class Publication(models.Model):
    """A setting. Its editions come from a game, or else from a `sample` file of the app's.

    It is the game's and not a person's: whoever runs the game publishes and withdraws it.
    """

    identity = models.CharField(max_length=NAME_LENGTH, unique=True, default=new_identity)
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="publication")
    sample = models.CharField(max_length=NAME_LENGTH, null=True, unique=True)
    # Who published it last. Only site staff are shown this; readers get the byline.
    publisher = models.ForeignKey(User, models.SET_NULL, null=True, related_name="publications")
    name = models.CharField(max_length=NAME_LENGTH)  # that of its latest edition
    listed = models.BooleanField("listed when starting a game", default=False)
    withdrawn = models.BooleanField(default=False)
    barred = models.BooleanField(default=False)  # withdrawn by site staff, who alone can undo that

    objects = PublicationQuerySet.as_manager()

    class Meta:
        verbose_name = "published setting"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("publishing:setting", args=[self.identity])


class PackedManager(models.Manager[P]):
    def get_queryset(self) -> models.QuerySet[P]:
        """A file is large, and is needed only when it is not in the cache."""
        return super().get_queryset().defer("file")


class Packed(models.Model):
    """An edition's file, with what is said of it without reading that."""

    number = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    author = models.CharField(max_length=NAME_LENGTH, default="")
    file = models.BinaryField()  # from `pack_edition`
    digest = models.CharField(max_length=32)  # of the file, for the cache
    at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PackedManager[Self]] = PackedManager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.name}, edition {self.number}"


class Edition(Packed):
    """It never changes."""

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="editions")
    changes = models.TextField(default="")
    # What the list of settings says of it, so that the list reads no file.
    line = models.TextField(default="")
    rules = ExactJSONField(default=dict)
    # For one that nobody presses a button for: what its game or file was when last looked at.
    source_stamp = models.CharField(max_length=32, default="")

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint("publication", "number", name="edition_number")]


class Following(Packed):
    """A game's own copy of the edition that it last took, so it needs nothing of the author's."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="followings")
    identity = models.CharField(max_length=NAME_LENGTH)  # the setting's, here or on another site
    leads = models.BooleanField(default=False)  # The rules come from this one.
    # The game's place for each of the edition's, as in {"weapons:rifle": "weapons:12"}.
    links = ExactJSONField(default=dict)
    put_off = models.PositiveIntegerField(default=0)  # the edition to which it has said "not now"

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("game", "identity", name="followed_once"),
            models.UniqueConstraint("game", condition=Q(leads=True), name="one_gives_the_rules"),
        ]


class TakenUpdate(models.Model):
    """What undoes an update. Its `run` is that of its lines of history."""

    following = models.ForeignKey(Following, models.CASCADE, related_name="updates")
    run = models.CharField(max_length=40, unique=True, default=new_stamp)
    # The following's columns as they were. Both are empty if it began with this update.
    former = ExactJSONField(default=dict)
    former_file = models.BinaryField(default=b"")
    paths = ExactJSONField(default=dict)  # by the game's place and a path, the old and new value
    added = ExactJSONField(default=tuple)  # the game's places
    chapters = ExactJSONField(default=tuple)  # their ids in order, before and after

    class Meta:
        ordering = ["-pk"]
