"""Timing several things in turns, and the results that report it."""

import random
from collections.abc import Callable
from itertools import count
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from django.db import connection

Work = Callable[[], object]

WARM_UP = 0.1  # the share of extra rounds that go first, and are not counted
EDITS_A_SAMPLE = 20


class Measurement(NamedTuple):
    work: str
    measured: str
    beside: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


def in_turns(*samplers: Callable[[], float], rounds: int) -> list[float]:
    """The median of each. They take turns in a shuffled order, so that noise hits all alike."""
    samples: list[list[float]] = [[] for _ in samplers]
    order = list(zip(samplers, samples, strict=True))
    chance = random.Random(1)
    warm_up = max(1, round(rounds * WARM_UP))
    for _ in range(warm_up + rounds):
        chance.shuffle(order)
        for sampler, taken in order:
            taken.append(sampler())
    return [median(taken[warm_up:]) for taken in samples]


def timed(work: Work) -> Callable[[], float]:
    def sampler() -> float:
        began = perf_counter()
        work()
        return perf_counter() - began

    return sampler


def ratio(
    work: str, seconds: float, beside: str, base: float, most: float | None = None
) -> Measurement:
    times = seconds / base
    figures = f"{seconds * 1000:,.1f} ms", f"{beside}: {base * 1000:,.1f} ms", f"{times:.2f}"
    if most is None:
        return Measurement(work, *figures)
    return Measurement(work, *figures, f"at most {most:g}", times <= most)


def compare(
    work: str, run: Work, beside: str, run_beside: Work, *, most: float | None, rounds: int
) -> Measurement:
    seconds, base = in_turns(timed(run), timed(run_beside), rounds=rounds)
    return ratio(work, seconds, beside, base, most)


def beside_edits(work: str, run: Work, edit: Work, *, most: float, rounds: int) -> Measurement:
    """For work that is too slow for many rounds, so each round times several edits."""

    def edits() -> None:
        for _ in range(EDITS_A_SAMPLE):
            edit()

    seconds, base = in_turns(timed(run), timed(edits), rounds=rounds)
    return ratio(work, seconds, "an edit", base / EDITS_A_SAMPLE, most)


def same_queries(work: str, run: Work, beside: str, run_beside: Work) -> Measurement:
    many, few = _queries_of(run), _queries_of(run_beside)
    return Measurement(work, str(many), f"{beside}: {few}", target="the same", met=many == few)


def _queries_of(work: Work) -> int:
    """Counts BEGIN too."""
    counted = count()

    def note(execute: Callable[..., Any], *query: Any) -> Any:
        next(counted)
        return execute(*query)

    work()  # What is read only once is not counted.
    with connection.execute_wrapper(note):
        work()
    return next(counted)
