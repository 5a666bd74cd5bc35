"""The builder's sections: the controls, prices and problems of each."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

from characters.display.figures import Figure, verdict
from characters.live.fields import draw_fields
from characters.live.page import Page
from characters.storage.drafts import CharacterDraft
from rules import body
from rules.abilities import LEVELS, Rating
from rules.attacks import usability
from rules.character import LOST, STATES, Build, Character, InventoryEntry
from rules.equipment import Weapon
from rules.kinds import Flag
from rules.names import listed
from rules.numbers import show, signed
from rules.parts import kinds_of
from rules.problems import occupation_lacks
from rules.template import Template

KINDS = kinds_of(Character)
ENTRY_KINDS = kinds_of(InventoryEntry)
HELD = Flag("Held")
PLACES = ("budget", "template", "body", "disabilities", "occupations", "equipment")
BODY_FIELDS = ("template", "build", "speed_bonus", "mass", "height", "reach_change", "lost")


class Sections:
    def __init__(self, draft: CharacterDraft) -> None:
        self.draft, self.character, self.catalogue = draft, draft.frozen, draft.catalogue
        self.shown, self.sheet, self.rules = draft.presentation, draft.sheet, draft.sheet.rules
        self.problems: dict[Any, list[str]] = defaultdict(list)
        for problem in self.sheet.problems:
            place = problem.place if problem.place in PLACES else (problem.place, problem.about)
            self.problems[place].append(problem.message)

    def draw(self, page: Page, before: Page | None) -> None:
        character, sheet = self.character, self.sheet
        for place in PLACES:
            page.words(f"problems.{place}", "\n".join(self.problems[place]))
        for name in ("name", "description", "notes", "age", "sex", "money", "tags"):
            page.control(name, KINDS[name], getattr(character, name))
        for name in ("template", "body", "abilities", "disabilities", "equipment"):
            page.figure(f"{name}.price", name.title(), getattr(sheet.cp, name))
        page.words("template.name", sheet.template.name)
        page.words("template.note", sheet.template.description)
        page.part("body", before, [getattr(character, name) for name in BODY_FIELDS], self.body)
        self.abilities(page, before)
        self.occupations(page)
        numbered = [(row.number, row) for row in character.inventory]
        fitting = numbered, character.template, sheet.ratings.role("strength")
        page.part("inventory", before, fitting, self.inventory)
        limit = "no allowance limits it"
        if sheet.allowance is not None:
            limit = f"of {self.rules.show_cp(sheet.allowance)} allowed"
        page.words("equipment.allowance", limit)
        page.figure("equipment.load", "Load", sheet.load)
        page.figure("equipment.encumbrance", "Encumbrance", sheet.encumbrance)

    def body(self, page: Page) -> None:
        character, template = self.character, self.sheet.template
        for name in body.BUILDS:
            price, buys = (partial(f, template, name) for f in (body.build_price, body.build_for))
            kind = kinds_of(Build)[name]
            page.stepper(
                f"build.{name}", kind, getattr(character.build, name), price=price, buys=buys
            )
            page.words(f"build.{name}.note", f"{template.name}: {show(getattr(template, name))}")
        price_of, bought = body.speed_bonus_price, body.speed_bonus_for
        kind = KINDS["speed_bonus"]
        page.stepper("speed_bonus", kind, character.speed_bonus, price=price_of, buys=bought)
        page.words("speed_bonus.note", f"{template.name}: {show(template.speed)}")
        for name in ("mass", "height"):
            span, kind = getattr(template, name), kinds_of(Template)[name]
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
            kind, lost = replace(LOST, most=limbs[name]), self.character.lost.get(name, 0)
            page.stepper(path, kind, lost, f"{name} lost")
        page.rows("limbs", "builder/limb.html", rows)

    def abilities(self, page: Page, before: Page | None) -> None:
        groups = defaultdict[str, dict[str, Any]](dict)
        for pk, name in self.catalogue.names["abilities"].items():
            rating, path = self.sheet.ratings[name], f"abilities.{pk}"
            ability = rating.ability
            if not (rating.levels or rating.inborn or (rating.available and not ability.retired)):
                continue
            group = "athletic" if ability.athletic else "skills"
            groups["disabilities" if ability.disability else group][str(pk)] = (
                name,
                ability.description,
            )
            made_of = rating.levels, rating.available, rating.modifier.terms
            page.part(path, before, made_of, partial(_levels, path, rating))
            page.words(f"{path}.problem", " ".join(self.problems.get(("ability", name), ())))
        for group in ("athletic", "skills", "disabilities"):
            page.rows(f"group.{group}", "builder/ability.html", groups[group])

    def occupations(self, page: Page) -> None:
        rows = {}
        for pk, name in self.catalogue.names["occupations"].items():
            occupation, path = self.sheet.game.occupation[name], f"occupations.{pk}"
            held = name in self.character.occupations
            if occupation.retired and not held:
                continue
            needs = "" if held else "; ".join(map(str, occupation_lacks(self.sheet, name)))
            page.control(path, HELD, held, name)
            page.words(f"{path}.reach", "" if held or needs else "Within reach")
            page.words(f"{path}.needs", needs and f"Needs {needs}.")
            page.words(f"{path}.problem", " ".join(self.problems.get(("occupation", name), ())))
            allowance = occupation.allowance
            rows[str(pk)] = {
                "description": occupation.description,
                "requires": listed(map(str, occupation.requires)),
                "training": occupation.training,
                "perquisites": occupation.perquisites,
                "allowance": "" if allowance is None else self.rules.show_cp(allowance),
            }
        page.rows("group.occupations", "builder/occupation.html", rows)

    def inventory(self, page: Page) -> None:
        sheet, rows = self.sheet, {}
        strength = sheet.ratings.role("strength").amount
        for row in self.character.inventory:
            draw_fields(
                page, self.catalogue, row, f"inventory.{row.number}.", but=("item", "state")
            )
        for line in self.shown.equipment:
            held, item = line.about, line.about.item
            path, rows[str(held.number)] = f"inventory.{held.number}", item.name
            states = [(state, STATES[state]) for state in item.states]
            page.control(f"{path}.state", ENTRY_KINDS["state"], held.state, options=states)
            for name, each in zip(("mass", "cost"), line.figures, strict=True):
                page.show(each._replace(key=f"{path}.{name}"))
            if isinstance(item, Weapon):
                fit = usability(item, sheet.template.power, strength, self.rules)
                page.show(verdict(f"{path}.fit", "Usability", fit.label, "usability", fit.reason))
        page.rows("group.inventory", "builder/item.html", rows)


def _levels(path: str, rating: Rating, page: Page) -> None:
    ability, modifier = rating.ability, rating.modifier
    page.stepper(
        path,
        LEVELS,
        rating.levels,
        ability.name,
        price=ability.price,
        buys=ability.levels_for,
        steps=(rating.level_below, rating.level_above),
    )
    page.show(Figure(f"{path}.total", ability.name, signed(modifier.number), modifier))
