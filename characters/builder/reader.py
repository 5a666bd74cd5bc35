"""A character's sheet for those who only read it."""

from django.urls import reverse

from characters.builder.sheet import draw_equipment_table, draw_person, draw_sheet
from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Anyone, Character
from characters.presentation import Presentation
from characters.storage.documents import Doc


class CharacterPage(Editor[Character]):
    @property
    def portrait_url(self) -> str:
        return reverse("builder:portrait", args=[self.subject.pk])


class SheetReader(CharacterPage):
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
