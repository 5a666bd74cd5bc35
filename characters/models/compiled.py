"""For the queries of every edit and step. Django takes far longer to write one than to run it."""

from collections.abc import Callable
from copy import copy
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import QuerySet

P = ParamSpec("P")
T = TypeVar("T")
_MARK = 2_000_000_000  # fits any column of ids


def compiled(build: Callable[P, QuerySet[Any, T]]) -> Callable[P, list[T]]:
    """Writes the SQL once for each set of keywords, and gives the rows.

    Positional arguments are ints or strings, which `build` may only compare columns with.
    """

    @lru_cache(maxsize=64)
    def written(types: tuple[type, ...], **shape: Any) -> Callable[..., list[T]]:
        marks = [kind(_MARK + place) for place, kind in enumerate(types)]
        queryset = build(*marks, **shape)
        first = queryset.query.get_compiler("default")
        sql, params = first.as_sql()
        converters = first.get_converters([column for column, *_ in first.select])
        assert {*marks} <= {*params}

        def rows(*values: Any) -> list[T]:
            given, fresh = dict(zip(marks, values, strict=True)), queryset.all()
            compiler: Any = copy(first)
            compiler.connection = connections["default"]
            compiler.as_sql = lambda: (sql, [given.get(each, each) for each in params])
            compiler.get_converters = lambda _: converters
            fresh.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
            return list(fresh)

        return rows

    @wraps(build)
    def run(*values: P.args, **shape: P.kwargs) -> list[T]:
        if any(isinstance(each, int) and abs(each) >= 2**63 for each in values):
            return list(build(*values, **shape))  # Django knows that no row has such a number.
        keywords: dict[str, Any] = shape
        return written(tuple(map(type, values)), **keywords)(*values)

    return run
