"""Taking an edition in which every item has changed, and undoing that."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from django.db import connection

from benchmarks.measuring import Measurement, ratio
from benchmarks.samples import game_with
from characters.operations.updates import plan, take, undo
from characters.storage.copier import add_game
from rules.editions.places import by_place, list_of, with_parts
from rules.equipment import ITEM_TYPES
from rules.game import Game, Imprint

FEW, MANY, MOST = 500, 5000, 20_000
ROUNDS = 5


class Times(NamedTuple):
    update: float
    locked: float
    undo: float


def _edition(items: int, number: int) -> Game:
    """Each item has another cost and description in each edition."""
    game = replace(game_with(items), setting=Imprint(id="bench", edition=number))
    changes: dict[str, Any] = {"cost": number, "description": f"As of edition {number}."}
    parts = {
        place: replace(each, key=str(n), **(changes if list_of(place) in ITEM_TYPES else {}))
        for n, (place, each) in enumerate(by_place(game))
    }
    return with_parts(game, parts)


def _times(items: int) -> Times:
    """In a new game each time, so that its catalogue is not in the cache."""
    stored, second = add_game(_edition(items, 1), None), _edition(items, 2)
    began_at = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith("BEGIN"):
            began_at.append(perf_counter())
        return execute(sql, *rest)

    start = perf_counter()
    with connection.execute_wrapper(note):
        planned = plan(stored, second)
        taken = take(planned, None)
    landed = perf_counter()
    assert taken
    assert len(planned.update.changed) == items
    undo(taken, None)
    return Times(landed - start, landed - began_at[-1], perf_counter() - landed)


def measure() -> Iterator[Measurement]:
    _times(FEW)  # to warm up
    rounds = [(_times(FEW), _times(MANY)) for _ in range(ROUNDS)]
    few, many = (Times(*map(median, zip(*size, strict=True))) for size in zip(*rounds, strict=True))
    beside = f"{FEW} items"
    yield ratio(f"An update that changes {MANY:,} items", many.update, beside, few.update, most=12)
    yield ratio("Of that, under the write lock", many.locked, "the whole", many.update)
    yield ratio("Undoing it", many.undo, beside, few.undo, most=12)
    work = f"An update that changes {MOST:,} items"
    yield ratio(work, _times(MOST).update, f"{MANY:,} items", many.update)
