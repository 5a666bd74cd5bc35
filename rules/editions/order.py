"""The order of a book's chapters, which is one value."""

from collections.abc import Sequence
from typing import TypeVar

from rules.campaign import Note
from rules.differences import Difference
from rules.editions.lines import CHANGED, THEIRS, Line, Offer
from rules.editions.matching import Matching
from rules.editions.places import NOTES, ORDER, Placed, in_list

T = TypeVar("T")


def in_common(*orders: Sequence[T]) -> list[list[T]]:
    """Each with only what all of them have."""
    common = set(orders[0]).intersection(*orders)
    return [[each for each in order if each in common] for order in orders]


def rearranged(order: Sequence[T], some: Sequence[T]) -> list[T]:
    """With `some` in their new order, and the rest where they were."""
    moving = iter(some)
    return [next(moving) if each in some else each for each in order]


def notes_in_order(matching: Matching, parts: Placed) -> tuple[list[str], Line]:
    """The game's places. Its own notes stay put, and a new one follows its forerunner."""
    chapters = {own for own, each in parts.items() if isinstance(each, Note) and each.chapter}
    order = list(in_list(matching.ours, NOTES))
    last = [matching.former_links.get(place, "") for place in in_list(matching.last, NOTES)]
    theirs = [matching.links[place] for place in in_list(matching.theirs, NOTES)]
    theirs = [own for own in theirs if own in chapters]
    was, wanted, held = in_common(last, theirs, order)
    line = Line(ORDER, CHANGED, "The order of the chapters")
    if wanted not in (was, held):
        clash = held != was
        taken = not clash or matching.choices.answers.get(ORDER, matching.choices.usual) == THEIRS
        words = Difference("Order", _titles(held, parts), _titles(wanted, parts))
        line.offers.append(Offer(ORDER, ORDER, clash, taken, words=(words,)))
        if taken:
            order = rearranged(order, wanted)
    for n, own in enumerate(theirs):
        if own not in order:
            order.insert(order.index(theirs[n - 1]) + 1 if n else _start(order, theirs), own)
    return order + [own for own in in_list(parts, NOTES) if own not in order], line


def _titles(order: list[str], parts: Placed) -> str:
    return "; ".join(parts[own].name for own in order)


def _start(order: list[str], theirs: list[str]) -> int:
    """Before the first of the author's that the game has. A new pack's come after all others."""
    return next((n for n, own in enumerate(order) if own in theirs), len(order))
