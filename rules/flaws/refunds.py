"""The most points that a legal character can get back, by a lesser body and by disabilities."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import floor
from typing import NamedTuple

from rules.abilities import Rating
from rules.body import BUILDS, Body, make_body
from rules.character import Build, Character
from rules.flaws.work import Work
from rules.game import Game
from rules.numbers import Number
from rules.ruleset import Ruleset
from rules.scale import triangle
from rules.template import Template
from rules.traits import Effects, Trait

STEPS_OF_A_BODY = 10


class Disability(NamedTuple):
    """An ability or a trait that gives points back."""

    refunds: tuple[tuple[Number, Number], ...]  # each way to take it, from its least to its most
    counts: bool = True  # toward the game's limit. One that the template has is counted already.
    required: bool = False

    @classmethod
    def of_trait(cls, trait: Trait, required: bool) -> "Disability":
        return cls(((-trait.points, -trait.points),), required=required)

    @classmethod
    def of_ability(cls, rating: Rating, least: Number, rules: Ruleset) -> "Disability":
        """At `least` levels or more. At 0 it need not be taken."""
        most, allowed = rating.most_levels(rules.max_level), rating.ability.allowed_levels
        if rules.fractions and not allowed:
            spans = [(least, most)] if least <= most else []
        else:
            levels = (n for n in allowed or range(floor(most) + 1) if least <= n <= most)
            spans = [(n, n) for n in levels if rules.fractions or n.denominator == 1]
        refunds = tuple((triangle(low), triangle(high)) for low, high in spans if high)
        return cls(refunds, not (rating.inborn and rating.inborn.modifier > 0), least > 0)


def best_refunds(
    game: Game, template: Template, disabilities: Sequence[Disability], work: Work
) -> Iterator[Number]:
    """The most for each body that leaves room, under the game's limits, for those required."""
    rules = game.rules
    inborn = sum(game.ability[r.ability].disability and r.modifier > 0 for r in template.abilities)
    for body in _lesser_bodies(template, rules):
        work.spend(STEPS_OF_A_BODY + len(template.natural_weapons))
        slots, room = rules.max_disabilities, rules.max_disability_points
        if slots is not None:
            slots -= inborn + body.lost_any
        if room is not None:
            room += body.lost_price
        if (body.lost_any and (slots or 0) < 0) or (room or 0) < 0:
            continue
        if (refund := _fullest(disabilities, slots, room, work)) is not None:
            yield refund - body.price.number


def refund_ceiling(template: Template, rules: Ruleset) -> Number | None:
    """No refund is above it, and it is quick to find. None if the game sets no limit."""
    if rules.max_disability_points is None:
        return None
    return rules.max_disability_points - next(_lesser_bodies(template, rules)).price.number


def _lesser_bodies(template: Template, rules: Ruleset) -> Iterator[Body]:
    """The lowest build and reach: whole, and then with each loss of limbs that alters the price."""
    step = template.build_range if rules.fractions else floor(template.build_range)
    limbs = template.natural_weapons
    longest = max((limb.reach for limb in limbs), default=0)
    for losses in product(*(sorted({0, limb.quantity - 1, limb.quantity}) for limb in limbs)):
        character = Character(
            name=template.name,
            template=template.name,
            build=Build(**dict.fromkeys(BUILDS, -step)),
            reach_change=-longest if rules.individual_reach else 0,
            lost={limb.name: lost for limb, lost in zip(limbs, losses, strict=True)},
        )
        yield make_body(template, character, Effects(()))


def _fullest(
    disabilities: Sequence[Disability], slots: int | None, room: Number | None, work: Work
) -> Number | None:
    """A knapsack. For each count of disabilities and least that they refund, it keeps the most."""
    sums: dict[tuple[int, Number], Number] = {(0, 0): 0}
    for each in disabilities:
        work.spend(len(sums) * len(each.refunds))
        grown = {} if each.required else dict(sums)
        for ((taken, least), most), (low, high) in product(sums.items(), each.refunds):
            # What has no limit is not counted, so that like sums fall together.
            count = 0 if slots is None else taken + each.counts
            at_least = 0 if room is None else least + low
            if count <= (slots or 0) and at_least <= (room or 0):
                grown[count, at_least] = max(grown.get((count, at_least), 0), most + high)
        sums = grown
    if not sums:
        return None
    return max(sums.values()) if room is None else min(room, max(sums.values()))
