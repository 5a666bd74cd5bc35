"""One live edit: beside the floor, with ten times the items, and the size of its reply."""

from collections.abc import Iterator

from benchmarks.measuring import Row, compare, size_row
from benchmarks.players import Typist, queries_of
from benchmarks.samples import ITEMS, table

ROUNDS = 300


def measure() -> Iterator[Row]:
    usual = table()
    edit, laden_edit = usual.typist().edit, table(items=10 * ITEMS).typist().edit
    work = "One saved edit, 30 abilities and 30 items"
    yield compare(work, edit, "the floor", usual.floor(), most=2.5, rounds=ROUNDS)
    yield compare("An edit with 300 items", laden_edit, "30 items", edit, most=6, rounds=ROUNDS)
    many, few = queries_of(laden_edit), queries_of(edit)
    yield Row("Its queries", str(many), f"30 items: {few}", target="the same", met=many == few)
    # Each level in turn goes from 1 to 2, 3, 4 and back to 1.
    typists = (Typist(usual.player, usual.character, level, "2341") for level in usual.levels)
    largest = max(len(typist.edit().encode()) for typist in typists for _ in range(3))
    yield size_row("The largest reply for any ability level, uncompressed", largest, 4)
