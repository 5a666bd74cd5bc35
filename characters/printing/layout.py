"""The shapes of data that the typst sources lay out."""

from collections.abc import Iterable, Sequence

from characters.display.brevity import worth_a_line
from characters.display.figures import Figure
from characters.display.presentation import ATTACK_COLUMNS, Cover, Presentation, SheetLine
from characters.display.tables import Data, row, table
from characters.storage.portraits import side_for
from characters.workers.portraits import (
    Clean,
    clean_portrait,
    from_data_address,
    size_of,
    to_data_address,
)
from rules.attacks import EASY, Attack
from rules.character import WIELDED, Character
from rules.emblems import badge_of, emblem_of
from rules.game import Game
from rules.load import Holding
from rules.numbers import show
from rules.sheet import Sheet
from rules.spelling import Refused
from rules.template import Template

ATTACK_HEADS = ("Attacks", *ATTACK_COLUMNS.values())
COVERS = "Covers, on your die"
KEEP_TOGETHER = 4  # how many rows a column may gain so that a container keeps its contents


def pairs(figures: Iterable[Figure]) -> list[tuple[str, str]]:
    return [(figure.label, figure.text) for figure in figures]


def movement(shown: Presentation) -> list[Figure]:
    """The ways that one can move, and then in real time their m/s."""
    modes = worth_a_line(shown.movement, shown)
    return [*modes, *(shown.speeds[each.key] for each in modes if each.key in shown.speeds)]


def with_speed(figure: Figure, shown: Presentation) -> str:
    """A figure, and after it the m/s if it is a movement in real time."""
    speed = shown.speeds.get(figure.key)
    return f"{figure.text} ({speed.text})" if speed else figure.text


def damage(character: Character) -> list[tuple[str, str]]:
    """Damage already taken; none is left empty for the pencil."""
    taken = {"Lasting": character.lasting, "Stun": character.stun}
    return [(label, show(amount) if amount else "") for label, amount in taken.items()]


def attack_row(line: SheetLine[Attack]) -> Data:
    """Usability is named only where the weapon is not easy to use."""
    attack, (usability, *figures) = line.about, line.figures
    note = line.note if attack.usability.grade == EASY else f"{usability.text}, {line.note}"
    drawn = row(line.title, (each.text for each in figures), note, emblem=emblem_of(attack.weapon))
    return drawn | {"in_hand": attack.state in WIELDED}


def _item_row(line: SheetLine[Holding]) -> Data:
    return row(
        line.title,
        (each.text for each in line.figures),
        line.note,
        emblem=emblem_of(line.about.item),
    )


def equipment(lines: Sequence[SheetLine[Holding]], at_least: int) -> list[Data]:
    """Two tables to set side by side, each read downwards, and each `at_least` so many rows."""

    def awkwardness(cut: int) -> float:
        depth = len(lines[cut].about.around) if cut < len(lines) else 0
        return abs(cut - len(lines) / 2) + KEEP_TOGETHER * depth

    cut = min(range(len(lines), -1, -1), key=awkwardness)
    return [
        table(("Equipment", "Mass", "Price"), map(_item_row, half), max(0, at_least - len(half)))
        for half in (lines[:cut], lines[cut:])
    ]


def armor(shown: Presentation) -> Data:
    """One row a piece, with its faces against each group of damage kinds."""
    # Sorting is stable, so a piece has the same place in every group.
    groups = [sorted(coverage.pieces, key=lambda piece: piece[:3]) for coverage in shown.armor]
    pieces = sorted(zip(*groups, strict=True), key=lambda same: (not same[0].faces, same[0].faces))
    heads = [f"Against {each.against}" if each.against else COVERS for each in shown.armor]
    emblems = {piece.name: emblem_of(piece) for piece in shown.sheet.armor}

    def piece_row(same: tuple[Cover, ...]) -> Data:
        name, absorption, special, _ = same[0]
        faces = [each.faces for each in same]
        return row(name, (absorption,), special, emblem=emblems[name]) | {"faces": faces}

    return {"heads": ("Absorption", *heads), "pieces": list(map(piece_row, pieces))}


def picture(sheet: Sheet, subject: Character | Template) -> Data:
    """The subject's portrait or else the sheet's silhouette, with the first occupation's badge."""
    return {"silhouette": emblem_of(sheet), "badge": badge_of(sheet)} | portrait(subject)


def portrait(subject: Character | Template | Game) -> Data:
    if not subject.portrait:
        return {}
    address = subject.portrait
    if not isinstance(address, Clean):
        try:
            address = to_data_address(clean_portrait(from_data_address(address), side_for(subject)))
        except Refused as refusal:
            return {"warning": f"The portrait of {subject.name} is left out. {refusal}"}
    return {"portrait": address, "portrait_size": size_of(address)}
