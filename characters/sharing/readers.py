"""The pages behind a share link. Every address on them carries its token."""

from django.urls import reverse

from characters.panels.readers import SheetReader, TemplateReader


class SharedSheet(SheetReader):
    template = "sharing/character.html"

    @property
    def portrait_url(self) -> str:
        return reverse("sharing:portrait", args=[self.subject.share])

    @property
    def rules_url(self) -> str:
        return reverse("reference:shared_character", args=[self.subject.share])


class SharedTemplate(TemplateReader):
    template = "sharing/template.html"

    @property
    def sees_game(self) -> bool:
        return self.game.starter

    @property
    def portrait_url(self) -> str:
        return reverse("sharing:template_portrait", args=[self.subject.share])

    @property
    def rules_url(self) -> str:
        return reverse("reference:shared_template", args=[self.subject.share])
