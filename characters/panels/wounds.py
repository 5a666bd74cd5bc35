"""Wounds at a glance, wherever a combatant is listed."""

from typing import NamedTuple

from characters.panels.lanes import share
from rules.fight.encounter.table import coming
from rules.fight.state import Combatant
from rules.numbers import show
from rules.ruleset import BASIC
from rules.trackers import track

MOST_NOTCHES = 30


class Standing(NamedTuple):
    state: str  # well, hurt or out
    when: str  # if that has yet to be felt


class Wounds(NamedTuple):
    lasting: str
    stun: str
    health: str
    widths: tuple[str, str]  # of the lasting damage, and of all damage
    notches: tuple[str, ...]


def standing_of(who: Combatant) -> Standing:
    if (state := coming(who)) == who.condition.state:
        return Standing(state, "")
    return Standing(state, f"{'from' if who.rules.preset == BASIC else 'after'} the next turn")


def wounds_of(who: Combatant) -> Wounds:
    play, health = who.play, who.sheet.health.number
    length, lasting, total = track(health, play.lasting, play.stun, who.rules)
    points = range(1, int(length) + 1) if length <= MOST_NOTCHES else ()
    return Wounds(
        lasting=show(play.lasting),
        stun=show(play.stun),
        health=show(health),
        widths=(share(lasting, length), share(total, length)),
        notches=tuple(share(point, length) for point in points),
    )
