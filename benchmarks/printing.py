"""A warm sheet PDF, beside typst's time for a page of one line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

import typst

from benchmarks.measuring import Row, in_turns, ratio_row, timed
from benchmarks.samples import character_in, game_with
from characters.printing.sheets import PrintOptions, character_pdf
from rules.sheet import make_sheet

ROUNDS = 40


def measure() -> Iterator[Row]:
    game, compiler = game_with(300), typst.Compiler(font_paths=typst.Fonts())
    character = character_in(game, 30)
    # Both get a new name each time, or typst would hand back the layout that it remembers.
    names = (f"Wren {number}" for number in count())

    def sheet() -> None:
        character_pdf(make_sheet(game, replace(character, name=next(names))), PrintOptions())

    def page(more: bytes) -> Callable[[], float]:
        source = b"#sys.inputs.name " + more
        return timed(lambda: compiler.compile(source, sys_inputs={"name": next(names)}))

    samplers = page(b""), timed(sheet), page(b"#table(columns: 10, ..range(300).map(str))")
    # One line takes several times as long right after a heavier page, so both orders are shown.
    orders = {
        "in turns": in_turns(*samplers, rounds=ROUNDS),
        "back to back": [in_turns(each, rounds=ROUNDS)[0] for each in samplers],
    }
    for order, (line, whole, table) in orders.items():
        yield ratio_row(
            f"Sheet PDF, 30 abilities and 30 items, {order}", whole, "one line", line, 20
        )
        yield ratio_row(f"A plain table of 300 cells, {order}", table, "one line", line)
