"""Remedies that give up, put away or store equipment."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from math import ceil

from rules.beginning import begun
from rules.belongings import Pack
from rules.character import IDLE, WIELDED
from rules.equipment import Gear
from rules.load import Holding, next_limit, other_burdens
from rules.numbers import Number, ratio
from rules.problems import Problem, overfull
from rules.remedies.remedy import Remedy, enough, naming
from rules.sheet import Sheet

Places = list[int]  # in the inventory, which is in the order of the holdings


def _the(held: Holding) -> str:
    name = held.item.name
    return name if name.lower().startswith("the ") else f"the {name}"


def moved(sheet: Sheet, verb: str, places: Places, state: str) -> Remedy:
    pack = Pack(sheet.game, sheet.character.inventory)
    for place in places:
        pack.put(place, state)
    things = naming([_the(sheet.holdings[n]) for n in places])
    return Remedy(f"{verb} {things}", replace(sheet.character, inventory=pack.rows))


def give_up(sheet: Sheet, kept: Mapping[int, int]) -> Remedy:
    """`kept` is the quantity that remains, by place."""
    pack = Pack(sheet.game, sheet.character.inventory)
    things = []
    price = ratio(0, 1)
    for place, left in sorted(kept.items()):
        held = sheet.holdings[place]
        if gone := held.quantity - left:
            pack.remove(place, gone)
            things.append(f"{gone} × {held.item.name}" if left else _the(held))
            price += 0 if held.found else gone * sheet.game.price_of(held.item).number
    words = f"Give up {naming(things)} ({sheet.rules.show_cp(price)} of the allowance)"
    return Remedy(words, replace(sheet.character, inventory=pack.rows))


def _spare_first(sheet: Sheet, amount: Callable[[int], Number], wanted: Number) -> Places:
    """Gear goes before spare arms, and those before what is in use."""
    spare = [n for n, held in enumerate(sheet.holdings) if held.state in IDLE]
    gear = [n for n in spare if isinstance(sheet.holdings[n].item, Gear)]
    unarmed = [n for n, held in enumerate(sheet.holdings) if held.state != "primary"]
    choices = (gear, spare, unarmed, range(len(sheet.holdings)))
    return next(filter(None, (enough(places, amount, wanted) for places in choices)), [])


def meet_allowance(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    def price(place: int) -> Number:
        return 0 if sheet.holdings[place].found else max(0, sheet.holdings[place].price)

    if sheet.character.earned:  # It has been played already.
        yield Remedy("Begin play, and keep it all", begun(sheet.character))
    excess, kept = problem.excess or 0, {}
    for place in _spare_first(sheet, price, excess):
        held = sheet.holdings[place]
        sold = ceil(ratio(excess, sheet.game.price_of(held.item).number))
        kept[place] = max(0, held.quantity - sold)
        excess -= held.price
    if kept:
        yield give_up(sheet, kept)


def lighten(sheet: Sheet) -> Remedy | None:
    """Stores enough that the load no longer slows, or no more than coins and riders make it."""
    capacity, rules = sheet.carrying_capacity.number, sheet.rules
    burdens = other_burdens(sheet.character.coins, sheet.company.riders, rules)
    unstorable = sum(term.amount for term in burdens)
    free = next_limit(unstorable, capacity, rules)
    if free is None or sheet.load.number <= free:
        return None
    if rules.encumbrance == "thresholds" and unstorable > rules.stop_above * capacity:
        return None  # It would be stopped all the same.

    helping = _helping_to_carry(sheet)

    @cache
    def mass(place: int) -> Number:
        held = sheet.holdings[place]
        stays = held.state == "stored" or held.around or place in helping
        return 0 if stays else _with_contents(sheet, place)

    places = _spare_first(sheet, mass, sheet.load.number - free)
    return moved(sheet, "Store", places, "stored") if places else None


def _helping_to_carry(sheet: Sheet) -> set[int]:
    """The places of things whose traits add to the carrying capacity, and of what they are in."""
    strength = sheet.ratings.role("strength").label
    givers = {
        giver.name
        for held in sheet.traits.values()
        for effect in held.trait.effects
        if effect.amount > 0 and (effect.to == "power" or effect.ability == strength)
        for giver in held.givers
    }
    helping = ((n, held) for n, held in enumerate(sheet.holdings) if held.item.name in givers)
    return {place for n, held in helping for place in (n, *held.around)}


def _with_contents(sheet: Sheet, place: int) -> Number:
    inside = sheet.contents.get(place)
    own = sheet.holdings[place].mass
    return own + inside.number if inside else own


def unpack(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Takes enough out of a container, and leaves it alongside."""
    container, excess = overfull(sheet)[problem.about]
    pack, things = Pack(sheet.game, sheet.character.inventory), []
    inside = [n for n, held in enumerate(sheet.holdings) if held.around[:1] == (container,)]
    for place in enough(inside, lambda n: _with_contents(sheet, n), excess):
        held, mass = sheet.holdings[place], _with_contents(sheet, place)
        some = held.quantity if mass > held.mass else ceil(ratio(excess * held.quantity, mass))
        things.append(f"{some} × {held.item.name}" if some < held.quantity else _the(held))
        pack.put_beside(pack.split(place, some) if some < held.quantity else place, container)
        excess -= mass
    words = f"Take {naming(things)} out of {_the(sheet.holdings[container])}"
    yield Remedy(words, replace(sheet.character, inventory=pack.rows))


def free_hands(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    def hands(place: int) -> Number:
        item, state = sheet.holdings[place].item, sheet.holdings[place].state
        return 0 if isinstance(item, Gear) or state not in (*WIELDED, "worn") else item.hands

    yield moved(sheet, "Put away", _spare_first(sheet, hands, problem.excess or 0), "carried")


def put_away(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    places = [
        place
        for place, held in enumerate(sheet.holdings)
        if (held.item.name == problem.about and held.state in WIELDED)
        or (problem.code == "secondary_weapon" and held.state == "secondary")
    ]
    yield moved(sheet, "Put away", places, "carried")
