"""A damage tracker's places: by action under Blow by Blow, and otherwise by threshold."""

from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from rules import turns
from rules.numbers import Number
from rules.ruleset import BLOW_BY_BLOW, Ruleset

# More than this does not fit on a page.
MOST_HEALTH = 60  # or points of damage before one is out
MOST_ACTIONS = 10


class Group(NamedTuple):
    """The health that stands behind one action."""

    action: int
    points: Number
    cells: tuple[Number, ...]  # the total damage that empties each point
    lost_at: Number | None  # None: a group short of toughness keeps its action until out


class HealthByAction(NamedTuple):
    health: Number
    actions: Number
    toughness: Number
    groups: tuple[Group, ...]  # from the top action down; none if there is too much to draw


def health_by_action(health: Number, speed: Number) -> HealthByAction:
    """`speed` is the effective speed. Someone with no actions has one group, at action 0."""
    actions = int(turns.actions(speed, Ruleset.of(BLOW_BY_BLOW)).number)
    toughness = int(turns.toughness(health, actions).number)
    groups = []
    if health <= MOST_HEALTH and actions <= MOST_ACTIONS:
        for row in range(max(1, actions)):
            before = row * toughness
            points = max(0, min(toughness, health - before))
            cells = tuple(min(health, before + n + 1) for n in range(ceil(points)))
            lost_at = before + toughness if actions and points == toughness else None
            groups.append(Group(actions - row, points, cells, lost_at))
    return HealthByAction(health, actions, toughness, tuple(groups))


class Stage(NamedTuple):
    """A stretch of total damage in one condition. Thresholds go by their keys in `turns`."""

    limit: Number  # where it begins
    new: tuple[str, ...]  # the thresholds at that limit
    passed: tuple[str, ...]  # those, and the earlier ones
    cells: tuple[int, ...]  # each whole total within it


def stages(health: Number, rules: Ruleset) -> tuple[Stage, ...]:
    """From well to the last before out; none if there is too much to draw."""
    limits = {key: each.number for key, each in turns.thresholds_by_key(health, rules).items()}
    out = limits.pop("out_above")
    if out > MOST_HEALTH:
        return ()
    starts = sorted({limit for limit in limits.values() if limit < out})
    # Basic is hurt from its threshold, and Hack and Slash only above one.
    firsts = [floor(limit) + 1 if rules.real_time else ceil(limit) for limit in starts]
    well, *rest = (tuple(range(*ends)) for ends in pairwise([1, *firsts, floor(out) + 1]))
    found = [Stage(0, (), (), well)]
    for start, cells in zip(starts, rest, strict=True):
        new = tuple(key for key, limit in limits.items() if limit == start)
        found.append(Stage(start, new, found[-1].passed + new, cells))
    return tuple(found)


class Track(NamedTuple):
    """Wounds on a line that ends where one is out. Each number is a place on it."""

    length: Number
    lasting: Number
    total: Number


def track(health: Number, lasting: Number, stun: Number, rules: Ruleset) -> Track:
    length = max(1, turns.thresholds_by_key(health, rules)["out_above"].number)
    return Track(length, min(length, lasting), min(length, lasting + stun))
