"""Long work says how far it has come, to whoever is waiting for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class Progress:
    words: str = "Working"
    done: int = 0
    of: int = 0  # 0 if it cannot be counted


_current = ContextVar[Progress | None]("progress", default=None)


@contextmanager
def kept_in(progress: Progress) -> Iterator[None]:
    token = _current.set(progress)
    try:
        yield
    finally:
        _current.reset(token)


def report(words: str, done: int = 0, of: int = 0) -> None:
    if progress := _current.get():
        progress.words, progress.done, progress.of = words, done, of


def counted(words: str, things: Sequence[T]) -> Iterator[T]:
    for done, each in enumerate(things):
        report(words, done, len(things))
        yield each
