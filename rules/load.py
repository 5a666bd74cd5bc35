"""What a character carries, and what it does to their speed."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.equipment import Armor, Item
from rules.explain import ROUND_UP, Term, Value, at_least, over, times
from rules.numbers import Number, show
from rules.ruleset import Ruleset
from rules.tables import capacity_at
from rules.template import Template


class Holding(NamedTuple):
    """An inventory entry; its mass and price are for the whole quantity."""

    item: Item
    quantity: int
    state: str
    mass: Number
    price: Number
    number: int | None = None  # of its stored row

    @property
    def title(self) -> str:
        return self.item.name if self.quantity == 1 else f"{self.item.name} ×{self.quantity}"

    def for_all(self, each: Value) -> Value:
        terms = [times("Quantity", self.quantity)] if self.quantity > 1 else []
        return Value(each.rule, [*each.terms, *terms], each.unit)


def item_mass(item: Item, template: Template) -> Value:
    if isinstance(item, Armor):
        return item.mass_for(template.mass)
    return Value("load", [Term("As listed", item.mass)], "kg")


def hold(
    item: Item, quantity: int, state: str, template: Template, number: int | None = None
) -> Holding:
    mass = item_mass(item, template).number if item.mass is None else item.mass
    price = item.price.number
    if quantity > 1:
        mass, price = mass * quantity, price * quantity
    return Holding(item, quantity, state, mass, price, number)


def load_of(holdings: Iterable[Holding]) -> Value:
    terms = [Term(held.title, held.mass) for held in holdings if held.state != "stored"]
    return Value("load", terms, "kg", "Everything that is not stored.")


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


def free_load(capacity: Number, rules: Ruleset) -> Number | None:
    """The most that does not slow at all."""
    return next_limit(0, capacity, rules)
