"""The sheet as a live page shows it."""

from collections.abc import Mapping
from typing import NamedTuple

from characters.display.brevity import worth_a_line
from characters.display.presentation import Presentation, SheetLine
from characters.display.traits import gives, trait_names
from characters.live.page import Page
from characters.panels.paging import paged
from characters.panels.rulings import rulings_of
from rules.attacks import EASY, Attack
from rules.emblems import emblem_of
from rules.sheet import Sheet

GROUPS = ("attributes", "fighting", "movement", "burden", "costs")
LABELS = {"capacity": "Capacity", "cp-equipment": "Equipment, outside the budget"}
ITEMS_SHOWN, ATTACKS_SHOWN = 100, 50  # at a time


class AttackRow(NamedTuple):
    """Its figures are given by their keys."""

    title: str
    emblem: str
    note: str
    usability: str
    attack: str
    damage: str
    lesser: list[tuple[str, str]]  # labels and keys


def _attack_row(page: Page, line: SheetLine[Attack]) -> AttackRow:
    """A figure with nothing to say is left blank, since a new shape would redraw the table."""
    usability, per_turn, attack, parry, damage, powerful, reach = line.figures
    lesser = [parry, powerful, per_turn, reach] if line.about.melee else [per_turn, reach]
    for each in (attack, damage, *lesser):
        page.show(each._replace(text="") if each.value.number is None else each)
    page.show(usability._replace(text="") if line.about.usability.grade == EASY else usability)
    labelled = [(each.label, each.key) for each in lesser]
    emblem = emblem_of(line.about.weapon)
    return AttackRow(line.title, emblem, line.note, usability.key, attack.key, damage.key, labelled)


def draw_sheet(
    page: Page, shown: Presentation, view: Mapping[str, str] | None = None, *, costs: bool = True
) -> None:
    for group in GROUPS if costs else GROUPS[:-1]:
        figures = worth_a_line(getattr(shown, group), shown)
        page.show(*figures)
        lines = [(each.key, LABELS.get(each.key, each.label)) for each in figures]
        page.block(f"sheet.{group}", "panels/sheet/figures.html", lines)
    page.show(*shown.abilities)
    labels = {each.key: each.label for each in shown.abilities}
    page.rows("sheet.abilities", "panels/sheet/ability.html", labels)
    attacks = paged(page, view or {}, "attacks", shown.attacks, ATTACKS_SHOWN)
    rows = [_attack_row(page, line) for line in attacks]
    page.block("sheet.attacks", "panels/sheet/attacks.html", rows)
    page.block("sheet.armor", "panels/sheet/armor.html", shown.armor)


def trait_sources(sheet: Sheet) -> object:
    """While this and the catalogue stay the same, so do a sheet's traits and perquisites."""
    character = sheet.character
    things = [(held.item.name, held.state) for held in sheet.holdings if held.item.traits]
    return character.template, character.occupations, character.traits, things


def draw_traits(page: Page, shown: Presentation) -> None:
    page.block("sheet.traits", "panels/sheet/traits.html", shown.all_traits)
    page.block("sheet.perquisites", "panels/sheet/perquisites.html", shown.perquisites)


def draw_traits_in_brief(page: Page, key: str, shown: Presentation) -> None:
    page.block(key, "panels/cards/traits.html", (trait_names(shown.sheet), shown.traits))


def draw_picture(page: Page, key: str, silhouette: str, portrait: int | None) -> None:
    """The portrait, or else the silhouette."""
    page.block(key, "panels/sheet/portrait.html", (portrait, silhouette))


def draw_person(page: Page, shown: Presentation, portrait: int | None) -> None:
    """What a character's sheet has that a template's preview does not."""
    page.words("sheet.name", shown.name)
    page.words("sheet.subtitle", shown.subtitle)
    draw_picture(page, "sheet.portrait", emblem_of(shown.sheet), portrait)
    page.block("sheet.details", "panels/sheet/details.html", shown.details)
    page.block("sheet.warnings", "panels/sheet/warnings.html", shown.warnings)
    heading, figures = shown.saddle
    page.show(*figures)
    page.block(
        "sheet.saddle", "panels/sheet/saddle.html", (heading, [each[:2] for each in figures])
    )
    page.block("sheet.rulings", "panels/sheet/rulings.html", [*rulings_of(shown.sheet).values()])


def draw_equipment_table(page: Page, shown: Presentation, view: Mapping[str, str]) -> None:
    lines = paged(page, view, "equipment", shown.equipment, ITEMS_SHOWN)
    for line in lines:
        page.show(*line.figures)
    rows = [
        (
            line.about.item,
            line.title,
            line.note,
            gives(line.about.item),
            [each.key for each in line.figures],
        )
        for line in lines
    ]
    page.block("sheet.equipment", "panels/sheet/equipment.html", rows)
