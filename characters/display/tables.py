"""A table as plain data, for a page or a PDF to lay out."""

from collections.abc import Iterable, Sequence
from typing import Any

Data = dict[str, Any]


def row(
    title: str, cells: Iterable[str], note: str = "", description: str = "", emblem: str = ""
) -> Data:
    words = {"title": title, "note": note, "cells": list(cells), "description": description}
    return words | {"emblem": emblem}


def table(heads: Sequence[str], body: Iterable[Data] = (), spare: int = 0) -> Data:
    """The first head is the table's title. `spare` rows are left for a pencil."""
    return {"heads": heads, "rows": list(body), "spare": spare}
