"""Who can be set against whom: "t3" is a template's untrained member, and "c12" a character."""

from typing import Any

from django.db.models import QuerySet

from characters.live.edits import whole_number
from characters.models import Anyone, Character, Game
from characters.storage.cache import StampedCache
from characters.storage.catalogue import Catalogue
from characters.storage.sheets import sheet_of
from rules.sheet import Sheet, untrained

MOST_LISTED = 300
Groups = list[tuple[str, list[tuple[str, str]]]]
_SHEETS: StampedCache[Sheet] = StampedCache(64)


class Contenders:
    """Those of one game that one user may see."""

    def __init__(self, game: Game, user: Anyone, catalogue: Catalogue) -> None:
        self.game, self.user, self.catalogue = game, user, catalogue

    def _open(self, pk: int) -> bool:
        stored = self.catalogue.stored["templates"].get(pk)
        own = self.catalogue.owner_id == self.user.pk
        return stored is not None and (own or not stored.private)

    @property
    def templates(self) -> dict[int, str]:
        stored, names = self.catalogue.stored["templates"], self.catalogue.names["templates"]
        return {pk: names[pk] for pk in names if self._open(pk) and not stored[pk].doc["retired"]}

    @property
    def characters(self) -> QuerySet[Character]:
        visible = Character.objects.visible_to(self.user).filter(game=self.game, trashed=False)
        return visible.select_related("game", "owner").order_by("key", "pk")

    def groups(self, *chosen: str) -> Groups:
        """Options for a list. One that is cut short keeps those who are `chosen`."""
        templates = [(f"t{pk}", name) for pk, name in self.templates.items()][:MOST_LISTED]
        rows = self.characters.values_list("pk", "name")[:MOST_LISTED]
        characters = [(f"c{pk}", name) for pk, name in rows]
        for key in dict.fromkeys(chosen):
            group = templates if key.startswith("t") else characters
            if key not in dict(group) and (sheet := self.sheet(key)):
                group.append((key, sheet.name))
        groups = [("Untrained members of templates", templates), ("Characters", characters)]
        return [group for group in groups if group[1]]

    @property
    def first(self) -> str:
        return next((f"t{pk}" for pk in self.templates), "")

    def template_name(self, key: str) -> str | None:
        pk = whole_number(key[1:])
        return self.catalogue.names["templates"][pk] if key[:1] == "t" and self._open(pk) else None

    def stamp(self, key: str) -> str:
        """Differs whenever a character's sheet, or who may see it, would."""
        if not key.startswith("c"):
            return ""
        stamps: Any = Character.objects.values_list("stamp", "game__stamp", "owner__stamp")
        return "".join(filter(None, next(iter(stamps.filter(pk=whole_number(key[1:]))), ())))

    def sheet(self, key: str, stamp: str | None = None) -> Sheet | None:
        if name := self.template_name(key):
            return untrained(self.catalogue.game, self.catalogue.game.template[name])
        stamp, place = stamp or self.stamp(key), (self.user.pk, self.game.pk, key)
        if not stamp:
            return None
        if sheet := _SHEETS.get(place, stamp):
            return sheet
        found = self.characters.filter(pk=whole_number(key[1:])).first()
        return _SHEETS.put(place, stamp, sheet_of(found)) if found else None
