"""Compact cards, for minor characters and creatures."""

from collections.abc import Sequence
from dataclasses import replace

from characters.display.brevity import worth_a_line
from characters.display.direction import directed
from characters.display.figures import Figure
from characters.display.presentation import Presentation
from characters.display.tables import Data, row, table
from characters.printing.layout import damage, pairs, picture, with_speed
from characters.printing.traits import check_number, traits
from characters.printing.typesetter import Pdf, typeset
from rules.emblems import emblem_of
from rules.game import Game
from rules.numbers import show
from rules.sheet import Sheet, untrained
from rules.template import Template

MOST_ATTACKS, MOST_LISTED = 6, 12
HEADS = {
    "Per turn": "Rate",
    "Attack": "Att.",
    "Parry": "Parry",
    "Damage": "Dmg.",
    "Powerful": "Pow.",
    "Reach": "Reach",
}


def cards_pdf(game: Game, sheets: Sequence[Sheet], paper: str) -> Pdf:
    cards = list(map(_card, sheets))
    check_number(cards)
    part = {"layout": "cards", "name": "Cards", "game": game.name, "cards": cards}
    return typeset(f"{game.name}: cards", [part], paper)


def creature(game: Game, template: Template) -> Sheet:
    """An untrained member, with the template's portrait for its own."""
    member = untrained(game, template)
    return replace(member, character=replace(member.character, portrait=template.portrait))


def _card(sheet: Sheet) -> Data:
    shown = Presentation(sheet)
    attacks = [
        row(
            line.title,
            (each.text for each in line.figures if each.label in HEADS),
            "stuns" if (edge := line.about.weapon.sharpness) is None else f"sharp\xa0{show(edge)}",
            emblem=emblem_of(line.about.weapon),
        )
        for line in shown.attacks[:MOST_ATTACKS]
    ]
    armor = [
        f"{directed(piece.name)} {piece.absorption}"
        + (f" ({piece.special}) on " if piece.special else " on ")
        + (f"{piece.faces[0]}–{piece.faces[-1]}" if piece.faces[1:] else str(piece.faces[0]))
        + (f" against {coverage.against}" if coverage.against else "")
        for coverage in shown.armor
        for piece in coverage.pieces
        if piece.faces
    ]
    lines = {
        "Fighting": [_phrase(each, shown).lower() for each in worth_a_line(shown.fighting, shown)],
        "Moves": [_phrase(each, shown).lower() for each in shown.movement if each.value.number],
        "Abilities": [_phrase(each, shown) for each in shown.abilities],
        "Armor": armor,
        "More weapons": [directed(line.title) for line in shown.attacks[MOST_ATTACKS:]],
    }
    return {
        "name": sheet.name,
        "subtitle": "" if shown.subtitle == sheet.name else shown.subtitle,
        "attributes": pairs(shown.attributes),
        "damage": damage(sheet.character),
        "lines": [(label, _some(words)) for label, words in lines.items() if words],
        "attacks": table(("Attacks", *HEADS.values()), attacks),
        "held_traits": traits(shown),
    } | picture(sheet, sheet.character)


def _phrase(figure: Figure, shown: Presentation) -> str:
    """No line break parts a figure from its label or its unit."""
    text = with_speed(figure, shown).replace(" ", "\xa0").replace("/", "/\u2060")
    return f"{directed(figure.label)}\xa0{text}"


def _some(words: list[str]) -> str:
    more = len(words) - MOST_LISTED
    return ", ".join(words[:MOST_LISTED]) + (f", and {more} more" if more > 0 else "")
