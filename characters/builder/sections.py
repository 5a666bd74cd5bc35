"""The builder's sections: the controls and prices of each."""

from dataclasses import replace
from functools import partial

from characters.builder.training import draw_abilities, draw_occupations
from characters.builder.traits import draw_bought
from characters.display.figures import verdict
from characters.live.page import Page
from characters.panels.sheet import draw_picture, draw_traits, trait_sources
from characters.panels.vitals import draw_gauge
from characters.storage.drafts import CharacterDraft
from rules import body
from rules.character import LOST, Build, Character
from rules.emblems import emblem_of
from rules.load import free_load
from rules.numbers import show, show_mass
from rules.parts import kinds_of
from rules.template import Template

KINDS = kinds_of(Character)
BODY_FIELDS = ("template", "build", "speed_bonus", "mass", "height", "reach_change", "lost")


class Sections:
    def __init__(self, draft: CharacterDraft) -> None:
        self.draft, self.character, self.catalogue = draft, draft.frozen, draft.catalogue
        self.shown, self.sheet, self.rules = draft.presentation, draft.sheet, draft.sheet.rules

    def draw(self, page: Page, before: Page | None) -> None:
        character, sheet = self.character, self.sheet
        for name in ("name", "description", "notes", "age", "sex", "tags"):
            page.control(name, KINDS[name], getattr(character, name))
        for name in ("template", "body", "abilities"):
            page.figure(f"{name}.price", name.title(), getattr(sheet.cp, name))
        page.words("template.name", sheet.template.name)
        draw_picture(page, "template.picture", emblem_of(sheet), None)
        page.words("template.note", sheet.template.description)
        page.draw_or_keep(
            "body", before, [getattr(character, name) for name in BODY_FIELDS], self.body
        )
        draw_abilities(page, self.draft, before)
        page.draw_or_keep("traits", before, trait_sources(sheet), self.traits)
        draw_occupations(page, self.draft)
        self.allowance(page)
        free = free_load(sheet.carrying_capacity.number, self.rules)
        page.figure("equipment.load", "Load", sheet.load)
        page.words(
            "equipment.free", "" if free is None else f"of {show_mass(free, [sheet.load.number])}"
        )
        for key in ("equipment.load.gauge", "bar.load.gauge"):
            draw_gauge(page, key, sheet.load.number, free)

    def traits(self, page: Page) -> None:
        if self.sheet.game.traits:
            draw_bought(page, self.draft)
        draw_traits(page, self.shown)

    def allowance(self, page: Page) -> None:
        spent, allowed = self.sheet.allowance_spent, self.sheet.allowance
        if self.character.in_play:
            why = "Play has begun, so it limits nothing."
            page.show(verdict("equipment.price", "Allowance", "closed", "occupations", why))
            limit = ""
        else:
            why = "From the occupation, not from your CP."
            page.figure("equipment.price", "Equipment", spent)
            limit = "with no limit" if allowed is None else f"of {self.rules.show_cp(allowed)}"
        page.block("equipment.equip", "builder/equip.html", not self.character.must_pay)
        page.words("equipment.allowance", limit)
        page.words("equipment.allowance.note", why)
        draw_gauge(page, "equipment.allowance.gauge", spent.number, allowed)

    def body(self, page: Page) -> None:
        character, template = self.character, self.sheet.template
        for name in body.BUILDS:
            price, buys = (partial(f, template, name) for f in (body.build_price, body.build_for))
            kind = kinds_of(Build)[name]
            page.stepper(
                f"build.{name}", kind, getattr(character.build, name), price=price, buys=buys
            )
            page.words(f"build.{name}.note", f"{template.name}: {show(getattr(template, name))}.")
        price_of, bought = body.speed_bonus_price, body.speed_bonus_for
        kind = KINDS["speed_bonus"]
        page.stepper("speed_bonus", kind, character.speed_bonus, price=price_of, buys=bought)
        page.words("speed_bonus.note", f"{template.name}: {show(template.speed)}.")
        for name in ("mass", "height"):
            span = getattr(template, name)
            kind = kinds_of(Template)[name]
            page.control(name, KINDS[name], getattr(character, name))
            page.words(f"{name}.note", f"{template.name}: {kind.words(span)}" if span else "")
        offered = self.rules.individual_reach or character.reach_change
        page.rows("reach.rule", "builder/reach.html", {"reach": None} if offered else {})
        if offered:
            page.control("reach_change", KINDS["reach_change"], character.reach_change, empty=0)
            page.words("reach_change.note", f"{self.rules.show_cp(body.reach_price(1))} a metre.")
        self.limbs(page)

    def limbs(self, page: Page) -> None:
        limbs = {weapon.name: weapon.quantity for weapon in self.sheet.template.natural_weapons}
        limbs |= {name: 0 for name in self.character.lost if name not in limbs}
        rows = {self.draft.limb_path(name): name for name in limbs}
        for path, name in rows.items():
            kind = replace(LOST, most=limbs[name])
            lost = self.character.lost.get(name, 0)
            page.stepper(path, kind, lost, f"{name} lost")
        page.rows("limbs", "builder/limb.html", rows)
