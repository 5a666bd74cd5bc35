from django.db import models
from django.db.models import Q
from django.utils import timezone

from characters.models.character import Character
from characters.models.fields import ExactJSONField, FractionField
from characters.models.stash import Stash
from characters.models.user import User

Holder = Character | Stash


class TransferQuerySet(models.QuerySet["Transfer"]):
    def of(self, holder: Holder) -> "TransferQuerySet":
        noun = holder._meta.model_name
        return self.filter(Q(**{f"from_{noun}": holder}) | Q(**{f"to_{noun}": holder}))


class Transfer(models.Model):
    """Goods or coins that changed hands, kept so that they can be handed back."""

    from_character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    from_stash = models.ForeignKey(Stash, models.CASCADE, null=True, related_name="+")
    to_character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    to_stash = models.ForeignKey(Stash, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    edit = models.CharField(max_length=40, default="")  # by which its author undoes it
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")

    # Inventory rows as the giver had them, of the receiver's entries, and the rows they became.
    goods = ExactJSONField(default=dict)
    rows = ExactJSONField(default=tuple)
    coins = FractionField(default=0)
    told = models.JSONField(default=dict)  # by `handle`, what each side reads, and its effects

    objects = TransferQuerySet.as_manager()

    @property
    def giver(self) -> Holder:
        return self.from_character or self.from_stash  # type: ignore[return-value]

    @property
    def receiver(self) -> Holder:
        return self.to_character or self.to_stash  # type: ignore[return-value]
