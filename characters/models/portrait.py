from django.db import models
from django.db.models import Q


class Portrait(models.Model):
    """A JPEG of a character, template or game. It never changes, so undo can bring one back."""

    character = models.ForeignKey("Character", models.CASCADE, null=True, related_name="portraits")
    template = models.ForeignKey("Template", models.CASCADE, null=True, related_name="portraits")
    game = models.ForeignKey("Game", models.CASCADE, null=True, related_name="portraits")
    image = models.BinaryField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(character__isnull=False, template=None, game=None)
                | Q(character=None, template__isnull=False, game=None)
                | Q(character=None, template=None, game__isnull=False),
                name="portrait_of_one",
            )
        ]
