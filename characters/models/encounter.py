from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from characters.models.character import Character
from characters.models.fields import ExactJSONField
from characters.models.game import Game, Membership
from characters.models.history import Tracked, new_stamp
from characters.models.template import Template
from characters.models.user import Anyone, User
from rules import campaign
from rules.names import NAME_LENGTH


class EncounterQuerySet(models.QuerySet["Encounter"]):
    def _run(self, user: Anyone) -> Q:
        return Q(owner_id=user.pk or 0) | Q(owner=None, game__in=Game.objects.run_by(user))

    def run_by(self, user: Anyone) -> Self:
        return self.filter(self._run(user))

    def unfinished(self) -> Self:
        return self.filter(trashed=False).exclude(phase=Encounter.Phase.OVER)

    def visible_to(self, user: Anyone) -> Self:
        begun = Q(~Q(phase=Encounter.Phase.PREPARED), trashed=False, game__starter=False)
        return self.filter(self._run(user) | Q(begun, game__in=Game.objects.visible_to(user)))


class Encounter(Tracked):
    class Phase(models.TextChoices):
        PREPARED = "prepared"
        RUNNING = "running"
        OVER = "over"

    game = models.ForeignKey(Game, models.CASCADE, related_name="encounters")
    # Only in the starter game, where people are their own game master.
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="encounters")
    approval = models.BooleanField(default=False)
    trashed = models.BooleanField(default=False)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.PREPARED)
    # The keys of who is in it, in order, with the round, whose turn it is, and the hits that wait.
    # Also who has left, and whether it has been looted.
    state = ExactJSONField(default=dict)

    objects = EncounterQuerySet.as_manager()

    part = campaign.Encounter

    def get_absolute_url(self) -> str:
        return reverse("encounters:encounter", args=[self.pk])

    @property
    def running(self) -> bool:
        return self.phase == self.Phase.RUNNING

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(self.state.get("order", ()))

    @property
    def looted(self) -> bool:
        """Whether any of the spoils have been taken: all that a foe had, or only its weapon."""
        return bool(self.state.get("looted")) or self.combatants.filter(looted=True).exists()

    @cached_property
    def _roles(self) -> dict[int | None, str]:
        return {}

    def _role_of(self, user: Anyone) -> str:
        """Read once, since each request asks both who may see and who may run."""
        if user.pk not in self._roles:
            self._roles[user.pk] = self.game.role_of(user)
        return self._roles[user.pk]

    def is_visible_to(self, user: Anyone) -> bool:
        """What `visible_to` says, for a fraction of its cost: each tab asks every second."""
        if self.owner_id:
            return self.owner_id == user.pk
        role = self._role_of(user)
        begun = self.phase != self.Phase.PREPARED and not self.trashed
        return role == Membership.Role.MASTER or (bool(role) and begun)

    def is_run_by(self, user: Anyone) -> bool:
        if self.owner_id:
            return self.owner_id == user.pk
        return self._role_of(user) == Membership.Role.MASTER


class Combatant(models.Model):
    """One who is or was in an encounter. The row of one who has left stays, for undo."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    # Random, since a gap in a run of numbers would give away someone hidden.
    key = models.CharField(max_length=16, default=new_stamp)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="combatants")
    template = models.ForeignKey(Template, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, default="")  # empty for the character itself
    side = models.CharField(max_length=5, choices=campaign.SIDES, default=campaign.FOES)
    hidden = models.BooleanField(default=False)
    engaged = models.BooleanField(default=False)  # the character itself, in a running fight
    fell = models.BooleanField(default=False)  # out at the end
    looted = models.BooleanField(default=False)
    # The inventory and coins with which it went in. A copy's containers are dropped here.
    goods = ExactJSONField(null=True)
    play = ExactJSONField(default=dict)  # a character's own wounds are on the character
    standing = ExactJSONField(default=dict)  # toward the others: whom it holds, covers, may answer

    class Meta:
        constraints = [
            models.UniqueConstraint("encounter", "key", name="combatant_key"),
            models.UniqueConstraint("character", condition=Q(engaged=True), name="one_fight"),
            models.CheckConstraint(
                condition=Q(character__isnull=True) ^ Q(template__isnull=True), name="one_build"
            ),
        ]

    @property
    def build(self) -> Character | Template:
        return self.character or self.template  # type: ignore[return-value]

    @property
    def is_copy(self) -> bool:
        return bool(self.name)


class Step(models.Model):
    """One press in an encounter: what the log says of it, and what undoes it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=16)  # also the edit in the history of whom it changed
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    label = models.TextField()  # for the game master's Undo
    lines = ExactJSONField(default=tuple)
    told = models.BooleanField(default=False)  # it has lines
    public = models.BooleanField(default=False)  # and players may read some
    order = ExactJSONField(null=True)  # of a roll, so that it can be overruled
    before = ExactJSONField(default=dict)
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("encounter", "number", name="step_number")]
