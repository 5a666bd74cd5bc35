"""The shapes of data that the typst sources lay out."""

from collections.abc import Iterable, Sequence
from typing import Any

from characters.display.figures import Figure
from characters.display.measures import length
from characters.display.presentation import ATTACK_COLUMNS, Presentation, SheetLine
from characters.printing.typesetter import Data
from characters.workers.portraits import (
    Clean,
    clean_portrait,
    from_data_address,
    size_of,
    to_data_address,
)
from rules.character import Character
from rules.load import Holding
from rules.numbers import show
from rules.spelling import Refused
from rules.template import Template

ATTACK_HEADS = ("Attacks", "Usability", *ATTACK_COLUMNS.values())
ARMOR_HEADS = ("Special", "Absorption")
COVERS = "Covers, on your die"
KEEP_TOGETHER = 4  # how many rows a column may gain so that a container keeps its contents


def printed(figure: Figure) -> str:
    """Lengths are shortened here, as snapshots keep the words of a figure itself."""
    number = figure.value.number
    return length(number) if figure.value.unit == "m" and number is not None else figure.text


def pairs(figures: Iterable[Figure]) -> list[tuple[str, str]]:
    return [(figure.label, printed(figure)) for figure in figures]


def with_speed(figure: Figure, shown: Presentation) -> str:
    """A figure, and after it the m/s if it is a movement in real time."""
    speed = shown.speeds.get(figure.key)
    return f"{printed(figure)} ({speed.text})" if speed else printed(figure)


def damage(character: Character) -> list[tuple[str, str]]:
    """Damage already taken; none is left empty for the pencil."""
    taken = {"Lasting": character.lasting, "Stun": character.stun}
    return [(label, show(amount) if amount else "") for label, amount in taken.items()]


def row(title: str, cells: Iterable[str], note: str = "", description: str = "") -> Data:
    return {"title": title, "note": note, "cells": list(cells), "description": description}


def rows(lines: Iterable[SheetLine[Any]]) -> list[Data]:
    return [row(line.title, map(printed, line.figures), line.note) for line in lines]


def table(heads: Sequence[str], body: Iterable[Data] = (), spare: int = 0) -> Data:
    """The first head is the table's title. `spare` rows are left for a pencil."""
    return {"heads": heads, "rows": list(body), "spare": spare}


def equipment(lines: Sequence[SheetLine[Holding]], at_least: int) -> list[Data]:
    """Two tables to set side by side, each read downwards, and each `at_least` so many rows."""

    def awkwardness(cut: int) -> float:
        depth = len(lines[cut].about.around) if cut < len(lines) else 0
        return abs(cut - len(lines) / 2) + KEEP_TOGETHER * depth

    cut = min(range(len(lines), -1, -1), key=awkwardness)
    return [
        table(("Equipment", "Mass", "Price"), rows(half), max(0, at_least - len(half)))
        for half in (lines[:cut], lines[cut:])
    ]


def armor(shown: Presentation) -> Data:
    """One row a piece, with its faces against each group of damage kinds."""
    # Sorting is stable, so a piece has the same place in every group.
    groups = [sorted(coverage.pieces, key=lambda piece: piece[:3]) for coverage in shown.armor]
    pieces = sorted(zip(*groups, strict=True), key=lambda same: (not same[0].faces, same[0].faces))
    heads = [f"Against {each.against}" if each.against else COVERS for each in shown.armor]
    return {
        "heads": (*ARMOR_HEADS, *heads),
        "pieces": [
            {
                "cells": (same[0].name, same[0].special, same[0].absorption),
                "faces": [each.faces for each in same],
            }
            for same in pieces
        ],
    }


def portrait(subject: Character | Template) -> Data:
    if not subject.portrait:
        return {}
    address = subject.portrait
    if not isinstance(address, Clean):
        try:
            address = to_data_address(clean_portrait(from_data_address(address)))
        except Refused as refusal:
            return {"warning": f"The portrait of {subject.name} is left out. {refusal}"}
    return {"portrait": address, "portrait_size": size_of(address)}
