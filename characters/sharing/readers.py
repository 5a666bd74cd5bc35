"""The pages behind a share link. Every address on them carries its token."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from characters.models import Character, Template
from characters.panels.readers import SheetReader, TemplateReader
from characters.sharing.links import in_a_chat


class SharedSheet(SheetReader):
    template = "sharing/character.html"

    def __init__(self, subject: Character, request: HttpRequest) -> None:
        super().__init__(subject, request.user)
        self.request = request

    def context(self) -> dict[str, Any]:
        return super().context() | in_a_chat(self.request, self.subject)

    @property
    def portrait_url(self) -> str:
        return reverse("sharing:portrait", args=[self.subject.share])

    @property
    def rules_url(self) -> str:
        return reverse("reference:shared_character", args=[self.subject.share])


class SharedTemplate(TemplateReader):
    template = "sharing/template.html"

    def __init__(self, subject: Template, request: HttpRequest) -> None:
        super().__init__(subject, request.user)
        self.request = request

    def context(self) -> dict[str, Any]:
        return super().context() | in_a_chat(self.request, self.subject)

    @property
    def sees_game(self) -> bool:
        return self.game.starter

    @property
    def portrait_url(self) -> str:
        return reverse("sharing:template_portrait", args=[self.subject.share])

    @property
    def rules_url(self) -> str:
        return reverse("reference:shared_template", args=[self.subject.share])
