from django.db import models
from django.db.models import Q


class Portrait(models.Model):
    """A JPEG of a character or a template. It never changes, so undo can bring an old one back."""

    character = models.ForeignKey("Character", models.CASCADE, null=True, related_name="portraits")
    template = models.ForeignKey("Template", models.CASCADE, null=True, related_name="portraits")
    image = models.BinaryField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(character__isnull=True) ^ Q(template__isnull=True),
                name="portrait_of_one",
            )
        ]
