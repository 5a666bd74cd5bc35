import secrets
from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models
from django.utils import timezone

FORMER_PLAYER = "A former player"
_STANDING_IN = "former:"  # No account's name has a colon.


class User(AbstractUser):
    """A visitor is a user without a password, whom only one browser's cookie can reach.

    A visitor's `first_name` is what they asked to be called.
    """

    is_visitor = models.BooleanField(default=False)
    last_seen = models.DateTimeField(default=timezone.now)
    # Renewed when one of the user's private entries changes; empty if they never had one.
    stamp = models.CharField(max_length=16, default="", editable=False)
    # What `Game.activity` is to a game, for the user's own things in the starter game.
    activity = models.CharField(max_length=16, default="", editable=False)
    # The visitors whose work is now this user's. A browser may still hold edits under those ids.
    former_ids = models.JSONField(default=list, editable=False)

    def __str__(self) -> str:
        if self.is_visitor:
            # An inactive one stands in for someone who left a game, and keeps their entries.
            return self.first_name or f"Visitor {self.pk}" if self.is_active else FORMER_PLAYER
        return self.username

    def save(self, **options: Any) -> None:
        if not self._state.adding and not options.get("update_fields"):
            # Saving an old stamp would make an outdated cached catalogue look current.
            self.refresh_from_db(fields=["stamp", "former_ids"])
        super().save(**options)


def stand_in() -> User:
    """An owner whom nobody can sign in as.

    A character and its history are made of its owner's private entries. Sharing those would
    publish them and could change other sheets, so they stay private, and together.
    """
    name = _STANDING_IN + secrets.token_hex(12)
    return User.objects.create_user(name, is_visitor=True, is_active=False)


def stand_ins() -> models.QuerySet[User]:
    return User.objects.filter(username__startswith=_STANDING_IN)


def people() -> models.QuerySet[User]:
    return User.objects.exclude(username__startswith=_STANDING_IN)


Anyone = User | AnonymousUser
