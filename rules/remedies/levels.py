"""Remedies that give up levels."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import floor

from rules import body
from rules.abilities import Rating
from rules.character import Build
from rules.names import capital
from rules.numbers import Number, show
from rules.problems import Problem
from rules.remedies.remedy import Remedy, naming, priced
from rules.sheet import Sheet

Levels = dict[str, Number]


def _with_levels(sheet: Sheet, levels: Levels, *, limbs: bool = False) -> Remedy:
    """With `limbs`, the lost ones come back too."""
    character, ratings = sheet.character, sheet.ratings
    price = sum(ratings[n].price_of_reaching(to) for n, to in levels.items() if ratings[n].price)
    lowered = [f"{name} to {show(to)}" for name, to in levels.items() if to]
    dropped = [name for name, to in levels.items() if not to]
    phrases = [f"{verb} {naming(x)}" for verb, x in (("lower", lowered), ("drop", dropped)) if x]
    kept = {name: to for name, to in {**character.abilities, **levels}.items() if to}
    character = replace(character, abilities=kept)
    if limbs:
        character = replace(character, lost={})
        price = price - sheet.body.lost_price
        phrases.append("regain the lost limbs")
    words = "; ".join(phrases)
    return Remedy(priced(sheet, capital(words), price), character)


def lower(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    rating = sheet.ratings[problem.about]
    most = min(rating.levels, rating.most_levels(sheet.rules.max_level)) if rating.available else 0
    allowed = rating.ability.allowed_levels or [most if sheet.rules.fractions else floor(most)]
    legal = max((levels for levels in allowed if levels <= most), default=0)
    yield _with_levels(sheet, {problem.about: legal})


def _worth(rating: Rating, levels: Number) -> Number:
    """What they cost, or for a disability what they refund."""
    price = rating.ability.price(levels)
    return max(price, -price)


def _shed(ratings: list[Rating], points: Number, floors: Mapping[str, Number]) -> Levels | None:
    """Lower levels that are worth these points less: one step if that does, or else the dearest."""

    def freed(rating: Rating, levels: Number) -> Number:
        return _worth(rating, rating.levels) - _worth(rating, levels)

    ratings = [each for each in ratings if each.previous_level >= floors.get(each.ability.name, 0)]
    if enough := [each for each in ratings if freed(each, each.previous_level) >= points]:
        rating = min(enough, key=lambda each: freed(each, each.previous_level))
        return {rating.ability.name: rating.previous_level}
    lowered: Levels = {}
    for rating in sorted(ratings, key=lambda each: -_worth(each, each.levels)):
        name = rating.ability.name
        # A level far above what the points call for is passed in one stride.
        levels = rating.levels
        if not rating.ability.allowed_levels:
            kept = rating.ability.levels_for(max(0, _worth(rating, levels) - points))
            levels -= max(0, floor(levels - max(kept, floors.get(name, 0))) - 1)
        while levels and freed(rating, levels) < points:
            if rating.level_below(levels) < floors.get(name, 0):
                break
            levels = rating.level_below(levels)
        lowered[name], points = levels, points - freed(rating, levels)
        if points <= 0:
            return lowered
    return None


def _required(sheet: Sheet) -> Levels:
    """The levels that keep its occupations."""
    floors: Levels = {}
    for name in sheet.character.occupations:
        for needed in sheet.game.occupation[name].requires:
            held = {each: sheet.ratings.term(each).amount for each in needed.any_of}
            best = max(held, key=held.__getitem__)
            least = sheet.ratings[best].levels - max(0, held[best] - needed.level)
            floors[best] = max(floors.get(best, 0), least)
    return floors


def economize(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Spares what the occupations need, if it can."""
    assert problem.excess is not None
    bought = [rating for rating in sheet.ratings.values() if rating.price > 0]
    plain = _plain_body(sheet)
    saved = sum(term.amount for term in sheet.body.price.terms if term.amount > 0)
    saved -= max(0, sheet.body.lost_price)
    if spared := _shed(bought, problem.excess, _required(sheet)):
        yield _with_levels(sheet, spared)
    if saved >= problem.excess:
        yield plain._replace(label=priced(sheet, plain.label, -saved))
    elif not spared:
        if levels := _shed(bought, problem.excess, {}):
            yield _with_levels(sheet, levels)
        elif levels := _shed(bought, problem.excess - saved, {}):
            label, lowered = _with_levels(sheet, levels)
            both = replace(plain.character, abilities=lowered.abilities)
            yield Remedy(f"{priced(sheet, plain.label, -saved)}. {label}", both)


def _plain_body(sheet: Sheet) -> Remedy:
    character = sheet.character
    steps = {name: getattr(character.build, name) for name in body.BUILDS}
    free = {n: step for n, step in steps.items() if body.build_price(sheet.template, n, step) <= 0}
    paid = [f"extra {name}" for name in steps if name not in free]
    paid += ["the speed bonus"] if character.speed_bonus else []
    paid += ["extra reach"] if character.reach_change > 0 else []
    plain = replace(
        character, build=Build(**free), speed_bonus=0, reach_change=min(0, character.reach_change)
    )
    return Remedy(f"Give up {naming(paid)}", plain)


def recover(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Fewer disabilities, or milder ones."""
    assert problem.excess is not None
    taken = [r for r in sheet.ratings.values() if r.ability.disability and r.price]
    if problem.code == "disability_points":
        levels = _shed(taken, problem.excess, {})
    else:
        # One that the template has too would still count.
        own = [each for each in taken if not (each.inborn and each.inborn.modifier > 0)]
        mildest = sorted(own, key=lambda each: each.levels)[: int(problem.excess)]
        levels = {r.ability.name: 0 for r in mildest} if len(own) >= problem.excess else None
    if levels:
        yield _with_levels(sheet, levels)
    else:
        yield _with_levels(sheet, {r.ability.name: 0 for r in taken}, limbs=sheet.body.lost_any)
