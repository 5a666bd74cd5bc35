"""The live form for a catalogue entry. An ability needs no more than this."""

from dataclasses import replace
from typing import Any, TypeVar

from django.http import QueryDict

from characters.catalogue.offers import draw_offer
from characters.live.fields import draw_fields, references
from characters.live.page import Page
from characters.models import Ability, Anyone, Entry
from characters.panels.origin import OriginEditor
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import Draft
from characters.web.forms import RuleField
from rules import abilities, parts
from rules.emblems import emblem_in
from rules.parts import Ref

E = TypeVar("E", bound=Entry)
P = TypeVar("P", bound=parts.Entry)


class EntryEditor(OriginEditor[E, Draft[P]]):
    @classmethod
    def admits(cls, subject: E, user: Anyone) -> bool:
        return subject.owner_id == user.pk if subject.owner_id else subject.game.is_run_by(user)

    def framed(self) -> list[Any]:
        """Its menus offer the other abilities and templates."""
        names = self.catalogue.names
        own = self.subject.listed_in, self.subject.pk
        return super().framed() + [
            name
            for shelf in ("abilities", "templates")
            for pk, name in sorted(names[shelf].items())
            if (shelf, pk) != own
        ]

    def draw(self, draft: Draft[P], before: Page | None) -> Page:
        entry, catalogue = draft.frozen, draft.within(self.catalogue)
        page = Page(catalogue.rules)
        page.words("title", entry.name)
        page.block("retired", "catalogue/retired.html", entry.retired)
        draw_offer(page, self.subject, self.user, retired=entry.retired)
        if emblem := emblem_in(catalogue.game, entry):
            page.block("emblem.shown", "catalogue/emblem.html#shown", emblem)
        self.draw_entry(page, entry, catalogue)
        return page

    def draw_entry(self, page: Page, entry: P, catalogue: Catalogue) -> None:
        """The `catalogue` already has this version of the entry."""
        draw_fields(page, catalogue, entry)

    def chosen_ability(self, data: QueryDict) -> str:
        options = references(self.catalogue, "abilities")
        field = RuleField(Ref("Ability", to="abilities"), options=options)
        return self.catalogue.name_of("abilities", field.clean(data.get("value")))

    def act_unretire(self, draft: Draft[P], data: QueryDict) -> Draft[P]:
        return draft.becoming(replace(draft.frozen, retired=False))


class AbilityEditor(EntryEditor[Ability, abilities.Ability]):
    template = "catalogue/ability.html"
