"""The builder's side of choices: each section's controls, prices and problems."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from typing import Any

from characters.figures import Figure, verdict
from characters.forms import Options
from characters.live.page import Page
from characters.presentation import Presentation
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc
from rules import body
from rules.abilities import LEVELS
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


class Choices:
    def __init__(self, page: Page, doc: Doc, catalogue: Catalogue, shown: Presentation) -> None:
        self.page, self.doc, self.catalogue, self.shown = page, doc, catalogue, shown
        self.sheet, self.rules = shown.sheet, shown.rules
        self.problems: dict[Any, list[str]] = defaultdict(list)
        for problem in self.sheet.problems:
            place = problem.place if problem.place in PLACES else (problem.place, problem.about)
            self.problems[place].append(problem.message)

    def draw(self) -> None:
        for place in PLACES:
            self.page.words(f"problems.{place}", "\n".join(self.problems[place]))
        for name in ("name", "description", "notes", "age", "sex", "money"):
            self.page.control(name, KINDS[name], self.doc[name])
        self.page.words("template.name", self.sheet.template.name)
        self.page.words("template.note", self.sheet.template.description)
        self.page.figure("template.price", "Template", self.sheet.cp.template)
        self.body()
        self.limbs()
        self.abilities()
        self.occupations()
        self.equipment()

    def body(self) -> None:
        page, doc, template = self.page, self.doc, self.sheet.template
        for name in body.BUILDS:
            price, buys = (partial(f, template, name) for f in (body.build_price, body.build_for))
            kind = kinds_of(Build)[name]
            page.stepper(f"build.{name}", kind, doc["build"][name], price=price, buys=buys)
            page.words(f"build.{name}.note", f"{template.name}: {show(getattr(template, name))}")
        price_of, bought = body.speed_bonus_price, body.speed_bonus_for
        kind = KINDS["speed_bonus"]
        page.stepper("speed_bonus", kind, doc["speed_bonus"], price=price_of, buys=bought)
        page.words("speed_bonus.note", f"{template.name}: {show(template.speed)}")
        page.figure("body.price", "Body", self.sheet.cp.body)
        for name in ("mass", "height"):
            span, kind = getattr(template, name), kinds_of(Template)[name]
            page.control(name, KINDS[name], doc[name])
            page.words(f"{name}.note", f"{template.name}: {kind.words(span)}" if span else "")
        offered = self.rules.individual_reach or doc["reach_change"]
        page.rows("reach.rule", "builder/reach.html", {"reach": None} if offered else {})
        if offered:
            page.control("reach_change", KINDS["reach_change"], doc["reach_change"], empty=0)
            page.words("reach_change.note", f"{self.rules.show_cp(body.reach_price(1))} a metre.")

    def limbs(self) -> None:
        limbs = {weapon.name: weapon.quantity for weapon in self.sheet.template.natural_weapons}
        limbs |= {name: 0 for name in self.doc["lost"] if name not in limbs}
        for name, quantity in limbs.items():
            kind, lost = replace(LOST, most=quantity), self.doc["lost"].get(name, 0)
            self.page.stepper(f"lost.{name}", kind, lost, f"{name} lost")
        self.page.rows("limbs", "builder/limb.html", dict(limbs))

    def abilities(self) -> None:
        page, groups = self.page, defaultdict[str, dict[str, Any]](dict)
        for pk, name in self.catalogue.names["abilities"].items():
            rating, path = self.sheet.ratings[name], f"abilities.{pk}"
            ability, modifier = rating.ability, rating.modifier
            if not (rating.levels or rating.inborn or (rating.available and not ability.retired)):
                continue
            group = (
                "disabilities"
                if ability.disability
                else "athletic"
                if ability.athletic
                else "skills"
            )
            groups[group][str(pk)] = name, ability.description
            page.stepper(
                path,
                LEVELS,
                rating.levels,
                name,
                price=ability.price,
                buys=ability.levels_for,
                steps=(rating.previous_level, rating.next_level),
            )
            page.show(Figure(f"{path}.total", name, signed(modifier.number), modifier))
            page.words(f"{path}.problem", " ".join(self.problems.get(("ability", name), ())))
        for group in ("athletic", "skills", "disabilities"):
            page.rows(f"group.{group}", "builder/ability.html", groups[group])
        page.figure("abilities.price", "Abilities", self.sheet.cp.abilities)
        page.figure("disabilities.price", "Disabilities", self.sheet.cp.disabilities)

    def occupations(self) -> None:
        rows = {}
        for pk, name in self.catalogue.names["occupations"].items():
            occupation, path = self.sheet.game.occupation[name], f"occupations.{pk}"
            held = str(pk) in self.doc["occupations"]
            if occupation.retired and not held:
                continue
            needs = "" if held else "; ".join(map(str, occupation_lacks(self.sheet, name)))
            self.page.control(path, HELD, held, name)
            self.page.words(f"{path}.reach", "" if held or needs else "Within reach")
            self.page.words(f"{path}.needs", needs and f"Needs {needs}.")
            self.page.words(
                f"{path}.problem", " ".join(self.problems.get(("occupation", name), ()))
            )
            allowance = occupation.allowance
            rows[str(pk)] = {
                "description": occupation.description,
                "requires": listed(map(str, occupation.requires)),
                "training": occupation.training,
                "perquisites": occupation.perquisites,
                "allowance": "" if allowance is None else self.rules.show_cp(allowance),
            }
        self.page.rows("group.occupations", "builder/occupation.html", rows)

    def equipment(self) -> None:
        page, sheet, rows = self.page, self.sheet, {}
        strength = sheet.ratings.role("strength").amount
        held_rows = zip(self.doc["inventory"], sheet.holdings, self.shown.equipment, strict=True)
        for key, held, line in held_rows:
            path, item = f"inventory.{key}", held.item
            rows[key] = item.name
            page.control(f"{path}.quantity", ENTRY_KINDS["quantity"], held.quantity)
            page.control(
                f"{path}.state", ENTRY_KINDS["state"], held.state, options=_states(item.states)
            )
            for name, each in zip(("mass", "cost"), line.figures, strict=True):
                page.show(Figure(f"{path}.{name}", *each[1:]))
            if isinstance(item, Weapon):
                fit = usability(item, sheet.template.power, strength, self.rules)
                page.show(verdict(f"{path}.fit", "Usability", fit.label, "usability", fit.reason))
        page.rows("group.inventory", "builder/item.html", rows)
        allowance = sheet.allowance
        limit = (
            "no allowance limits it"
            if allowance is None
            else f"of {self.rules.show_cp(allowance)} allowed"
        )
        page.figure("equipment.price", "Equipment", sheet.cp.equipment)
        page.words("equipment.allowance", limit)
        page.figure("equipment.load", "Load", sheet.load)
        page.figure("equipment.encumbrance", "Encumbrance", sheet.encumbrance)


@cache
def _states(states: tuple[str, ...]) -> Options:
    return tuple((state, STATES[state]) for state in states)
