"""Work that depends on its queries alone is not done again while they give the same rows.

Running their SQL costs a tenth of what Django takes to build them and their objects. And since
they are all run, access checks too, nothing has to be told of a change.
"""

from collections.abc import Callable, Hashable
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar, cast

from django.db import connections

from characters.models import Anyone
from characters.storage.cache import StampedCache

T = TypeVar("T")
Queries = list[tuple[str, Any]]


class _Done(NamedTuple):
    queries: Queries
    rows: bytes | None  # a digest of what they gave, just before the work was done
    result: Any


_DONE: StampedCache[_Done] = StampedCache(1024)


def identity(user: Anyone) -> Hashable:
    """All of a user that work may depend on, for its key."""
    return user.pk, user.is_staff, getattr(user, "stamp", "")


def _rows(queries: Queries) -> bytes:
    digest = blake2b()
    with connections["default"].cursor() as cursor:
        for query in queries:
            cursor.execute(*query)
            digest.update(repr(cursor.fetchall()).encode())
    return digest.digest()


def recalled(key: Hashable, work: Callable[[], T]) -> T:
    """`key` holds all that `work` depends on besides its queries."""
    last, queries = _DONE.get(key, ""), Queries()
    rows = _rows(last.queries) if last else None
    if last and last.rows == rows:
        return cast(T, last.result)

    def note(execute: Callable[..., Any], sql: str, params: Any, *more: Any) -> Any:
        queries.append((sql, params))
        return execute(sql, params, *more)

    with connections["default"].execute_wrapper(note):
        result = work()
    if all(sql.startswith("SELECT") for sql, _ in queries):
        same = last and last.queries == queries
        _DONE.put(key, "", _Done(queries, rows if same else None, result))
    return result
