"""The live form for a weapon, a piece of armor or gear."""

from dataclasses import replace

from characters.catalogue.entry_editor import EntryEditor
from characters.display.figures import figure, verdict
from characters.live.fields import draw_fields, references
from characters.live.page import Page
from characters.models import Item
from characters.panels.price import draw_price
from characters.storage.catalogue import Catalogue
from rules import equipment
from rules.advice import fit
from rules.numbers import show, show_mass
from rules.sheet import untrained
from rules.steps import bonus_pricing

TEMPLATES_SHOWN = 100
HUMAN_POWER = 8


class ItemEditor(EntryEditor[Item, equipment.Item]):
    template = "catalogue/item.html"

    def draw_entry(self, page: Page, entry: equipment.Item, catalogue: Catalogue) -> None:
        item = catalogue.entry("items", self.subject.pk)
        armed = isinstance(item, equipment.Weapon)
        draw_fields(page, catalogue, entry, pricing=bonus_pricing(item) if armed else None)
        page.figure("bar.total", "Price", item.price)
        draw_price(page, "Price", item.price)
        page.words("objections", " ".join(item.objections(page.rules)))
        if armed:
            self._advise(page, item)
        if not isinstance(item, equipment.Gear):
            self._for_each_template(page, item, catalogue)

    def _advise(self, page: Page, weapon: equipment.Weapon) -> None:
        masses = (
            f"{show_mass(weapon.suggested_mass(shape))} if {shape}" for shape in equipment.SHAPES
        )
        page.words("mass.note", f"Suggested: {', '.join(masses)}.")
        needed = replace(weapon, strength=None).strength_requirement(HUMAN_POWER).number
        whom = " for a wielder of power 8" if weapon.size is None else ""
        page.words("strength.note", f"Suggested{whom}: {show(needed)}.")

    def _for_each_template(self, page: Page, item: equipment.Item, catalogue: Catalogue) -> None:
        rows = []
        for pk, name in references(catalogue, "templates")[:TEMPLATES_SHOWN]:
            template, key = catalogue.entry("templates", int(pk)), f"for.{pk}"
            if isinstance(item, equipment.Armor):
                page.show(figure(key, f"Mass for {name}", item.mass_for(template.mass), page.rules))
            elif grade := fit(untrained(catalogue.game, template), item).usability:
                page.show(verdict(key, f"{name}:", grade.label, "usability", grade.reason))
            rows.append((key, name))
        page.block("templates", "panels/sheet/figures.html", rows)
