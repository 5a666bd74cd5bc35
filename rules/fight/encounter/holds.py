"""Who holds whom, and the positions that this puts them in."""

from typing import TYPE_CHECKING

from rules.fight import rounds
from rules.fight.positions import (
    CLINCH,
    DOMINANT,
    DOMINANT_DOWN,
    DOWN,
    GROUND,
    HELD,
    IN_HOLD,
    OUTSIDE,
    PINNED,
    STANDING,
)
from rules.fight.state import Combatant, Play

if TYPE_CHECKING:
    from rules.fight.encounter.table import Fight, Participant


def relation(one: "Participant", other: "Participant") -> str:
    """What `other` is to `one`, as the table of positions has it."""
    if not (one.who.position.in_hold and other.who.position.in_hold):
        return OUTSIDE
    if one.opponent in ("", other.key):  # A game master may set a hold without naming its sides.
        return HELD
    return IN_HOLD if other.opponent in (one.key, one.opponent) else OUTSIDE


def is_dominant(one: "Participant") -> bool:
    return one.who.play.position in (DOMINANT, DOMINANT_DOWN)


def _placed(who: Combatant, position: str) -> Play:
    return rounds.take_position(who, position).but(braced=False, drawn="", reloading="")


def put(one: "Participant", position: str) -> None:
    one.who = one.who.then(_placed, position)


def grip(fight: "Fight", one: "Participant", other: "Participant", dominant: bool) -> None:
    """`other` loses any dominance. If either is on the ground, both are."""
    down = any(each.who.play.position in DOWN for each in (one, other))
    dominant = dominant or (is_dominant(one) and one.opponent == other.key)
    if one.opponent != other.key and other.opponent != one.key:
        release(fight, one)
    over, under = (DOMINANT_DOWN, PINNED) if down else (DOMINANT, CLINCH)
    put(one, over if dominant else under)
    put(other, under)
    one.opponent, other.opponent = other.key, other.opponent or one.key


def release(fight: "Fight", one: "Participant") -> None:
    """Takes one out of a hold. Those left in it turn to whoever else holds them, or are free."""
    if not one.who.position.in_hold:
        return
    _free(one)
    for other in [each for each in fight.order if each.opponent == one.key]:
        holder = next((each for each in fight.order if each.opponent == other.key), None)
        if holder:
            other.opponent = holder.key
        else:
            _free(other)


def _free(one: "Participant") -> None:
    one.opponent = ""
    put(one, GROUND if one.who.play.position in DOWN else STANDING)


def fell(fight: "Fight", one: "Participant") -> None:
    release(fight, one)
    put(one, GROUND)
