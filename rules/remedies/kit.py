"""Remedies that give up, put away or store equipment."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil

from rules.character import IDLE, WIELDED
from rules.equipment import Gear
from rules.load import Holding, free_load
from rules.numbers import Number, ratio
from rules.problems import Problem
from rules.remedies.remedy import Remedy, naming
from rules.sheet import Sheet

Places = list[int]  # in the inventory, which is in the order of the holdings


def _the(held: Holding) -> str:
    name = held.item.name
    return name if name.lower().startswith("the ") else f"the {name}"


def _moved(sheet: Sheet, verb: str, places: Places, state: str) -> Remedy:
    rows = enumerate(sheet.character.inventory)
    inventory = tuple(replace(row, state=state) if n in places else row for n, row in rows)
    things = naming([_the(sheet.holdings[n]) for n in places])
    return Remedy(f"{verb} {things}", replace(sheet.character, inventory=inventory))


def _enough(places: Sequence[int], amount: Callable[[int], Number], wanted: Number) -> Places:
    """The smallest that is enough alone, or else the largest and so on. Empty if all are not."""
    left, chosen = sorted(filter(amount, places), key=amount), []
    while left and wanted > 0:
        last = amount(left[-1]) >= wanted
        place = next(n for n in left if amount(n) >= wanted) if last else left.pop()
        chosen.append(place)
        wanted -= amount(place)
    return chosen if wanted <= 0 else []


def give_up(sheet: Sheet, kept: Mapping[int, int]) -> Remedy:
    """`kept` is the quantity that remains, by place."""
    inventory, things, price = [], [], ratio(0, 1)
    for place, row in enumerate(sheet.character.inventory):
        held, left = sheet.holdings[place], kept.get(place, row.quantity)
        if left:
            inventory.append(row if left == row.quantity else replace(row, quantity=left))
        if gone := row.quantity - left:
            things.append(f"{gone} × {held.item.name}" if left else _the(held))
            price += gone * held.item.price.number
    words = f"Give up {naming(things)} ({sheet.rules.show_cp(price)} of the allowance)"
    return Remedy(words, replace(sheet.character, inventory=tuple(inventory)))


def _spare_first(sheet: Sheet, amount: Callable[[int], Number], wanted: Number) -> Places:
    """Gear goes before spare arms, and those before what is in use."""
    spare = [n for n, held in enumerate(sheet.holdings) if held.state in IDLE]
    gear = [n for n in spare if isinstance(sheet.holdings[n].item, Gear)]
    unarmed = [n for n, held in enumerate(sheet.holdings) if held.state != "primary"]
    choices = (gear, spare, unarmed, range(len(sheet.holdings)))
    return next(filter(None, (_enough(places, amount, wanted) for places in choices)), [])


def sell(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    excess, kept = problem.excess or 0, {}
    for place in _spare_first(sheet, lambda n: max(0, sheet.holdings[n].price), excess):
        held = sheet.holdings[place]
        kept[place] = max(0, held.quantity - ceil(ratio(excess, held.item.price.number)))
        excess -= held.price
    if kept:
        yield give_up(sheet, kept)


def lighten(sheet: Sheet) -> Remedy | None:
    """Stores enough that the load no longer slows, if it does."""
    free = free_load(sheet.carrying_capacity.number, sheet.rules)
    if free is None or sheet.load.number <= free:
        return None

    def mass(place: int) -> Number:
        return 0 if sheet.holdings[place].state == "stored" else sheet.holdings[place].mass

    return _moved(sheet, "Store", _spare_first(sheet, mass, sheet.load.number - free), "stored")


def free_hands(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    def hands(place: int) -> Number:
        item, state = sheet.holdings[place].item, sheet.holdings[place].state
        return 0 if isinstance(item, Gear) or state not in (*WIELDED, "worn") else item.hands

    yield _moved(sheet, "Put away", _spare_first(sheet, hands, problem.excess or 0), "carried")


def put_away(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    places = [
        place
        for place, held in enumerate(sheet.holdings)
        if (held.item.name == problem.about and held.state in WIELDED)
        or (problem.code == "secondary_weapon" and held.state == "secondary")
    ]
    yield _moved(sheet, "Put away", places, "carried")
