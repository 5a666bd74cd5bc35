"""Where a page that was opened from a list leads back to."""

from django.urls import reverse

from characters.models import Entry, Template


def list_address(model: type[Entry], game_id: int, *, in_admin: bool) -> str:
    if in_admin:
        name = f"admin:characters_{model._meta.model_name}_changelist"
        return reverse(name, query={"game__id__exact": game_id})
    if model is Template:
        return reverse("designer:list", query={"game": game_id})
    return reverse("catalogue:list", args=[game_id, model.listed_in])
