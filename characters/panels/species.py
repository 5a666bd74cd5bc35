"""A template as a live page shows it: an untrained member, its price, its size and its picture."""

from collections.abc import Iterator

from django.urls import reverse

from characters.display.presentation import Presentation
from characters.display.ruler import ruler
from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Template
from characters.panels.price import draw_price
from characters.panels.sheet import draw_sheet, draw_traits
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import Draft
from rules import template
from rules.advice import most_carried, oddities
from rules.sheet import Sheet, untrained


def other_species(
    catalogue: Catalogue, viewer: int | None, but: int | None = None
) -> Iterator[template.Template]:
    """A game master who reads an offered template must not see its owner's other private ones."""
    for pk, stored in catalogue.stored["templates"].items():
        hidden = stored.private and viewer != catalogue.owner_id
        if not (pk == but or stored.retired or hidden):
            yield catalogue.entry("templates", pk)


class TemplateEditor(Editor[Template, Draft[template.Template]]):
    @property
    def sees_game(self) -> bool:
        """Whether the viewer may know of the game's other templates."""
        return True

    @property
    def portrait_url(self) -> str:
        return reverse("designer:portrait", args=[self.subject.pk])

    def draw_preview(self, page: Page, catalogue: Catalogue) -> Sheet:
        pk = self.subject.pk
        member = untrained(catalogue.game, catalogue.entry("templates", pk))
        shown = Presentation(member)
        draw_sheet(page, shown, costs=False)
        draw_traits(page, shown)
        draw_price(page, "Template", member.cp.template)
        page.figure("most-carried", "Most it can carry and still move", most_carried(member))
        page.block("sheet.warnings", "panels/sheet/warnings.html", list(oddities(member)))
        if self.sees_game:
            others = other_species(catalogue, self.user.pk, but=pk)
            page.block("ruler", "panels/sheet/ruler.html", ruler(member.template, others))
        return member
