"""Importing an equipment list: reading it, planning, and storing it with its history."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from benchmarks.measuring import Row, in_turns, ratio_row, timed
from benchmarks.samples import game_with
from characters.exchange.export import write_list
from characters.exchange.storing import plan_for, store_list
from characters.storage.copier import add_game

FEW, MANY = 500, 5000


def _importing(rows: int, format: str, changing: bool) -> Callable[[], float]:
    listed = replace(game_with(3 * rows), armor=(), gear=())
    data = write_list(listed, "weapons", format)
    heavier = tuple(replace(each, mass=each.mass + 1) for each in listed.weapons)

    def sampler() -> float:
        game = add_game(replace(listed, weapons=heavier if changing else ()), None)

        def work() -> None:
            plan = plan_for(game, "weapons", data)
            assert len(plan.changed if changing else plan.added) == rows
            store_list(game, game.stamp, plan, None)

        return timed(work)()

    return sampler


def measure() -> Iterator[Row]:
    for format, changing in (("csv", False), ("xlsx", False), ("csv", True)):
        samplers = (_importing(rows, format, changing) for rows in (MANY, FEW))
        many, few = in_turns(*samplers, rounds=5)
        work = f"Import {MANY:,} {'changed' if changing else 'new'} weapons, {format}"
        yield ratio_row(work, many, f"{FEW} weapons", few, most=12)
