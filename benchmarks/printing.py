"""A warm sheet PDF, beside typst's time for a page of one line."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import typst

from benchmarks.measuring import Row, compare
from benchmarks.samples import character_in, game_with
from characters.printing.sheets import Choices, character_pdf
from characters.printing.typesetter import fonts
from rules.sheet import make_sheet


def measure() -> Iterator[Row]:
    game, compiler = game_with(300), typst.Compiler(font_paths=fonts())
    character = character_in(game, 30)
    # Both get a new name each time, or typst would hand back the layout that it remembers.
    names = (f"Wren {number}" for number in count())
    yield compare(
        "Sheet PDF, 30 abilities and 30 items",
        lambda: character_pdf(make_sheet(game, replace(character, name=next(names))), Choices()),
        "typst, one line",
        lambda: compiler.compile(b"#sys.inputs.name", sys_inputs={"name": next(names)}),
        most=20,
        rounds=40,
    )
