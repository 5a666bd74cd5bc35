"""The live form for an occupation."""

from typing import Any

from django.http import QueryDict

from characters.catalogue.entry_editor import EntryEditor, draw_fields, references
from characters.live.page import Page
from characters.models import Occupation
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, add_row
from characters.storage.frozen import freeze
from rules.occupation import Requirement


class OccupationEditor(EntryEditor[Occupation]):
    template = "catalogue/occupation.html"

    def draw_entry(self, page: Page, doc: Doc, catalogue: Catalogue) -> None:
        draw_fields(page, catalogue, Occupation.part, doc)
        for key, row in doc["requires"].items():
            draw_fields(page, catalogue, Requirement, row, f"requires.{key}.")
            page.words(f"requires.{key}.title", str(freeze(Requirement, row, catalogue.name_of)))
        page.rows(
            "group.requires",
            "catalogue/requirement.html",
            {f"requires.{key}": None for key in doc["requires"]},
        )

    def context(self) -> dict[str, Any]:
        return {"abilities": references(self.catalogue, "abilities")}

    def act_require(self, doc: Doc, data: QueryDict) -> Doc:
        row = {"any_of": (self.chosen_ability(data),), "level": 1}
        return add_row(self.subject, doc, "requires", row)
