"""The form for a game's rules."""

from typing import Any

from characters.live.editor import Editor
from characters.live.fields import draw_fields
from characters.live.page import Page
from characters.models import Anyone, Game
from characters.storage.drafts import Draft
from characters.storage.wording import in_words
from rules.parts import Named, kinds_of
from rules.ruleset import Ruleset, preset_defaults

GROUPS = {
    "Character points": "cp_unit fractions budget max_level max_speed_bonus individual_reach",
    "Disabilities and occupations": (
        "max_disabilities max_disability_points min_occupations max_occupations"
    ),
    "Load and movement": "encumbrance strength_carry crawl walk_above stop_above walk_factor",
    "Money": "currency coin_mass",
    "Weapons and armor": "size_tolerance max_sharpness special_armor powerful_min_speed",
    "Optional rules": "sprinting mounted_combat",
    "Hack and Slash": (
        "turn_seconds slowed_above slowed_to reduced_above out_above damage_degrees "
        "movement_as_stamina"
    ),
}


class RulesEditor(Editor[Game, Draft[Named]]):
    template = "catalogue/rules.html"

    @classmethod
    def admits(cls, subject: Game, user: Anyone) -> bool:
        return subject.is_run_by(user)

    @property
    def spared(self) -> tuple[str, ...]:
        return ("archived",)  # It has a button of its own, and undoing a rule must not archive.

    def context(self) -> dict[str, Any]:
        return {"groups": {title: names.split() for title, names in GROUPS.items()}}

    def put(self, draft: Draft[Named], path: str, value: Any) -> Draft[Named]:
        if path == "rules.preset":
            # House rules stay; every other option follows the new preset.
            path, value = "rules", preset_defaults(value) | self.catalogue.rules.house_rules
        return super().put(draft, path, value)

    def draw(self, draft: Draft[Named], before: Page | None) -> Page:
        catalogue = draft.within(self.catalogue)
        page, rules = Page(catalogue.rules), catalogue.rules
        page.words("title", draft.frozen.name)
        draw_fields(page, catalogue, draft.frozen)
        if not self.game.starter:
            page.control("open_sheets", Game.kinds()["open_sheets"], draft.values()["open_sheets"])
        draw_fields(page, catalogue, rules, "rules.")
        usual, house = preset_defaults(rules.preset), rules.house_rules
        for name, kind in kinds_of(Ruleset).items():
            mark = f"House rule (usually {in_words(kind, usual[name], rules)})"
            page.words(f"rules.{name}.mark", mark if name in house else "")
        page.words(
            "house-rules", f"{len(house) or 'no'} house rule{'' if len(house) == 1 else 's'}"
        )
        page.words("preset", rules.title)
        return page
