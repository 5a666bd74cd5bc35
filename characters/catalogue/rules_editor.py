"""The form for a game's rules."""

from typing import Any

from characters.live.fields import draw_fields
from characters.live.page import Page
from characters.models import Anyone, Game
from characters.panels.origin import OriginEditor
from characters.storage.drafts import Draft
from characters.storage.wording import in_words
from rules.names import listed
from rules.parts import Named, kinds_of
from rules.ruleset import BASIC, BLOW_BY_BLOW, HACK_AND_SLASH, Ruleset, preset_defaults

# An option that depends on another follows it, so that nothing moves above the one just changed.
GROUPS = {
    "Fights": (
        "preset powerful_min_speed sprinting turn_seconds slowed_above slowed_to reduced_above "
        "out_above mounted_combat"
    ),
    "Building a character": "budget max_level max_speed_bonus individual_reach fractions",
    "Disabilities and occupations": (
        "max_disabilities max_disability_points min_occupations max_occupations"
    ),
    "Load and movement": "encumbrance walk_above stop_above walk_factor strength_carry crawl",
    "Weapons and armor": "size_tolerance max_sharpness special_armor",
    "Money": "currency coin_mass resale",
}
ADVANCED = ("cp_unit", "damage_degrees", "movement_as_stamina")
TURN_SYSTEMS = {
    BASIC: "Each in turn moves and does one thing. The simplest.",
    BLOW_BY_BLOW: "Speed gives actions, to spend in your turn or before it.",
    HACK_AND_SLASH: "No turns: every action takes time, as in a video game.",
}


class RulesEditor(OriginEditor[Game, Draft[Named]]):
    template = "catalogue/rules.html"

    @classmethod
    def admits(cls, subject: Game, user: Anyone) -> bool:
        return subject.is_run_by(user)

    @property
    def spared(self) -> tuple[str, ...]:
        return ("archived",)  # It has a button of its own, and undoing a rule must not archive.

    def context(self) -> dict[str, Any]:
        return {
            "groups": {title: names.split() for title, names in GROUPS.items()},
            "advanced": ADVANCED,
            "uses_advanced": self.catalogue.rules.house_rules_in_use.keys() & ADVANCED,
        }

    def put(self, draft: Draft[Named], path: str, value: Any) -> Draft[Named]:
        if path == "rules.preset":
            # House rules stay; every other option follows the new preset.
            path, value = "rules", preset_defaults(value) | self.catalogue.rules.house_rules
        return super().put(draft, path, value)

    def draw(self, draft: Draft[Named], before: Page | None) -> Page:
        catalogue = draft.within(self.catalogue)
        page, rules = Page(catalogue.rules), catalogue.rules
        page.words("title", draft.frozen.name)
        # The description is written elsewhere. Its control stays, for edits that are on their way.
        draw_fields(page, catalogue, draft.frozen, but=("as_typed", "author", "portrait"))
        if not self.game.starter:
            page.control("open_sheets", Game.kinds()["open_sheets"], draft.values()["open_sheets"])
        draw_fields(page, catalogue, rules, "rules.")
        usual, house = preset_defaults(rules.preset), rules.house_rules_in_use
        kinds = kinds_of(Ruleset)
        for name, kind in kinds.items():
            mark = f"House rule (usually {in_words(kind, usual[name], rules)})"
            page.words(f"rules.{name}.mark", mark if name in house else "")
            # The style sheet hides it. Its control stays, so that an edit on its way still lands.
            page.words(f"rules.{name}.unused", "" if rules.applies(name) else "Not in use")
        waiting = [kinds[name].label for name in rules.house_rules if name not in house]
        page.words("kept", f"Kept, but not in use: {listed(waiting)}." if waiting else "")
        page.words(
            "house-rules", f"{len(house) or 'no'} house rule{'' if len(house) == 1 else 's'}"
        )
        page.words("preset", rules.title)
        page.words("rules.preset.note", TURN_SYSTEMS[rules.preset])
        return page
