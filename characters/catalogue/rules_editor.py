"""The form for a game's rules."""

from typing import Any

from characters.catalogue.entry_editor import draw_fields
from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Anyone, Game
from characters.storage.documents import Doc
from characters.storage.wording import in_words
from rules.parts import kinds_of
from rules.ruleset import Ruleset, preset_defaults

GROUPS = {
    "Character points": "cp_unit fractions budget max_level max_speed_bonus individual_reach",
    "Disabilities and occupations": (
        "max_disabilities max_disability_points min_occupations max_occupations"
    ),
    "Load and movement": "encumbrance strength_carry crawl walk_above stop_above walk_factor",
    "Weapons and armor": "size_tolerance max_sharpness special_armor powerful_min_speed",
    "Optional rules": "sprinting mounted_combat",
    "Hack and Slash": (
        "turn_seconds slowed_above slowed_to reduced_above out_above damage_degrees "
        "movement_as_stamina"
    ),
}


class RulesEditor(Editor[Game]):
    template = "catalogue/rules.html"

    @classmethod
    def admits(cls, subject: Game, user: Anyone) -> bool:
        return subject.is_run_by(user)

    @property
    def forbidden(self) -> tuple[str, ...]:
        return ("archived",)  # It has a button of its own, and undoing a rule must not archive.

    def context(self) -> dict[str, Any]:
        return {"groups": {title: names.split() for title, names in GROUPS.items()}}

    def put(self, doc: Doc, path: str, value: Any) -> Doc:
        if path == "rules.preset":
            # House rules stay; every other option follows the new preset.
            return doc | {"rules": preset_defaults(value) | Ruleset(**doc["rules"]).house_rules}
        return super().put(doc, path, value)

    def draw(self, doc: Doc, before: Page | None) -> Page:
        catalogue = self.catalogue.having(self.subject, doc)
        page, rules = Page(catalogue.rules), catalogue.rules
        page.words("title", doc["name"])
        for name in (
            ("name", "description") if self.game.starter else ("name", "description", "open_sheets")
        ):
            page.control(name, Game.kinds()[name], doc[name])
        draw_fields(page, catalogue, Ruleset, doc["rules"], "rules.")
        usual, house = preset_defaults(rules.preset), rules.house_rules
        for name, kind in kinds_of(Ruleset).items():
            mark = f"House rule (usually {in_words(kind, usual[name], rules)})"
            page.words(f"rules.{name}.mark", mark if name in house else "")
        page.words(
            "house-rules", f"{len(house) or 'no'} house rule{'' if len(house) == 1 else 's'}"
        )
        page.words("preset", rules.title)
        return page
