"""A game's own prose on paper: its description, and then its chapters."""

from collections.abc import Iterable, Iterator

from characters.display import prose
from characters.display.tables import Data
from rules.game import Game

TITLE = "The setting"
# Typst holds every line, block and change of style in memory. Some count for several.
MOST_PIECES = 40_000
WEIGHTS = {"heading": 25, "link": 25, "item": 6, "cell": 6, "quote": 6, "code": 6, "rule": 6}
LEFT_OUT = "This chapter is left out, since the book has no room for so much. Read it on the site."


def setting_chapters(game: Game) -> Iterator[Data]:
    opening = [(TITLE, game)] if game.description else []
    room = MOST_PIECES
    for title, written in (*opening, *((each.name, each) for each in game.chapters)):
        blocks = prose.read(written)
        if (size := _pieces(blocks)) > room:
            blocks = prose.parse(LEFT_OUT)
        else:
            room -= size
        yield {"name": title, "prose": list(map(_block, blocks))}


def _pieces(blocks: Iterable[prose.Block]) -> int:
    size = 0
    for block in blocks:
        size += WEIGHTS.get(block.kind, 1) + _pieces(block.blocks)
        for run in block.runs:
            size += (WEIGHTS["link"] if run.link else 1) + run.text.count("\n")
    return size


def _block(block: prose.Block) -> Data:
    runs = [vars(each) for each in block.runs]
    return vars(block) | {"runs": runs, "blocks": list(map(_block, block.blocks))}
