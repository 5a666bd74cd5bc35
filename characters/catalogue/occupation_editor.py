"""The live form for an occupation."""

from typing import Any

from django.http import QueryDict

from characters.catalogue.kits import draw_kit, with_one_more
from characters.catalogue.traits.giving import GiverEditor
from characters.live.fields import draw_fields, references
from characters.live.page import Page
from characters.models import Occupation
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import Draft
from characters.web.forms import whole_number
from rules import occupation

OccupationDraft = Draft[occupation.Occupation]


class OccupationEditor(GiverEditor[Occupation, occupation.Occupation]):
    template = "catalogue/occupation.html"

    def draw(self, draft: OccupationDraft, before: Page | None) -> Page:
        page = super().draw(draft, before)
        draw_kit(page, draft)
        return page

    def draw_entry(self, page: Page, entry: occupation.Occupation, catalogue: Catalogue) -> None:
        draw_fields(page, catalogue, entry)
        rows = {f"requires.{row.number}": row for row in entry.requires}
        for path, row in rows.items():
            draw_fields(page, catalogue, row, f"{path}.")
            page.words(f"{path}.title", str(row))
        page.rows("group.requires", "catalogue/requirement.html", dict.fromkeys(rows))

    def context(self) -> dict[str, Any]:
        return super().context() | {"abilities": references(self.catalogue, "abilities")}

    def act_require(self, draft: OccupationDraft, data: QueryDict) -> OccupationDraft:
        return draft.with_row(occupation.Requirement(any_of=(self.chosen_ability(data),), level=1))

    def act_add_to_kit(self, draft: OccupationDraft, data: QueryDict) -> OccupationDraft:
        return with_one_more(draft, whole_number(data.get("value")))

    def is_difference(self, data: QueryDict) -> bool:
        return data.get("act") == "add_to_kit" or super().is_difference(data)
