"""All that a process keeps between requests, within one bound on its size."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from sys import getsizeof
from threading import Lock
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from django.core.cache.backends.base import BaseCache

T = TypeVar("T")

MOST_BYTES = 100 * 10**6
# Nothing counts for more than this, or the largest games would be read anew for every request.
LARGEST = MOST_BYTES * 2 // 5
_ENTRY = 500  # bytes, for its key and its place


def weight(data: Any) -> int:
    """About how many bytes plain data takes. Walking it would take ten times as long."""
    return 3 * len(repr(data))


class Source(Protocol):
    """What many values are made of, and keep alive: a catalogue. It is counted once."""

    @property
    def size(self) -> int: ...


class _Kept(NamedTuple):
    stamp: str
    value: Any
    size: int
    source: Source | None


class _Store:
    """What has gone longest unused makes room, whichever cache it is in."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.kept = OrderedDict[Hashable, _Kept]()
        self.size = 0
        self._users = Counter[Source]()
        self._counted: dict[Source, int] = {}

    def add(self, key: Hashable, kept: _Kept) -> None:
        self.drop(key)
        self.kept[key] = kept
        self.size += kept.size
        if source := kept.source:  # It grows as it is used, so it is weighed again.
            self._users[source] += 1
            self.size -= self._counted.get(source, 0)
            self._counted[source] = min(source.size, LARGEST)
            self.size += self._counted[source]
        while self.size > MOST_BYTES:
            self.drop(next(iter(self.kept)))

    def drop(self, key: Hashable) -> None:
        if (kept := self.kept.pop(key, None)) is None:
            return
        self.size -= kept.size
        if source := kept.source:
            self._users[source] -= 1
            if not self._users[source]:
                del self._users[source]
                self.size -= self._counted.pop(source)


_store = _Store()


def forget_all() -> None:
    with _store.lock:
        for key in list(_store.kept):
            _store.drop(key)


class StampedCache(Generic[T]):
    """The latest version of some things. `size_of` estimates the bytes that one takes.

    A value is only returned for the stamp that it was made under, and stamps come from the
    database on each request, so no process can serve what another has outdated.
    """

    def __init__(self, size_of: Callable[[T], int]) -> None:
        self._size_of = size_of

    def get(self, key: Hashable, stamp: str) -> T | None:
        with _store.lock:
            if (kept := _store.kept.get((self, key))) is None or kept.stamp != stamp:
                return None
            _store.kept.move_to_end((self, key))
            value: T = kept.value
            return value

    def put(self, key: Hashable, stamp: str, value: T, source: Source | None = None) -> T:
        size = min(_ENTRY + len(stamp) + self._size_of(value), LARGEST)
        with _store.lock:
            _store.add((self, key), _Kept(stamp, value, size, source))
        return value


_MARKUP: StampedCache[str] = StampedCache(getsizeof)


class MarkupCache(BaseCache):
    """As much of a cache backend as `{% cache %}` uses. Django's own counts entries, not bytes."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return _MARKUP.get(key, "") or default

    def set(self, key: Any, value: Any, timeout: Any = None, version: int | None = None) -> None:
        _MARKUP.put(key, "", value)
