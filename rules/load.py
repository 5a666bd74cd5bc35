"""What a character carries, and what it does to their speed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.character import WIELDED, Inventory
from rules.containers import Around, containers_around
from rules.equipment import ITEM_TYPES, Armor, Gear, Item, Weapon
from rules.explain import ROUND_UP, Term, Value, at_least, over, times
from rules.folding import alphabetical
from rules.game import Game
from rules.numbers import Number, show
from rules.riding import Rider
from rules.ruleset import Ruleset
from rules.tables import capacity_at
from rules.template import Template

USES = {"hand": "In hand", "worn": "Worn", "carried": "Carried", "stored": "Stored"}


class Holding(NamedTuple):
    """An inventory entry; its mass and price are for the whole quantity.

    Its state is the one that the rules go by: what is in a stored container is stored.
    """

    item: Item
    quantity: int
    state: str
    mass: Number
    price: Number
    number: int | None = None  # of its stored row
    around: Around = ()
    found: bool = False
    note: str = ""
    written_in: bool = False

    @property
    def title(self) -> str:
        return self.item.name if self.quantity == 1 else f"{self.item.name} ×{self.quantity}"

    @property
    def room(self) -> Number | None:
        """What it holds, if it is a container."""
        holds = self.item.holds if isinstance(self.item, Gear) else None
        return None if holds is None else holds * self.quantity

    def for_all(self, each: Value) -> Value:
        terms = [times("Quantity", self.quantity)] if self.quantity > 1 else []
        return Value(each.rule, [*each.terms, *terms], each.unit)


def item_mass(item: Item, template: Template | None) -> Value:
    """In a stash, which has no template, armor is of the usual size."""
    if isinstance(item, Armor):
        return item.mass_for(template.mass if template else None)
    return Value("load", [Term("As listed", item.mass)], "kg")


def _totals(
    game: Game, item: Item, quantity: int, template: Template | None
) -> tuple[Number, Number]:
    mass = item_mass(item, template).number if item.mass is None else item.mass
    price = game.price_of(item).number
    return (mass * quantity, price * quantity) if quantity > 1 else (mass, price)


def hold(game: Game, item: Item, quantity: int, state: str, template: Template) -> Holding:
    return Holding(item, quantity, state, *_totals(game, item, quantity, template))


def holdings_of(game: Game, rows: Inventory, template: Template | None) -> tuple[Holding, ...]:
    """In the order of the inventory."""
    items = [game.item_of(row) for row in rows]
    return tuple(
        Holding(
            item,
            row.quantity,
            rows[around[-1]].state if around else row.state,
            *_totals(game, item, row.quantity, template),
            row.number,
            around,
            row.found,
            row.note,
            row.item is None,
        )
        for row, item, around in zip(rows, items, containers_around(rows, items), strict=True)
    )


def contents(holdings: Sequence[Holding]) -> dict[int, Value]:
    """By the place of each container, the mass of all that is in it at any depth."""
    inside = {n: list[Term]() for n, held in enumerate(holdings) if held.room is not None}
    for held in holdings:
        for place in held.around:
            inside[place].append(Term(held.title, held.mass))
    masses = {place: Value("containers", terms, "kg") for place, terms in inside.items()}
    for place, mass in masses.items():
        mass.beside = (holdings[place].room or 0,)
    return masses


def by_use(holdings: Sequence[Holding]) -> dict[str, list[int]]:
    """The places under each use that has any. A container is followed by what it holds."""
    ranks = [(*_rank(held), place) for place, held in enumerate(holdings)]

    def way_in(place: int) -> list[tuple[object, ...]]:
        return [ranks[each] for each in (*reversed(holdings[place].around), place)]

    groups: dict[str, list[int]] = {use: [] for use in USES}
    for place in sorted(range(len(holdings)), key=way_in):
        around = holdings[place].around
        groups[_use(holdings[around[-1] if around else place])].append(place)
    return {use: places for use, places in groups.items() if places}


def _use(held: Holding) -> str:
    shield = held.state == "worn" and isinstance(held.item, Armor) and held.item.hands
    return "hand" if shield or held.state in WIELDED else held.state


def _rank(held: Holding) -> tuple[object, ...]:
    """The primary weapon, other weapons, armor, gear and then containers, each by name."""
    kind = list(ITEM_TYPES.values()).index(type(held.item))
    return held.state != "primary", kind, held.room is not None, alphabetical(held.item.name)


def ammunition_for(weapon: object, holdings: Sequence[Holding]) -> list[int]:
    """The places of what it can shoot, which is none that is stored."""
    name = weapon.ammunition if isinstance(weapon, Weapon) else None
    return [
        place
        for place, held in enumerate(holdings if name else ())
        if held.item.name == name and held.state != "stored" and not held.written_in
    ]


def shots_left(weapon: object, holdings: Sequence[Holding]) -> int | None:
    """None for a weapon that needs no ammunition."""
    if not getattr(weapon, "ammunition", None):
        return None
    return sum(holdings[place].quantity for place in ammunition_for(weapon, holdings))


def supply_words(weapon: object, holdings: Sequence[Holding]) -> str:
    """Such as "Arrow ×12". Empty for a weapon that needs no ammunition."""
    return shots_in_words(weapon, shots_left(weapon, holdings))


def shots_in_words(weapon: object, left: int | None) -> str:
    if left is None:
        return ""
    name = getattr(weapon, "ammunition", "")
    return f"{name} ×{left}" if left else f"no {name}"


def none_left(name: str) -> str:
    return f"There is no {name} left."


def load_of(holdings: Iterable[Holding], more: Iterable[Term] = ()) -> Value:
    terms = [Term(held.title, held.mass) for held in holdings if held.state != "stored"]
    return Value("load", [*terms, *more], "kg", "Everything that is not stored.")


def other_burdens(coins: Number, riders: Iterable[Rider], rules: Ruleset) -> list[Term]:
    mass = coins * rules.coin_mass
    purse = [Term(rules.show_coins(coins), mass)] if mass else []
    return purse + [term for rider in riders for term in rider.terms]


def carrying_capacity(power: Number, strength: Term, rules: Ruleset) -> Value:
    terms = [Term(f"Power {show(power)} on the power table", capacity_at(power))]
    if rules.strength_carry and strength.amount > 0:
        label = f"{strength.label} {show(strength.amount)}"
        terms.append(times(label, 1 + rules.strength_carry * strength.amount))
    return Value("load", terms, "kg")


def encumbrance(load: Number, capacity: Number, rules: Ruleset) -> Value:
    if rules.encumbrance != "steps":
        return Value("load", [], note="In this game, load does not cost speed.")
    terms = [Term("Load", load, unit="kg"), over("Carrying capacity", capacity, "kg"), ROUND_UP]
    return Value("load", [*terms, Term("The first is free", -1), at_least(0)])


def effective_speed(speed: Number, encumbrance: Number) -> Value:
    return Value("load", [Term("Speed", speed), Term("Encumbrance", -encumbrance), at_least(-1)])


def burden(load: Number, capacity: Number, rules: Ruleset) -> list[Term]:
    """What load does to all movement, in a game that uses thresholds."""
    if rules.encumbrance == "thresholds":
        for limit, factor in ((rules.stop_above, 0), (rules.walk_above, rules.walk_factor)):
            if load > limit * capacity:
                return [times(f"Load above {show(limit)} × capacity", factor)]
    return []


def next_limit(load: Number, capacity: Number, rules: Ruleset) -> Number | None:
    """The most that a load can grow to before it slows any further. None if no load slows."""
    if rules.encumbrance == "steps":
        return (encumbrance(load, capacity, rules).number + 1) * capacity
    if rules.encumbrance == "thresholds":
        limits = (rules.walk_above * capacity, rules.stop_above * capacity, load)
        return next(limit for limit in limits if limit >= load)
    return None


def limits_near(load: Number, capacity: Number, rules: Ruleset) -> tuple[Number, ...]:
    """The capacity, and the loads on either side of this one at which something changes."""
    if rules.encumbrance == "thresholds":
        return capacity, rules.walk_above * capacity, rules.stop_above * capacity
    below = load // capacity * capacity
    return capacity, below, below + capacity


def free_load(capacity: Number, rules: Ruleset) -> Number | None:
    """The most that does not slow at all."""
    return next_limit(0, capacity, rules)
