"""The sheet as a live page shows it."""

from characters.live.page import Page
from characters.presentation import ATTACK_COLUMNS, Line, Presentation
from rules.character import PROBLEMS

GROUPS = ("attributes", "fighting", "movement", "burden", "costs")


def _table(page: Page, key: str, lines: list[Line], columns: list[str]) -> None:
    for line in lines:
        page.show(*line.figures)
    rows = [(line.title, line.note, [each.key for each in line.figures]) for line in lines]
    page.block(f"sheet.{key}", f"sheet/{key}.html", {"columns": columns, "rows": rows})


def draw_sheet(page: Page, shown: Presentation, *, costs: bool = True) -> None:
    for group in GROUPS if costs else GROUPS[:-1]:
        figures = getattr(shown, group)
        page.show(*figures)
        page.block(f"sheet.{group}", "sheet/figures.html", [(f.key, f.label) for f in figures])
    page.show(*shown.abilities)
    page.rows("sheet.abilities", "sheet/ability.html", {f.key: f.label for f in shown.abilities})
    _table(page, "attacks", shown.attacks, list(ATTACK_COLUMNS.values()))
    page.block("sheet.armor", "sheet/armor.html", shown.armor)


def draw_person(page: Page, shown: Presentation, portrait: int | None) -> None:
    """What a character's sheet has that a template's preview does not."""
    character = shown.sheet.character
    rulings = [(str(each), each.note) for each in character.adjustments]
    rulings += [
        (f"{PROBLEMS[each.code]} waived", each.waived)
        for each in shown.sheet.findings
        if each.waived
    ]
    page.words("sheet.name", shown.name)
    page.words("sheet.subtitle", shown.subtitle)
    page.block("sheet.portrait", "sheet/portrait.html", portrait)
    page.block("sheet.details", "sheet/details.html", shown.details)
    page.block("sheet.warnings", "sheet/warnings.html", shown.warnings)
    page.block("sheet.rulings", "sheet/rulings.html", rulings)


def draw_equipment_table(page: Page, shown: Presentation) -> None:
    _table(page, "equipment", shown.equipment, ["Mass", "Price"])
