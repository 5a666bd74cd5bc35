"""A character's traits on paper, with boxes for their uses, and the other words that apply."""

from collections.abc import Iterable

from characters.display.direction import directed
from characters.display.presentation import Presentation
from characters.display.tables import Data
from characters.display.traits import TraitLine
from rules.fight.uses import uses_left
from rules.spelling import Refused

MOST_BOXES = 60
MOST_TRAITS_PRINTED = 1000  # in one PDF, where each may have all its boxes


def boxes(name: str, number: int, remark: str = "") -> Data:
    """To tick off shots or uses."""
    more = f"and {number - MOST_BOXES:,} more" if number > MOST_BOXES else ""
    drawn = min(number, MOST_BOXES)
    fives = [[""] * min(5, drawn - start) for start in range(0, drawn, 5)]
    return {"name": name, "fives": fives, "more": ", ".join(filter(None, [more, remark]))}


def _trait(line: TraitLine, shown: Presentation) -> Data:
    """Every box is empty, since a cross in print could not be rubbed out."""
    sheet = shown.sheet
    left = uses_left(sheet.game.trait[line.name], sheet.character.uses_spent)
    remark = "" if left == line.uses else f"{left} left"
    idle = line.idle and f"not at work: {line.idle}"
    note = "; ".join(filter(None, [directed(line.source), directed(line.effects), idle]))
    return boxes(line.name, line.uses or 0, remark) | {"note": note, "words": line.words}


def traits(shown: Presentation) -> list[Data]:
    return [_trait(line, shown) for line in shown.all_traits]


def check_number(pages: Iterable[Data]) -> None:
    """Of the traits on some sheets or cards."""
    if sum(len(page.get("held_traits", ())) for page in pages) > MOST_TRAITS_PRINTED:
        raise Refused(
            f"One PDF lists at most {MOST_TRAITS_PRINTED:,} traits. Print fewer characters at once."
        )


def with_uses(shown: Presentation) -> list[Data]:
    return [each | {"words": ""} for each in traits(shown) if each["fives"]]


def remarks(shown: Presentation) -> list[Data]:
    """Perquisites, and then what carried things are like."""
    perquisites = [(name, "perquisites", words) for name, words in shown.perquisites]
    things = [(name, "", words) for name, words in shown.descriptions]
    return [
        boxes(name, 0) | {"note": note, "words": words}
        for name, note, words in (*perquisites, *things)
    ]
