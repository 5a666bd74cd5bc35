"""The sheet as a live page shows it."""

from collections.abc import Mapping, Sequence
from typing import Any

from characters.display.presentation import ATTACK_COLUMNS, Presentation, SheetLine
from characters.live.page import Page
from characters.panels.paging import paged
from characters.panels.rulings import rulings_of

GROUPS = ("attributes", "fighting", "movement", "burden", "costs")
LABELS = {"cp-equipment": "Equipment, outside the budget"}
ITEMS_SHOWN, ATTACKS_SHOWN = 100, 50  # at a time


def _table(page: Page, key: str, lines: Sequence[SheetLine[Any]], columns: list[str]) -> None:
    for line in lines:
        page.show(*line.figures)
    rows = [(line.title, line.note, [each.key for each in line.figures]) for line in lines]
    shape = {"columns": columns, "rows": rows}
    page.block(f"sheet.{key}", f"panels/sheet/{key}.html", shape)


def draw_sheet(
    page: Page, shown: Presentation, view: Mapping[str, str] | None = None, *, costs: bool = True
) -> None:
    for group in GROUPS if costs else GROUPS[:-1]:
        figures = getattr(shown, group)
        page.show(*figures)
        rows = [(each.key, LABELS.get(each.key, each.label)) for each in figures]
        page.block(f"sheet.{group}", "panels/sheet/figures.html", rows)
    page.show(*shown.abilities)
    labels = {each.key: each.label for each in shown.abilities}
    page.rows("sheet.abilities", "panels/sheet/ability.html", labels)
    attacks = paged(page, view or {}, "attacks", shown.attacks, ATTACKS_SHOWN)
    _table(page, "attacks", attacks, list(ATTACK_COLUMNS.values()))
    page.block("sheet.armor", "panels/sheet/armor.html", shown.armor)


def draw_person(page: Page, shown: Presentation, portrait: int | None) -> None:
    """What a character's sheet has that a template's preview does not."""
    page.words("sheet.name", shown.name)
    page.words("sheet.subtitle", shown.subtitle)
    page.block("sheet.portrait", "panels/sheet/portrait.html", portrait)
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
    _table(page, "equipment", lines, ["Mass", "Price"])
