"""The template designer."""

from typing import Any

from django.http import QueryDict

from characters import models
from characters.catalogue.designer import abilities, body_parts
from characters.catalogue.traits.giving import GiverEditor
from characters.display.presentation import Presentation
from characters.live.fields import Pricing, draw_fields
from characters.live.page import Page
from characters.panels.odds import draw_panels, opponent_stamp
from characters.panels.portraits import draw_portrait_form
from characters.panels.sheet import draw_picture
from characters.panels.species import TemplateEditor
from characters.panels.vitals import draw_vitals
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import Draft
from rules.abilities import TemplateAbility
from rules.body_parts import PARTS
from rules.emblems import silhouette_of
from rules.explain import Term, Value
from rules.numbers import show
from rules.tables import SPEED_WORDS, creature_at
from rules.template import ATTRIBUTES, Template

TemplateDraft = Draft[Template]
ATTRIBUTE_PRICING: Pricing = {n: (a.price, a.level_for) for n, a in ATTRIBUTES.items()}


class Designer(GiverEditor[models.Template, Template], TemplateEditor):
    template = "catalogue/designer/template.html"

    @property
    def stamp(self) -> str:
        return super().stamp + opponent_stamp(self)

    @property
    def spared(self) -> tuple[str, ...]:
        return ("retired",)  # Only Delete puts it in the trash.

    def framed(self) -> list[Any]:
        return [*super().framed(), self.subject.retired]

    def context(self) -> dict[str, Any]:
        return super().context() | {"parts": PARTS}

    def draw(self, draft: TemplateDraft, before: Page | None) -> Page:
        page = super().draw(draft, before)
        draw_portrait_form(page, draft)
        silhouette = silhouette_of(draft.frozen, self.catalogue.game)
        draw_picture(page, "title.picture", silhouette, draft.portrait_id)
        return page

    def draw_entry(self, page: Page, entry: Template, catalogue: Catalogue) -> None:
        member = self.draw_preview(page, catalogue)
        draw_panels(self, page, member)
        draw_vitals(page, Presentation(member), load=False)
        page.figure("bar.capacity", "Carrying capacity", member.carrying_capacity)
        page.figure("bar.total", "Template", member.cp.template)
        page.readings = {"Price": page.rules.show_cp(member.cp.template.number)} | page.readings
        # A template is retired by Delete, in its menu, and its picture has a form of its own.
        draw_fields(page, catalogue, entry, pricing=ATTRIBUTE_PRICING, but=("retired", "portrait"))
        for name, attribute in ATTRIBUTES.items():
            level = getattr(entry, name)
            price = Term(f"{name.title()} {show(level)}", attribute.price(level))
            note = (
                f"Free at {attribute.free_at}. Each step away costs or refunds more than the last."
            )
            page.figure(f"{name}.price", name.title(), Value("templates", [price], "points", note))
        page.words("speed.note", f"{SPEED_WORDS[round(entry.speed)].capitalize()}.")
        page.words("power.note", f"Like {creature_at(entry.power)}.")
        abilities.draw_abilities(page, entry, catalogue)
        body_parts.draw_parts(page, entry, catalogue)

    def act_add_ability(self, draft: TemplateDraft, data: QueryDict) -> TemplateDraft:
        name = self.chosen_ability(data)
        return draft.with_row(TemplateAbility(ability=name, modifier=abilities.FIRST_MODIFIER))

    def act_add_part(self, draft: TemplateDraft, data: QueryDict) -> TemplateDraft:
        return draft.becoming(
            body_parts.added(draft.frozen, str(data.get("value")), self.catalogue)
        )

    def act_remove_portrait(self, draft: TemplateDraft, data: QueryDict) -> TemplateDraft:
        return draft.with_values({"portrait": None})
