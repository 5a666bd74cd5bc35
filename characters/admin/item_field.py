"""The admin's field for any one item. A long list would make too long a menu, in every row."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from characters.models import Item
from characters.storage.catalogue import Catalogue
from characters.web.forms import RuleField
from rules.kinds import NAME
from rules.names import name_key
from rules.parts import Ref
from rules.spelling import Refused

LONGEST_MENU = 200


def item_field(kind: Ref, stored: int | None, catalogue: Catalogue) -> RuleField:
    if len(catalogue.item_names) > LONGEST_MENU:
        return ItemByName(kind, stored, catalogue)
    items = Item.objects.in_catalogue(catalogue.game_id, None).order_by("sort_key")
    rows = items.values_list("pk", "name", "retired")
    offered = [(str(pk), name) for pk, name, retired in rows if pk == stored or not retired]
    return RuleField(kind, options=[("", "Choose an item"), *offered], initial=stored)


class ItemByName(RuleField):
    def __init__(self, kind: Ref, stored: int | None, catalogue: Catalogue) -> None:
        box = forms.TextInput({"placeholder": "Its name"})
        super().__init__(kind, kept=stored, initial=stored, widget=box)
        self.catalogue = catalogue

    def prepare_value(self, value: Any) -> Any:
        return self.catalogue.name_of("items", value) if isinstance(value, int) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(initial or data) and super().has_changed(initial, data)

    def to_python(self, value: Any) -> int:
        try:
            name = NAME.read(value or "")
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
        items = Item.objects.in_catalogue(self.catalogue.game_id, None)
        if (item := items.filter(key=name_key(name)).first()) is None:
            raise ValidationError(f"This game has no item named “{name}”.")
        if item.retired and item.pk != self.kept:
            raise ValidationError(f"{item} is retired.")
        return int(item.pk)
