"""5,000 items and 5,000 characters, beside 100 of each."""

from collections.abc import Callable, Iterator
from functools import partial

from django.urls import reverse

from benchmarks.measuring import Row, compare
from benchmarks.samples import Table, table

ROUNDS = 60


def jobs(at: Table) -> dict[str, Callable[[], object]]:
    picker, home = reverse("builder:items", args=[at.character.pk]), reverse("builder:list")
    return {
        "an edit": at.typist().edit,
        "the builder": partial(at.player.get, at.character.get_absolute_url()),
        "the item picker": partial(at.player.get, picker),
        "a search in the picker": partial(at.player.get, picker, q="a"),
        "the list of characters": partial(at.player.get, home),
        "a search in the list": partial(at.player.get, home, q="wren"),
    }


def measure() -> Iterator[Row]:
    small, large = (jobs(table(catalogue=size, characters=size)) for size in (100, 5000))
    for name in small:
        work = f"5,000 items and characters: {name}"
        yield compare(work, large[name], "100 of each", small[name], most=2, rounds=ROUNDS)
