"""The cheapest levels that meet occupations' minimums."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rules.abilities import Rating
from rules.equipment import Weapon
from rules.numbers import Number, exact
from rules.occupation import Occupation, Requirement
from rules.ruleset import Ruleset
from rules.sheet import Sheet

MOST_WORK = 200_000  # ways looked at for one answer; past it, the best so far is the answer


class Way(NamedTuple):
    """One way to meet a minimum."""

    ability: str
    levels: Number  # to hold
    price: Number  # of rising to them


Need = tuple[Way, ...]  # an unmet minimum. Any one of its ways meets it, and it may have none.
LevelPlan = dict[str, Way]


def levels_needed(
    sheet: Sheet, occupations: Iterable[str], work: int = MOST_WORK
) -> dict[str, Number] | None:
    """The cheapest levels to hold that meet all their minimums, or None if none can.

    Only those that rise are given. Ties go to the abilities of the character's weapons.
    """
    needs = [need for name in occupations for need in needs_of(sheet, name)]
    if not all(needs):
        return None
    armed = {held.item.ability for held in sheet.holdings if isinstance(held.item, Weapon)}
    return {way.ability: way.levels for way in Search(work).cheapest(needs, armed).values()}


def legal_levels(rating: Rating, wanted: Number, rules: Ruleset) -> Number | None:
    """The fewest levels from `wanted` up that raise no problem. A disability has none."""
    if not rating.available or rating.ability.disability:
        return None
    most = rating.most_levels(rules.max_level)
    choices = rating.ability.allowed_levels or [wanted if rules.fractions else ceil(wanted)]
    legal = (n for n in choices if wanted <= n <= most and (rules.fractions or n.denominator == 1))
    return min(legal, default=None)


def _ways_to(ratings: Mapping[str, Rating], requirement: Requirement, rules: Ruleset) -> Need:
    ways = []
    for name in requirement.any_of:
        rating = ratings[name]
        if (modifier := rating.modifier.number) is None:
            continue
        if levels := legal_levels(rating, rating.levels + requirement.level - modifier, rules):
            ways.append(Way(name, exact(levels), rating.price_of_reaching(levels)))
    return tuple(ways)


def shortfalls(sheet: Sheet, occupation: Occupation) -> Iterator[tuple[Requirement, Need]]:
    ratings = sheet.ratings_as(occupation)
    for each in occupation.requires:
        if not each.is_met(ratings):
            yield each, _ways_to(ratings, each, sheet.rules)


def needs_of(sheet: Sheet, occupation: str) -> list[Need]:
    return [need for _, need in shortfalls(sheet, sheet.game.occupation[occupation])]


def price_of(plan: LevelPlan) -> Number:
    return exact(sum(way.price for way in plan.values()))


def _meets(plan: Mapping[str, Way], need: Need) -> bool:
    return any(way.ability in plan and plan[way.ability].levels >= way.levels for way in need)


def _extra(plan: LevelPlan, way: Way) -> Number:
    return way.price - (plan[way.ability].price if way.ability in plan else 0)


def quick_plan(
    needs: Iterable[Need], start: LevelPlan, liked: Container[str | None] = ()
) -> LevelPlan:
    """Meets each need in turn as cheaply as it then can, which may not be cheapest in all."""
    plan = dict(start)
    for need in sorted(needs, key=len):
        if not _meets(plan, need):
            way = min(need, key=lambda way: (_extra(plan, way), way.ability not in liked))
            plan[way.ability] = way
    return plan


def _tangles(needs: Iterable[Need]) -> Iterable[list[Need]]:
    """The needs in groups that share no ability, so that each can be settled alone."""
    group: dict[str, list[str]] = {}
    for need in needs:
        joined = group.setdefault(need[0].ability, [need[0].ability])
        for way in need:
            if (other := group.get(way.ability, [way.ability])) is not joined:
                joined += other
                group.update(dict.fromkeys(other, joined))
    tangles: dict[str, list[Need]] = {}
    for need in needs:
        tangles.setdefault(group[need[0].ability][0], []).append(need)
    return tangles.values()


class Search:
    """Branch and bound. The problem is as hard as set cover, so the work is limited."""

    def __init__(self, work: int = MOST_WORK) -> None:
        self.work_left = work

    def cheapest(self, needs: Sequence[Need], liked: Container[str | None] = ()) -> LevelPlan:
        """Every need must have a way. Of equal plans, the one with fewest unliked abilities."""
        self.work_left -= 1 + sum(map(len, needs))
        forced = quick_plan((need for need in needs if len(need) == 1), {})
        plan = dict(forced)
        for tangle in _tangles([need for need in dict.fromkeys(needs) if not _meets(forced, need)]):
            named = (way.ability for need in tangle for way in need)
            plan |= self._settle(tangle, {a: forced[a] for a in named if a in forced}, liked)
        order = (way.ability for need in needs for way in need)
        return {name: plan[name] for name in order if name in plan}

    def _settle(
        self, needs: list[Need], start: LevelPlan, liked: Container[str | None]
    ) -> LevelPlan:
        def cost(plan: LevelPlan) -> tuple[Number, int]:
            return price_of(plan), sum(name not in liked for name in plan)

        best = quick_plan(needs, start, liked)
        least, trials = cost(best), [(start, needs)]
        while trials and self.work_left > 0:
            plan, unmet = trials.pop()
            self.work_left -= len(plan) + sum(map(len, unmet))
            price, unliked = cost(plan)
            unmet = [need for need in unmet if not _meets(plan, need)]
            if not unmet:
                if (price, unliked) < least:
                    best, least = plan, (price, unliked)
                continue
            extras = [min(_extra(plan, way) for way in need) for need in unmet]
            if (price + max(extras), unliked) < least:
                dearest = unmet[extras.index(max(extras))]
                self.work_left -= len(plan) * len(dearest)
                ways = sorted(dearest, key=lambda way: _extra(plan, way))
                trials += [(plan | {way.ability: way}, unmet) for way in reversed(ways)]
        return best
