"""A long list on a live page is shown a part at a time."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from characters.live.page import Page

T = TypeVar("T")


def paged(
    page: Page, view: Mapping[str, str], key: str, things: Sequence[T], size: int
) -> Sequence[T]:
    """The part that the tab has chosen. The menu of parts is the output "<key>.parts"."""
    starts = range(0, len(things), size)
    # The last has no end, so that the menu is left alone when a row is added.
    parts = {str(n): f"{n + 1:,} to {n + size:,}" for n in starts[:-1]}
    parts |= {str(n): f"{n + 1:,} onward" for n in starts[-1:]}
    page.rows(f"{key}.parts", "panels/paging.html", {key: parts} if len(parts) > 1 else {})
    start = int(view[key]) if view.get(key) in parts else 0
    return things[start : start + size]
