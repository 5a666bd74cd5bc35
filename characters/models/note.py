from typing import Self

from django.db import models
from django.db.models import Case, Q, When
from django.urls import reverse
from django.utils import timezone

from characters.models.character import Character
from characters.models.game import Game
from characters.models.history import Tracked
from characters.models.user import Anyone, User
from rules import campaign
from rules.kinds import Flag
from rules.names import NAME_LENGTH


class NoteQuerySet(models.QuerySet["Note"]):
    def of_games(self, user: Anyone) -> Self:
        """Those of a game itself that the user may read. A player's own wait in their trash."""
        standing = Q(trashed=False) | Q(owner_id=user.pk or 0, chapter=False)
        shared = Q(standing, shared=True, game__in=Game.objects.visible_to(user))
        return self.filter(shared | Q(game__in=Game.objects.run_by(user)), character=None)

    def in_order(self) -> Self:
        """The chapters in the game master's order, and then the other notes."""
        place = Case(When(chapter=True, then="place"))
        return self.order_by("-chapter", place, "pk")

    def chapters(self) -> Self:
        """Those that are secret too. Only the shared ones are in the book."""
        return self.filter(chapter=True, trashed=False).in_order()


class Note(Tracked):
    """One of a game's notes or, if it has a character, an entry in that character's journal."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="journal")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="notes")
    by = models.CharField(max_length=NAME_LENGTH, default="")  # for one that came in a file
    at = models.DateTimeField(default=timezone.now)
    shared = models.BooleanField(default=False)
    chapter = models.BooleanField(default=False)
    place = models.PositiveIntegerField(default=0)  # among the chapters
    as_typed = models.BooleanField(default=False)
    trashed = models.BooleanField(default=False)
    file_key = models.CharField(max_length=NAME_LENGTH, default="", editable=False)  # as it came

    objects = NoteQuerySet.as_manager()

    part = campaign.Note
    extras = {"trashed": Flag("In the trash")}

    def get_absolute_url(self) -> str:
        return reverse("notes:note", args=[self.pk])

    @property
    def writer(self) -> str:
        return str(self.owner or self.by)

    def is_editable_by(self, user: Anyone) -> bool:
        if self.character:
            closed = self.character.closed_to(user)
            return self.character.is_editable_by(user) and not (closed and self.at <= closed)
        readable = Note.objects.of_games(user).filter(pk=self.pk, chapter=False)
        return self.game.is_run_by(user) or (self.owner_id == user.pk and readable.exists())
