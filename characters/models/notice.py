from django.db import models

from characters.models.character import Character
from characters.models.transfer import Transfer
from characters.models.user import User


class Notice(models.Model):
    """What someone else did, which its user is told on every page until they dismiss it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    words = models.TextField()
    link = models.TextField()
    link_words = models.TextField()
    # For a gift: whose pages can hand it back.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    transfer = models.ForeignKey(Transfer, models.CASCADE, null=True, related_name="notices")

    class Meta:
        ordering = ["pk"]
