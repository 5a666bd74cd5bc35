"""Character sheets: one, or a whole party's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from characters.display.brevity import worth_a_line
from characters.display.figures import Figure
from characters.display.presentation import Presentation
from characters.display.tables import Data, row, table
from characters.printing import traits
from characters.printing.layout import (
    ATTACK_HEADS,
    armor,
    attack_row,
    damage,
    equipment,
    movement,
    pairs,
    picture,
    with_speed,
)
from characters.printing.mats import mat, wound_boxes
from characters.printing.sourcebook import back_page
from characters.printing.typesetter import MOST_ITEMS, Pdf, pictures, typeset
from rules.emblems import emblem_of
from rules.equipment import Weapon
from rules.game import Game
from rules.load import shots_left
from rules.numbers import signed
from rules.problems import waived_words
from rules.reference.primer import how_to_roll
from rules.sheet import Sheet
from rules.spelling import Refused

DEFENSES = ("melee-defense", "missile-defense")
ROSTER = ("speed", "health", "absorption", *DEFENSES, "ground", "cp-total")


class PrintOptions(NamedTuple):
    paper: str = "a4"
    tracker: str = ""
    back_page: bool = False  # which means that both sides of the paper are printed


def character_pdf(sheet: Sheet, options: PrintOptions) -> Pdf:
    return typeset(sheet.name, _pages(sheet, options), options.paper)


def party_pdf(game: Game, sheets: Sequence[Sheet], options: PrintOptions) -> Pdf:
    if sum(len(each.holdings) for each in sheets) > MOST_ITEMS:
        raise Refused(
            f"One PDF lists at most {MOST_ITEMS:,} items. Print fewer characters at once."
        )
    parts = [_roster(game, sheets)]
    if options.back_page:
        parts.append(back_page(game, "The party"))
    parts += (part for each in sheets for part in _pages(each, options))
    traits.check_number(parts)
    return typeset(f"{game.name}: the party", parts, options.paper)


def _pages(sheet: Sheet, options: PrintOptions) -> Iterator[Data]:
    """On two sides, neither a sheet nor a mat may start on the back of something else."""
    for part in (front_page(sheet), *_further_pages(sheet, options)):
        yield part | {"new_leaf": options.back_page and part["layout"] != "back-page"}


def further_pictures(sheet: Sheet, options: PrintOptions) -> list[Data]:
    """The pages after the sheet, for the browser to print."""
    return [
        {"title": part["subtitle"], "kind": part.get("tracker", part["layout"]), "src": address}
        for part in _further_pages(sheet, options)
        for address in pictures(part, options.paper)
    ]


def _further_pages(sheet: Sheet, options: PrintOptions) -> Iterator[Data]:
    if options.back_page:
        yield back_page(sheet.game, sheet.name)
    if options.tracker:
        yield mat(sheet, options.tracker)


def front_page(sheet: Sheet) -> Data:
    shown = Presentation(sheet)
    return {
        "layout": "character",
        "name": sheet.name,
        "game": sheet.game.name,
        "system": sheet.rules.title,
        "subtitle": shown.subtitle,
        "details": shown.details,
        "attributes": pairs(shown.attributes),
        "damage": damage(sheet.character),
        "defenses": pairs(each for each in shown.fighting if each.key in DEFENSES),
        "wounds": wound_boxes(sheet),
        "ledgers": [
            ("Fighting", pairs(worth_a_line(besides_defenses(shown), shown))),
            ("Movement", pairs(movement(shown))),
            ("Burden", pairs(worth_a_line(shown.burden, shown))),
            ("Character points", pairs(worth_a_line(shown.costs, shown))),
        ],
        "abilities": {"pairs": pairs(shown.abilities), "spare": 1},
        "attacks": table(ATTACK_HEADS, map(attack_row, shown.attacks)),
        "shots": _shots(sheet),
        "armor": armor(shown),
        # Only a short list gets empty rows, which could otherwise cost a page.
        "equipment": equipment(shown.equipment, at_least=4),
        "held_traits": traits.traits(shown),
        "remarks": traits.remarks(shown),
        "warnings": shown.warnings,
        "notes": _notes(shown),
        "private_notes": sheet.character.notes,
        "how_to_roll": [(each.title, each.text) for each in how_to_roll(sheet.rules)],
    } | picture(sheet, sheet.character)


def besides_defenses(shown: Presentation) -> list[Figure]:
    return [each for each in shown.fighting if each.key not in DEFENSES]


def _shots(sheet: Sheet) -> list[Data]:
    """Boxes to tick off for each kind of ammunition."""
    weapons = (attack.weapon for attack in sheet.attacks)
    left = {w.ammunition: shots_left(w, sheet.holdings) for w in weapons if isinstance(w, Weapon)}
    return [traits.boxes(name, shots) for name, shots in left.items() if name and shots]


def _notes(shown: Presentation) -> list[str]:
    sheet, character, (heading, figures) = shown.sheet, shown.sheet.character, shown.saddle
    facts = ", ".join(
        f"{label if sheet.company.riders else label.lower()} {text}"
        for label, text in pairs(figures)
    )
    riding = f"{heading}: {facts}." if facts else ""
    changes = [
        *(f"lost {name} ×{lost}" for name, lost in character.lost.items() if lost),
        *(
            f"{each.ability or each.to} {signed(each.amount)} ({each.note})"
            for each in character.adjustments
        ),
    ]
    changed = f"Counted above: {'; '.join(changes)}." if changes else ""
    waived = [
        f"Waived: {waived_words(each, sheet.rules)} ({each.note})." for each in sheet.waivers_in_use
    ]
    return [text for text in (riding, changed, *waived, character.description) if text]


def _roster(game: Game, sheets: Sequence[Sheet]) -> Data:
    body = []
    for shown in map(Presentation, sheets):
        figures = (*shown.attributes, *shown.fighting, *shown.movement, *shown.costs)
        texts = {figure.key: with_speed(figure, shown) for figure in figures}
        if shown.mounted:
            texts["ground"] = f"{shown.mounted[0].text}, mounted"
        cells = (texts[key] for key in ROSTER)
        body.append(row(shown.name, cells, shown.subtitle, emblem=emblem_of(shown.sheet)))
    heads = ("Characters", "Speed", "Health", "Absorption", "Melee def.", "Missile def.", "Move")
    return {
        "layout": "tables",
        "name": "The party",
        "game": game.name,
        "system": game.rules.title,
        "tables": [table((*heads, "Total"), body)],
    }
