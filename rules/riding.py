"""Riders and their mounts."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from rules.explain import Term, Value
from rules.numbers import Number, ratio

if TYPE_CHECKING:
    from rules.sheet import Sheet

MOST_RIDERS = 100  # on one mount
USUAL_BODY = 100  # kg, where neither the character nor its template has a mass


class Rider(NamedTuple):
    id: str  # tells two namesakes apart
    name: str
    body: Number
    load: Number

    @property
    def terms(self) -> list[Term]:
        carried = [Term(f"{self.name}’s load", self.load)] if self.load else []
        return [Term(f"{self.name}, riding", self.body), *carried]

    @property
    def weight(self) -> Value:
        return Value("riding", self.terms, "kg")


class Company(NamedTuple):
    """Those whom a character carries, or the sheet of its mount given the character as a rider."""

    riders: tuple[Rider, ...] = ()
    mount: Callable[[Rider], "Sheet"] | None = None


ALONE = Company()


def body_mass(own: Number | None, span: tuple[Number, Number] | None) -> Number:
    if own is not None:
        return own
    return ratio(sum(span), 2) if span else USUAL_BODY


def with_rider(riders: Iterable[Rider], rider: Rider) -> tuple[Rider, ...]:
    """With this version of a rider in place of any other."""
    return tuple(({each.id: each for each in riders} | {rider.id: rider}).values())
