"""The order of a book's chapters, which is one value."""

from collections.abc import Sequence

from rules.differences import Difference
from rules.editions.lines import CHANGED, ORDER, THEIRS, Line, Offer
from rules.editions.matching import Matching
from rules.editions.places import NOTES, Placed, list_of


def notes_in_order(matching: Matching, parts: Placed) -> tuple[list[str], Line]:
    """The game's places. Its own notes stay put, and a new one follows its forerunner."""

    def chapters(places: Sequence[str]) -> list[str]:
        return [
            own for own in places if list_of(own) == NOTES and own in parts and parts[own].chapter
        ]

    order = [own for own in matching.ours if list_of(own) == NOTES]
    last, theirs = (
        chapters([matching.links[p] for p in e]) for e in (matching.last, matching.theirs)
    )
    shared = set(last) & set(theirs) & set(order)
    was, wanted, held = ([own for own in each if own in shared] for each in (last, theirs, order))
    line = Line(ORDER, CHANGED, "The order of the chapters")
    if wanted not in (was, held):
        answer = matching.choices.answers.get(ORDER, matching.choices.usual)
        old, new = ("; ".join(parts[own].name for own in each) for each in (held, wanted))
        taken = held == was or answer == THEIRS
        words = (Difference("Order", old, new),)
        line.offers.append(Offer(ORDER, ORDER, held != was, taken, words=words))
        if taken:
            moved = dict(zip(held, wanted, strict=True))
            order = [moved.get(own, own) for own in order]
    for n, own in enumerate(theirs):
        if own not in order:
            order.insert(order.index(theirs[n - 1]) + 1 if n else _start(order, theirs), own)
    others = [own for own in parts if list_of(own) == NOTES and own not in order]
    return order + others, line


def _start(order: list[str], theirs: list[str]) -> int:
    """Before the first of the author's that the game has. A new pack's come after all others."""
    return next((n for n, own in enumerate(order) if own in theirs), len(order))
