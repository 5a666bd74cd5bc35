from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class StampedCache(Generic[T]):
    """The latest version of a few things, within one process.

    A value is only returned for the stamp that it was made under, and stamps come from the
    database on each request, so no process can serve what another has outdated.
    """

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._kept: OrderedDict[Hashable, tuple[str, T]] = OrderedDict()

    def get(self, key: Hashable, stamp: str) -> T | None:
        with self._lock:
            if (kept := self._kept.get(key)) is None or kept[0] != stamp:
                return None
            self._kept.move_to_end(key)
            return kept[1]

    def put(self, key: Hashable, stamp: str, value: T) -> T:
        with self._lock:
            self._kept[key] = stamp, value
            self._kept.move_to_end(key)
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return value
