"""What every catalogue entry has: a game, and perhaps an owner who keeps it private."""

from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.urls import reverse

from characters.models.fields import ExactJSONField
from characters.models.game import Game
from characters.models.history import Tracked, new_stamp
from characters.models.user import Anyone, User
from rules.names import NAME_LENGTH

E = TypeVar("E", bound="Entry")


class EntryQuerySet(models.QuerySet[E]):
    def _shared_or_own(self, user: Anyone, games: models.QuerySet[Game]) -> Q:
        return Q(owner=None, game__in=games) | Q(owner_id=user.pk or 0)

    def visible_to(self, user: Anyone) -> Self:
        offered = Q(offered=True, game__in=Game.objects.run_by(user))
        return self.filter(self._shared_or_own(user, Game.objects.visible_to(user)) | offered)

    def editable_by(self, user: Anyone) -> Self:
        return self.filter(self._shared_or_own(user, Game.objects.run_by(user)))

    def in_catalogue(self, game_id: int, owner_id: int | None) -> Self:
        """What the characters of one owner in one game can be made of."""
        return self.filter(Q(owner=None) | Q(owner_id=owner_id), game_id=game_id)


class Entry(Tracked):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    retired = models.BooleanField(default=False)
    offered = models.BooleanField(default=False, editable=False)  # to the game master
    file_key = models.CharField(max_length=NAME_LENGTH, default="", editable=False)  # as it came

    objects = EntryQuerySet.as_manager()

    listed_in: ClassVar[str]  # the list of a game file that holds these
    shelf: ClassVar[str]  # what a reference to one is `to`

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                "game", "key", condition=Q(owner=None), name="%(class)s_shared_name"
            ),
            models.UniqueConstraint("game", "owner", "key", name="%(class)s_private_name"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("catalogue:entry", args=[self.listed_in, self.pk])

    @property
    def noun(self) -> str:
        return str(self._meta.verbose_name)

    @property
    def away(self) -> str:
        """What a retired one is said to be."""
        return "in the trash" if self.shelf == "templates" else "retired"

    def touch(self) -> None:
        touch_catalogue(self.game, self.owner)


class TraitGiver(Entry):
    """A template, occupation or item."""

    emblem = models.CharField(max_length=20, null=True, blank=True)
    traits = ExactJSONField(default=tuple, blank=True)  # ids

    class Meta(Entry.Meta):
        abstract = True


def touch_catalogue(game: Game, owner: User | None) -> None:
    """A private entry renews only its owner's stamp, and those of the owner's riding partners."""
    holder = owner or game
    holder.stamp = new_stamp()
    (User if owner else Game).objects.filter(pk=holder.pk).update(stamp=holder.stamp)
    game.renew_activity(owner)
    if owner and not game.starter:
        pairs = Q(rides__owner=owner) | Q(riders__owner=owner) | Q(rides__riders__owner=owner)
        game.characters.filter(pairs).update(stamp=new_stamp())


class NumberedRow(models.Model):
    """A row of a list. Its number comes from `Tracked.next_row`, and is never reused."""

    number = models.PositiveIntegerField(editable=False)

    class Meta:
        abstract = True
        ordering = ["number"]
