"""Abilities and disabilities, and a character's rating in each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

from rules.explain import Absent, Explained, Term, Value, at_least
from rules.kinds import Amounts, Choice, Flag, Level, Points
from rules.numbers import Number, count, show
from rules.parts import Entry, Ref, Row
from rules.scale import level_for, triangle

BODY_ROLES = ("running", "swimming", "flying", "strength", "lame")
ROLES = {role: role.title() for role in (*BODY_ROLES, "riding", "handling", "driving")}
DISABILITY_LIMIT = 4
LEVELS = Level("Levels")


@dataclass(frozen=True, kw_only=True)
class Ability(Entry):
    athletic: Annotated[bool, Flag("Athletic", "The two highest add to health.")] = False
    disability: Annotated[bool, Flag("Disability", "Its levels give CP back.")] = False
    restricted: Annotated[bool, Flag("Restricted", "None unless the template lists it.")] = False
    priced: Annotated[bool, Flag("Priced", "Turn off when the player's own skill replaces it.")] = (
        True
    )
    role: Annotated[
        str | None,
        Choice("Role", "What the rules use it for. One ability each.", options=ROLES, null=True),
    ] = None
    surcharge: Annotated[Number, Points("Surcharge", "Paid by a template that lists it.")] = 0
    allowed_levels: Annotated[
        tuple[Number, ...] | None,
        Amounts("Allowed levels", "Like 2, 4. Empty allows any.", each=LEVELS, null=True),
    ] = None

    def price(self, levels: Number) -> Number:
        """What a character pays for these levels."""
        return -triangle(levels) if self.disability else triangle(levels)

    def levels_for(self, points: Number) -> Number:
        return level_for(max(points, -points) if self.disability else points)


@dataclass(frozen=True, kw_only=True)
class TemplateAbility(Row):
    ability: Annotated[str, Ref("Ability", to="abilities")]
    modifier: Annotated[Number, Level("Modifier", least=-4, most=8, sign=True)] = 0
    limit: Annotated[
        Number | None, Level("Limit", "The most levels a character may add.", null=True)
    ] = None


def modifier_refusal(disability: bool, modifier: Number) -> str | None:
    if disability and not 0 <= modifier <= DISABILITY_LIMIT:
        return f"A disability's modifier is from 0 to {DISABILITY_LIMIT}, not {show(modifier)}."
    return None


def template_ability_price(ability: Ability, modifier: Number) -> Number:
    if not ability.priced:
        return 0
    return ability.price(modifier) + (0 if ability.disability else ability.surcharge)


def modifier_for(ability: Ability, points: Number) -> Number:
    """The template modifier that these points buy."""
    return ability.levels_for(points - (0 if ability.disability else ability.surcharge))


class Rating(NamedTuple):
    ability: Ability
    inborn: TemplateAbility | None
    levels: Number
    available: bool
    modifier: Explained

    @property
    def price(self) -> Number:
        return self.ability.price(self.levels) if self.available and self.levels else 0

    @property
    def cost(self) -> Value:
        note = "Each level costs one more than the last: 1, 3, 6, 10…"
        if not self.available:
            note = "These levels do nothing, so they cost nothing."
        return Value("abilities", [Term(count(self.levels, "level"), self.price)], "points", note)

    @property
    def next_level(self) -> Number | None:
        """The level that a step up leads to, if the ability can be bought."""
        return self.level_above(self.levels)

    @property
    def previous_level(self) -> Number:
        return self.level_below(self.levels)

    def level_above(self, levels: Number) -> Number | None:
        if not self.available:
            return None
        if allowed := self.ability.allowed_levels:
            return min((level for level in allowed if level > levels), default=None)
        return levels + 1

    def level_below(self, levels: Number) -> Number:
        if allowed := self.ability.allowed_levels:
            return max((level for level in allowed if level < levels), default=0)
        return max(0, levels - 1)

    def most_levels(self, max_level: Number) -> Number:
        """The lower of the game's limit and the template's."""
        most = DISABILITY_LIMIT if self.ability.disability else max_level
        limit = self.inborn.limit if self.inborn else None
        return most if limit is None else min(most, limit)

    def levels_to_gain(self, gain: Number, max_level: Number) -> Number | None:
        """The fewest levels that may be bought and raise the modifier by `gain`."""
        wanted = self.levels + gain
        most = self.most_levels(max_level)
        choices = (self.ability.allowed_levels or [wanted]) if self.available else []
        return min((levels for levels in choices if wanted <= levels <= most), default=None)

    def price_of_reaching(self, levels: Number) -> Number:
        return self.ability.price(levels) - self.price


def rate(
    ability: Ability, inborn: TemplateAbility | None, levels: Number, effects: list[Term]
) -> Rating:
    exists = inborn is not None or not ability.restricted
    available = exists and ability.priced
    if not exists and not effects:
        why = f"Only a template that lists {ability.name} has it."
        return Rating(ability, None, levels, False, Absent("abilities", why))
    given = inborn.modifier if inborn else None
    bought = levels if available else None
    modifier = _modifier(given, bought)
    if effects:  # Added here, since `_modifier` is cached and their names are users' text.
        modifier = Value("abilities", [*modifier.terms, *effects])
    return Rating(ability, inborn, levels, available, modifier)


@lru_cache(maxsize=1000)  # nearly every ability of every character is one of a few sums
def _modifier(given: Number | None, bought: Number | None) -> Value:
    terms = [] if given is None else [Term("Template", given)]
    if bought is not None:
        terms.append(Term("Levels bought", bought))
    return Value("abilities", terms)


class Ratings(dict[str, Rating]):
    """Every ability's rating, by name."""

    def __init__(self, ratings: Iterable[Rating]) -> None:
        super().__init__((rating.ability.name, rating) for rating in ratings)
        self.by_role: Mapping[str, Rating] = {
            rating.ability.role: rating for rating in self.values() if rating.ability.role
        }

    def term(self, name: str | None) -> Term:
        """An ability as a term of a sum: None, or no ability at all, counts 0."""
        rating = self.get(name or "")
        return Term(name or "No ability", (rating.modifier.number or 0) if rating else 0)

    def role(self, role: str) -> Term:
        rating = self.by_role.get(role)
        return self.term(rating.ability.name) if rating else Term(ROLES[role], 0)

    @property
    def flies(self) -> bool:
        return "flying" in self.by_role and self.by_role["flying"].modifier.number is not None


def health(ratings: Ratings, effects: list[Term]) -> Value:
    athletic = [
        Term(name, rating.modifier.number)
        for name, rating in ratings.items()
        if rating.ability.athletic and rating.modifier.number is not None
    ]
    best = sorted(athletic, key=lambda term: -term.amount)[:2]
    terms = [Term("", 1), *(term for term in best if term.amount), *effects, at_least(1)]
    return Value("health", terms, note="1 plus the two highest athletic abilities.")
