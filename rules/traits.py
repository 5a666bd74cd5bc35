"""Traits, which are named special rules, and the effects that they share with adjustments."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.explain import Term
from rules.kinds import Choice, Count, Flag, Level, Points
from rules.numbers import Number, signed
from rules.parts import Entry, Ref, Refs, Row, Rows

ADJUSTABLE = {name: name.title() for name in ("speed", "agility", "absorption", "power", "health")}
MOST_TRAITS = 500  # in a game
MOST_HELD = 50  # by one entry or character
MOST_EFFECTS = 20  # of one trait
MOST_USES = 1000
TRAITS = Refs("Traits", to="traits", most=MOST_HELD)


@dataclass(frozen=True, kw_only=True)
class Effect(Row):
    """An amount that is added to an attribute or an ability, after the build and at no price."""

    to: Annotated[str | None, Choice("Attribute", options=ADJUSTABLE, null=True)] = None
    ability: Annotated[str | None, Ref("Ability", to="abilities", null=True)] = None
    amount: Annotated[Number, Level("Amount", least=-20, most=20, sign=True)]

    def __str__(self) -> str:
        return f"{self.ability or ADJUSTABLE[self.to or '']} {signed(self.amount)}"

    def clashes(self) -> Iterator[tuple[str, str]]:
        if (self.to is None) == (self.ability is None):
            yield "to", 'Give either "to" or "ability".'


@dataclass(frozen=True, kw_only=True)
class Trait(Entry):
    """The table applies its description, and the rules its effects."""

    points: Annotated[Number, Points("Price", "Below 0 it is a disability.", least=None)] = 0
    restricted: Annotated[
        bool,
        Flag("Restricted", "It cannot be bought: only a template, occupation or item gives it."),
    ] = False
    uses: Annotated[
        int | None,
        Count(
            "Uses", "Counted down in play. Empty is no limit.", least=1, most=MOST_USES, null=True
        ),
    ] = None
    effects: Annotated[tuple[Effect, ...], Rows("Effects", of=Effect, most=MOST_EFFECTS)] = ()

    @property
    def on_sale(self) -> bool:
        return not (self.restricted or self.retired)


class Effects:
    """All that bear on one character, as terms named after their trait or adjustment."""

    def __init__(self, named: Iterable[tuple[str, Effect]]) -> None:
        self._terms: dict[tuple[str | None, str | None], list[Term]] = {}
        for name, effect in named:
            terms = self._terms.setdefault((effect.to, effect.ability), [])
            terms.append(Term(name, effect.amount))

    def on(self, to: str | None = None, ability: str | None = None) -> list[Term]:
        return self._terms.get((to, ability), [])
