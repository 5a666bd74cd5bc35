"""Timing several things in turns, and the rows that report it."""

import random
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple

WARM_UP = 0.1  # the share of extra rounds that go first, and are not counted
EDITS_A_SAMPLE = 20


class Row(NamedTuple):
    work: str
    measured: str
    beside: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


def in_turns(*samplers: Callable[[], float], rounds: int) -> list[float]:
    """The median of each. They take turns in a shuffled order, so that noise hits all alike."""
    samples: list[list[float]] = [[] for _ in samplers]
    order, shuffle = list(zip(samplers, samples, strict=True)), random.Random(1).shuffle
    for _ in range(rounds + max(1, round(rounds * WARM_UP))):
        shuffle(order)
        for sampler, taken in order:
            taken.append(sampler())
    return [median(taken[-rounds:]) for taken in samples]


def timed(work: Callable[[], object]) -> Callable[[], float]:
    def sampler() -> float:
        began = perf_counter()
        work()
        return perf_counter() - began

    return sampler


def ratio_row(
    work: str, seconds: float, beside: str, base: float, most: float | None = None
) -> Row:
    times = seconds / base
    row = Row(work, f"{seconds * 1000:,.1f} ms", f"{beside}: {base * 1000:,.1f} ms", f"{times:.2f}")
    return row._replace(target=f"at most {most:g} times", met=times <= most) if most else row


def compare(
    work: str,
    run: Callable[[], object],
    beside: str,
    run_beside: Callable[[], object],
    *,
    most: float,
    rounds: int,
) -> Row:
    seconds, base = in_turns(timed(run), timed(run_beside), rounds=rounds)
    return ratio_row(work, seconds, beside, base, most)


def beside_edits(
    work: str, run: Callable[[], object], edit: Callable[[], object], *, most: float, rounds: int
) -> Row:
    """For work that is too slow for many rounds, so each round times several edits."""

    def edits() -> None:
        for _ in range(EDITS_A_SAMPLE):
            edit()

    seconds, base = in_turns(timed(run), timed(edits), rounds=rounds)
    return ratio_row(work, seconds, "an edit", base / EDITS_A_SAMPLE, most)


def size_row(work: str, size: int, most_kb: int) -> Row:
    target = f"at most {most_kb} kB"
    return Row(work, f"{size / 1000:.1f} kB", target=target, met=size <= most_kb * 1000)
