from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from characters.models.fields import FractionField
from characters.models.game import Game
from characters.models.history import RowSet, Tracked
from characters.models.user import Anyone, User
from rules import campaign
from rules.kinds import Flag


class StashQuerySet(models.QuerySet["Stash"]):
    def visible_to(self, user: Anyone) -> Self:
        shown = Q(shown=True, trashed=False, game__in=Game.objects.visible_to(user))
        return self.filter(shown | Q(game__in=Game.objects.run_by(user)))


class Stash(Tracked):
    game = models.ForeignKey(Game, models.CASCADE, related_name="stashes")
    # Whose private entries it may hold. That gives no say over it.
    owner = models.ForeignKey(User, models.RESTRICT, null=True, related_name="stashes")
    coins = FractionField(default=0)
    shown = models.BooleanField(default=False)
    party = models.BooleanField(default=False)
    trashed = models.BooleanField(default=False)

    objects = StashQuerySet.as_manager()

    part = campaign.Stash
    letter = "s"
    extras = {"trashed": Flag("In the trash")}
    row_sets = {"inventory": RowSet("inventory")}

    class Meta:
        verbose_name_plural = "stashes"
        constraints = [
            models.UniqueConstraint("game", condition=Q(party=True), name="one_party_stash")
        ]

    def get_absolute_url(self) -> str:
        return reverse("stashes:stash", args=[self.pk])
