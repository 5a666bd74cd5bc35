from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.game import Game
from characters.models.user import User


class WayBack(models.Model):
    """A link that works once, for a visitor whose browser no longer reaches their work."""

    token = models.CharField(max_length=40, primary_key=True)
    visitor = models.ForeignKey(User, models.CASCADE, related_name="ways_back")
    # It opens their seat in this game alone. Only the console makes one that opens everything.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="ways_back")
    made = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("accounts:come_back", args=[self.token])
