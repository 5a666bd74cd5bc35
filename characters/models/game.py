from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.urls import reverse

from characters.models.fields import ExactJSONField
from characters.models.history import Tracked, new_stamp
from characters.models.portrait import Portrait
from characters.models.user import Anyone, User
from rules.campaign import Cover
from rules.kinds import Flag
from rules.names import NAME_LENGTH
from rules.parts import Nested
from rules.ruleset import Ruleset


class GameQuerySet(models.QuerySet["Game"]):
    def _held(self, user: Anyone, roles: list[str]) -> Q:
        own = Membership.objects.filter(user_id=user.pk or 0, role__in=roles)
        held = Q(pk__in=own.values("game"))
        return held | Q(staff_run=True) if user.is_staff else held

    def visible_to(self, user: Anyone) -> Self:
        return self.filter(self._held(user, Membership.Role.values) | Q(starter=True))

    def run_by(self, user: Anyone) -> Self:
        return self.filter(self._held(user, [Membership.Role.MASTER]))


class Game(Tracked):
    """A ruleset and a catalogue. Its stamp is renewed when either changes."""

    as_typed = models.BooleanField(default=False)
    author = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    rules = ExactJSONField(default=dict)
    starter = models.BooleanField(default=False, editable=False)
    staff_run = models.BooleanField("run by site staff", default=False)
    open_sheets = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    invite = models.CharField(max_length=40, null=True, unique=True, editable=False)
    # Renewed by every write to anything in the game, for the pages that show many things.
    activity = models.CharField(max_length=16, default="", editable=False)

    objects = GameQuerySet.as_manager()

    part = Cover
    extras = {
        "rules": Nested("Rules", of=Ruleset),
        "open_sheets": Flag(
            "Open sheets", "Players see each other's sheets, as in a board game. Off for role-play."
        ),
        "archived": Flag("Archived", "Put away, with everything kept."),
    }

    class Meta:
        constraints = [
            models.UniqueConstraint("starter", condition=Q(starter=True), name="one_starter_game")
        ]

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset.of(**self.rules)

    def role_of(self, user: Anyone) -> str:
        """Empty for one who has no seat."""
        if self.staff_run and user.is_staff:
            return Membership.Role.MASTER
        if self.starter or not user.pk:
            return ""
        roles = Membership.objects.filter(game=self.pk, user=user.pk).values_list("role", flat=True)
        return next(iter(roles), "")

    def is_run_by(self, user: Anyone) -> bool:
        return self.role_of(user) == Membership.Role.MASTER

    def game_masters(self) -> list[User]:
        seats = self.memberships.filter(role=Membership.Role.MASTER).select_related("user")
        return [seat.user for seat in seats]

    def renew_activity(self, owner: User | None = None) -> None:
        """In the starter game everyone plays alone, so an owner's activity is theirs."""
        if self.starter and owner:
            owner.activity = new_stamp()
            User.objects.filter(pk=owner.pk).update(activity=owner.activity)
        else:
            self.activity = new_stamp()
            Game.objects.filter(pk=self.pk).update(activity=self.activity)

    def activity_for(self, user: Anyone) -> str:
        if self.starter and isinstance(user, User):
            return self.activity + user.activity
        return self.activity


class Membership(models.Model):
    class Role(models.TextChoices):
        MASTER = "master", "Game master"
        PLAYER = "player", "Player"

    game = models.ForeignKey(Game, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)

    class Meta:
        constraints = [models.UniqueConstraint("game", "user", name="one_role_in_a_game")]


@receiver([post_save, pre_delete], sender=User)
def renew_games_of(instance: User, **_: Any) -> None:
    """A person's name and characters show in each of their games."""
    User.objects.filter(pk=instance.pk).update(activity=new_stamp())
    Game.objects.filter(memberships__user=instance).update(activity=new_stamp())
