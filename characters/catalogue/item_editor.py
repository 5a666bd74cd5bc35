"""The live form for a weapon, a piece of armor or gear."""

from dataclasses import replace
from typing import Any

from characters.catalogue.traits.giving import GiverEditor
from characters.display.figures import figure, verdict
from characters.display.traits import IN_USE
from characters.live.fields import draw_fields
from characters.live.page import Page
from characters.models import Item
from characters.panels.price import draw_price
from characters.panels.suitability import members, unlisted
from characters.storage.catalogue import Catalogue
from rules import equipment
from rules.explain import Value
from rules.numbers import show, show_mass
from rules.steps import bonus_pricing
from rules.suitability import suitability

HUMAN_POWER = 8


class ItemEditor(GiverEditor[Item, equipment.Item]):
    template = "catalogue/item.html"

    def framed(self) -> list[Any]:
        """A weapon's menu of ammunition is drawn once, and an update may add to it."""
        menu = self.current()[1].controls.get("ammunition")
        return [*super().framed(), menu.options if menu else ()]

    def draw_entry(self, page: Page, entry: equipment.Item, catalogue: Catalogue) -> None:
        item = catalogue.entry("items", self.subject.pk)
        armed = isinstance(item, equipment.Weapon)
        draw_fields(page, catalogue, entry, pricing=bonus_pricing(item) if armed else None)
        price = catalogue.game.price_of(item)
        page.figure("bar.total", "Price", price)
        draw_price(page, "Price", price)
        page.words("objections", " ".join(item.objections(page.rules)))
        if armed:
            self._advise(page, item)
        if not isinstance(item, equipment.Gear):
            self._mark_set_price(page, price)
            self._for_each_template(page, item)

    def context(self) -> dict[str, Any]:
        in_use = IN_USE[type(self.catalogue.entry("items", self.subject.pk))]
        when = f"Special rules, such as a poison or a light, at work while it is {in_use}."
        return super().context() | {"traits_when": when}

    def _mark_set_price(self, page: Page, price: Value) -> None:
        worked_out = f"The formula gives {page.rules.show_cp(price.formula.number)}."
        page.words("fixed_points.note", worked_out if price.setting else "")
        page.words("bar.set", "(set)" if price.setting else "")

    def _advise(self, page: Page, weapon: equipment.Weapon) -> None:
        loads = weapon.reload_turns or weapon.shots or weapon.ammunition
        shoots = weapon.kind != "melee" or weapon.pull is not None or loads
        page.words("shooting", "Bows and guns" if shoots else "")  # Without it, its fields hide.
        masses = (
            f"{show_mass(weapon.suggested_mass(shape))} if {shape}" for shape in equipment.SHAPES
        )
        page.words("mass.note", f"Suggested: {', '.join(masses)}.")
        needed = replace(weapon, strength=None).strength_requirement(HUMAN_POWER).number
        whom = " for a wielder of power 8" if weapon.size is None else ""
        page.words("strength.note", f"Suggested{whom}: {show(needed)}.")

    def _for_each_template(self, page: Page, item: equipment.Weapon | equipment.Armor) -> None:
        rows = []
        for pk, member in members(self.catalogue).items():
            name = member.template.name
            key = f"for.{pk}"
            suits = suitability(member, item)
            if isinstance(item, equipment.Weapon):
                page.show(verdict(key, f"{name}:", suits.label, "usability", suits.reason))
            else:
                mass = item.mass_for(member.template.mass)
                page.show(figure(key, f"Mass for {name}", mass, page.rules))
                page.show(verdict(f"{key}.effect", f"{name}:", suits.label, "load", suits.reason))
            rows.append((name, key, f"{key}.effect" if isinstance(item, equipment.Armor) else ""))
        page.block("templates", "catalogue/suitability.html", rows)
        page.words("templates.note", unlisted(self.catalogue))
