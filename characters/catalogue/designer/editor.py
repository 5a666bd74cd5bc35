"""The template designer."""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.http import QueryDict

from characters.catalogue.entry_editor import EntryEditor, Pricing, draw_fields, references
from characters.live.page import Page
from characters.models import Template
from characters.panels.odds import draw_panels, opponent_stamp
from characters.panels.sheet import draw_preview
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, add_row
from rules import template
from rules.abilities import TemplateAbility, modifier_for, template_ability_price
from rules.equipment import NaturalArmor, NaturalWeapon
from rules.explain import Term, Value
from rules.names import free_name, name_key
from rules.numbers import show, signed
from rules.parts import kinds_of
from rules.steps import bonus_pricing
from rules.tables import POWER, SPEED_WORDS

NEW_PARTS: dict[str, Any] = {
    "natural_weapons": NaturalWeapon(name="Natural weapon"),
    "natural_armor": NaturalArmor(name="Natural armor", cover=1, absorption=1),
}
ATTRIBUTE_PRICING: Pricing = {n: (a.price, a.level_for) for n, a in template.ATTRIBUTES.items()}


class Designer(EntryEditor[Template]):
    template = "catalogue/designer/template.html"

    @property
    def stamp(self) -> str:
        return super().stamp + opponent_stamp(self)

    def draw_entry(self, page: Page, doc: Doc, catalogue: Catalogue) -> None:
        member = draw_preview(page, catalogue, self.subject.pk)
        draw_panels(self, page, member)
        page.figure("bar.total", "Template", member.cp.template)
        draw_fields(page, catalogue, template.Template, doc, pricing=ATTRIBUTE_PRICING)
        del page.controls["retired"]  # A template is deleted from its menu instead.
        for name, attribute in template.ATTRIBUTES.items():
            price = Term(f"{name.title()} {show(doc[name])}", attribute.price(doc[name]))
            note = (
                f"Free at {attribute.free_at}. Each step away costs or refunds more than the last."
            )
            page.figure(f"{name}.price", name.title(), Value("templates", [price], "points", note))
        like = POWER[round(doc["power"])].like
        page.words("speed.note", f"{SPEED_WORDS[round(doc['speed'])].capitalize()}.")
        page.words("power.note", f"Like {'an' if like[0] in 'aeiou' else 'a'} {like}.")
        self._abilities(page, doc, catalogue)
        for name, new in NEW_PARTS.items():
            page.rows(
                f"group.{name}",
                f"catalogue/designer/{name}.html",
                {f"{name}.{key}": None for key in doc[name]},
            )
            for (key, row), part in zip(
                doc[name].items(), getattr(member.template, name), strict=True
            ):
                pricing = bonus_pricing(part) if isinstance(part, NaturalWeapon) else {}
                draw_fields(page, catalogue, type(new), row, f"{name}.{key}.", pricing)
                page.figure(f"{name}.{key}.cost", "Price", part.price)
                page.words(f"{name}.{key}.title", part.name)
        page.figure("hands.price", "Hands", template.hands_price(member.template.natural_weapons))

    def _abilities(self, page: Page, doc: Doc, catalogue: Catalogue) -> None:
        kinds, rows = kinds_of(TemplateAbility), {}
        for key, row in doc["abilities"].items():
            ability, path = catalogue.entry("abilities", row["ability"]), f"abilities.{key}"
            price, buys = partial(template_ability_price, ability), partial(modifier_for, ability)
            page.stepper(
                f"{path}.modifier",
                kinds["modifier"],
                row["modifier"],
                ability.name,
                price=price,
                buys=buys,
            )
            page.control(f"{path}.limit", kinds["limit"], row["limit"])
            term = Term(f"{ability.name} {signed(row['modifier'])}", price(row["modifier"]))
            note = f"Includes a surcharge of {page.rules.show_cp(ability.surcharge)}."
            priced = Value("templates", [term], "points", note if ability.surcharge else "")
            page.figure(f"{path}.cost", ability.name, priced)
            rows[key] = ability.name
        page.rows("group.abilities", "catalogue/designer/ability.html", rows)
        listed = {str(row["ability"]) for row in doc["abilities"].values()}
        others = [each for each in references(catalogue, "abilities") if each[0] not in listed]
        page.block("abilities.others", "catalogue/designer/other_abilities.html", others)

    def act_add_ability(self, doc: Doc, data: QueryDict) -> Doc:
        row = {"ability": self.chosen_ability(data), "modifier": 0, "limit": None}
        return add_row(self.subject, doc, "abilities", row)

    def act_add_part(self, doc: Doc, data: QueryDict) -> Doc:
        if (name := str(data.get("value"))) not in NEW_PARTS:
            return doc
        row = asdict(NEW_PARTS[name])
        taken = {name_key(other["name"]) for other in doc[name].values()}
        return add_row(self.subject, doc, name, row | {"name": free_name(row["name"], taken)})
