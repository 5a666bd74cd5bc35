"""The pages of those who may only read a character or a template. Each job gives its HTML."""

from django.urls import reverse

from characters.display.measures import as_given
from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Anyone, Character, Template
from characters.panels.sheet import (
    draw_equipment_table,
    draw_person,
    draw_picture,
    draw_sheet,
    draw_traits,
)
from characters.panels.species import TemplateEditor
from characters.panels.unaccepted import draw_unaccepted
from characters.storage.drafts import CharacterDraft, Draft
from rules import template
from rules.emblems import emblem_of
from rules.parts import kinds_of

DETAILS = ("mass", "height")


class CharacterEditor(Editor[Character, CharacterDraft]):
    @property
    def portrait_url(self) -> str:
        return reverse("builder:portrait", args=[self.subject.pk])


class SheetReader(CharacterEditor):
    read_only = True

    @classmethod
    def admits(cls, subject: Character, user: Anyone) -> bool:
        return Character.objects.visible_to(user).filter(pk=subject.pk).exists()

    @property
    def editable(self) -> bool:
        return self.subject.is_editable_by(self.user)

    @property
    def runs(self) -> bool:
        return self.game.is_run_by(self.user) and not self.game.starter

    def draw(self, draft: CharacterDraft, before: Page | None) -> Page:
        page, shown = Page(self.catalogue.rules), draft.presentation
        page.words("title", draft.frozen.name)
        draw_person(page, shown, draft.portrait_id)
        if not self.subject.by_link:
            draw_unaccepted(page, "sheet.unaccepted", draft, self.user)
        draw_sheet(page, shown, self.view)
        draw_traits(page, shown)
        draw_equipment_table(page, shown, self.view)
        page.words("sheet.description", draft.frozen.description)
        return page


class TemplateReader(TemplateEditor):
    read_only = True

    @classmethod
    def admits(cls, subject: Template, user: Anyone) -> bool:
        return Template.objects.visible_to(user).filter(pk=subject.pk).exists()

    def draw(self, draft: Draft[template.Template], before: Page | None) -> Page:
        page = Page(self.catalogue.rules)
        kinds = kinds_of(template.Template)
        member = self.draw_preview(page, self.catalogue)
        draw_picture(page, "sheet.portrait", emblem_of(member), draft.portrait_id)
        page.words("title", draft.frozen.name)
        page.words("sheet.description", draft.frozen.description)
        values = {name: getattr(draft.frozen, name) for name in DETAILS}
        details = [
            (kinds[n].label, as_given(kinds[n], v)) for n, v in values.items() if v is not None
        ]
        if not draft.frozen.playable:
            details.append(("Not playable", ""))
        page.block("sheet.details", "panels/sheet/details.html", details)
        return page
