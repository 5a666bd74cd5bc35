"""What is in what. The inventory is one flat list, and an entry is known by its place in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.character import Inventory, InventoryEntry
from rules.equipment import Gear, Item
from rules.spelling import quoted

MOST_DEPTH = 5  # containers around one entry

Around = tuple[int, ...]  # the places of the containers around an entry, the nearest first


def holds_things(item: Item | None) -> bool:
    return isinstance(item, Gear) and item.holds is not None


def _traced(rows: Inventory, items: Sequence[Item]) -> Iterator[Around | str]:
    """For each entry its containers, or why it cannot be in them."""
    places = {row.id: place for place, row in enumerate(rows) if row.id}

    def trace(place: int) -> Around | str:
        row, around = rows[place], list[int]()
        if row.inside and row.state != "carried":
            return f'what is in a container is "carried", not "{row.state}".'
        while row.inside:
            if (outer := places.get(row.inside)) is None:
                fault = f"no entry of this inventory has the id {quoted(row.inside)}."
            elif not holds_things(items[outer]):
                fault = f'"{items[outer].name}" is not a container: it has no "holds".'
            elif outer == place:
                return "this goes in a circle, and puts the entry inside itself."
            elif len(around) == MOST_DEPTH:
                return f"containers go at most {MOST_DEPTH} deep."
            else:
                around.append(outer)
                row = rows[outer]
                if row.state == "carried":
                    continue
                break
            # A fault further out is that container's own.
            return tuple(around) or fault
        return tuple(around)

    return map(trace, range(len(rows)))


def faults(rows: Inventory, items: Sequence[Item]) -> Iterator[tuple[int, str]]:
    """The place of each entry that cannot be in what it is said to be in, and why."""
    return ((n, found) for n, found in enumerate(_traced(rows, items)) if isinstance(found, str))


def settled(rows: Inventory, items: Sequence[Item]) -> Inventory:
    """With whatever cannot be in its container taken out, as wielding or wearing it does."""
    if not any(row.inside for row in rows) or not (loose := dict(faults(rows, items))):
        return rows
    return tuple(replace(row, inside=None) if n in loose else row for n, row in enumerate(rows))


def containers_around(rows: Inventory, items: Sequence[Item]) -> list[Around]:
    if not any(row.inside for row in rows):
        return [()] * len(rows)
    return [() if isinstance(each, str) else each for each in _traced(settled(rows, items), items)]


def with_id(rows: list[InventoryEntry], place: int) -> str:
    """The id of an entry, which is given one if it has none."""
    if not (known := rows[place].id):
        taken = {row.id for row in rows}
        known = next(str(n) for n in range(len(rows) + 1) if str(n) not in taken)
        rows[place] = replace(rows[place], id=known)
    return known
