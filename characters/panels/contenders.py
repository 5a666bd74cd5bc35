"""Who can be set against whom: "t3" is a template's untrained member, and "c12" a character."""

from django.db.models import QuerySet

from characters.models import Anyone, Character, Game
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import CharacterDraft
from characters.storage.recent import drafts_of
from characters.storage.sheets import sheet_of
from characters.web.forms import whole_number
from rules.sheet import Sheet, untrained

MOST_LISTED = 300
Groups = list[tuple[str, list[tuple[str, str]]]]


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
        return visible.select_related("game", "owner").order_by("sort_key", "pk")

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

    def _find(self, key: str) -> Character | None:
        return self.characters.filter(pk=whole_number(key[1:])).first() if key[:1] == "c" else None

    def sheet(self, key: str) -> Sheet | None:
        if name := self.template_name(key):
            return untrained(self.catalogue.game, self.catalogue.game.template[name])
        return sheet_of(found) if (found := self._find(key)) else None

    def draft(self, key: str) -> CharacterDraft | None:
        if not (found := self._find(key)):
            return None
        draft = drafts_of([found])[found.pk]
        # This catalogue may hold an edit that is not saved yet.
        return draft.using(self.catalogue) if found.owner_id == self.catalogue.owner_id else draft
