"""A character's sheet for those who only read it."""

from django.urls import reverse

from characters.display.presentation import Presentation
from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Anyone, Character, Template
from characters.panels.sheet import (
    draw_equipment_table,
    draw_person,
    draw_preview,
    draw_sheet,
)
from characters.storage.documents import Doc
from rules import template
from rules.parts import kinds_of


class CharacterEditor(Editor[Character]):
    @property
    def portrait_url(self) -> str:
        return reverse("builder:portrait", args=[self.subject.pk])


class SheetReader(CharacterEditor):
    template = "builder/read.html"
    read_only = True

    @classmethod
    def admits(cls, subject: Character, user: Anyone) -> bool:
        return Character.objects.visible_to(user).filter(pk=subject.pk).exists()

    @property
    def editable(self) -> bool:
        return self.subject.is_editable_by(self.user)

    def draw(self, doc: Doc, before: Page | None) -> Page:
        page, shown = Page(self.catalogue.rules), Presentation(self.catalogue.sheet(doc))
        draw_person(page, shown, doc["portrait"])
        draw_sheet(page, shown)
        draw_equipment_table(page, shown)
        page.words("sheet.description", doc["description"])
        return page


class TemplateReader(Editor[Template]):
    template = "catalogue/designer/read.html"
    read_only = True

    @classmethod
    def admits(cls, subject: Template, user: Anyone) -> bool:
        return Template.objects.visible_to(user).filter(pk=subject.pk).exists()

    def draw(self, doc: Doc, before: Page | None) -> Page:
        page, kinds = Page(self.catalogue.rules), kinds_of(template.Template)
        draw_preview(page, self.catalogue, self.subject.pk)
        page.words("title", doc["name"])
        page.words("sheet.description", doc["description"])
        names = ("mass", "height", "build_range", "playable")
        details = [(kinds[n].label, kinds[n].words(doc[n])) for n in names if doc[n] is not None]
        page.block("sheet.details", "panels/sheet/details.html", details)
        return page
