"""Who can be set against whom: "t3" is a template's untrained member, and "c12" a character."""

from django.db.models import QuerySet

from characters.models import Anyone, Character, Game
from characters.storage.cache import StampedCache
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.drafts import CharacterDraft, load
from characters.storage.sheets import sheet_of
from characters.web.forms import whole_number
from rules.sheet import Sheet, untrained

MOST_LISTED = 300
Groups = list[tuple[str, list[tuple[str, str]]]]
_READ: StampedCache[CharacterDraft] = StampedCache(64)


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
        return {pk: names[pk] for pk in names if self._open(pk) and not stored[pk].retired}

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
        """Changes when a character, or its owner's private catalogue, is edited."""
        if not key.startswith("c"):
            return ""
        found = Character.objects.filter(pk=whole_number(key[1:]), game=self.game)
        for stamp, owner_id, private in found.values_list("stamp", "owner_id", "owner__stamp"):
            return stamp + ("" if owner_id == self.catalogue.owner_id else private or "")
        return ""

    def _find(self, key: str) -> Character | None:
        return self.characters.filter(pk=whole_number(key[1:])).first() if key[:1] == "c" else None

    def sheet(self, key: str) -> Sheet | None:
        if name := self.template_name(key):
            return untrained(self.catalogue.game, self.catalogue.game.template[name])
        return sheet_of(found) if (found := self._find(key)) else None

    def remembered(self, key: str, stamp: str) -> CharacterDraft | None:
        """A character for a page that is drawn on every edit: read once for each `stamp`."""
        place, stamp = (self.user.pk, self.game.pk, key), f"{stamp} {self.game.open_sheets}"
        if not (kept := _READ.get(place, stamp)):
            if not (found := self._find(key)):
                return None
            kept = _READ.put(place, stamp, load([found])[0])
        if kept.subject.owner_id == self.catalogue.owner_id:
            return kept.using(self.catalogue)
        return kept.using(catalogue_of(self.game, kept.subject.owner))
