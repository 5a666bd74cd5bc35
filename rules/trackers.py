"""How health is dealt out on a damage tracker. Every mat uses the Blow by Blow figures."""

from math import ceil
from typing import NamedTuple

from rules import turns
from rules.numbers import Number
from rules.ruleset import BLOW_BY_BLOW, Ruleset

# More than this does not fit on a page.
MOST_HEALTH = 60
MOST_ACTIONS = 10


class Group(NamedTuple):
    """The health that stands behind one action."""

    action: int
    points: Number
    cells: tuple[Number, ...]  # the total damage that empties each point
    lost_at: Number | None  # None: a group short of toughness keeps its action until out


class Deal(NamedTuple):
    health: Number
    actions: Number
    toughness: Number
    groups: tuple[Group, ...]  # from the top action down; none if there is too much to draw


def deal(health: Number, speed: Number) -> Deal:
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
    return Deal(health, actions, toughness, tuple(groups))
