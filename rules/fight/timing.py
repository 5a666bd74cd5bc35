"""Real-time timing for animators: fitting animations, and movement in metres a second."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, count
from typing import NamedTuple

from rules import load, movement
from rules.explain import Absent, Explained, Term, Value, at_least, over, times
from rules.kinds import Amount
from rules.numbers import Number, exact, ratio, show, show_in, show_mass
from rules.ruleset import Ruleset
from rules.sheet import Sheet
from rules.spelling import Refused
from rules.turns import durations

ANIMATED = {
    "combo": "Combos",
    "dual": "Two-weapon combos",
    "powerful": "Powerful (if slow)",
}
LENGTH = Amount("Length", above_least=True, unit="s")
# A comma is a decimal mark in "0,5; 0,8", and a space is part of "1 1/2".
_BETWEEN = re.compile(r";|,\s|,$|(?<=[\ds])\s+(?=[\d.,]+(?!\d*\s?/))")
STAMINA_ROLES = ("running", "swimming", "flying")
MOST_LOAD_STEPS = 7
NEAR = Fraction(1, 50)  # of a speed: about one frame in a second's action


class Fitting(NamedTuple):
    """An animation against its action. Or keep it whole, and let the action take its length."""

    trim: Number
    pad: Number


def fit_animation(length: Number, duration: Number) -> Fitting:
    return Fitting(exact(max(0, length - duration)), exact(max(0, duration - length)))


def read_lengths(text: str) -> list[Number]:
    """Seconds, listed as people type them. Raises `Refused`."""
    parts = _BETWEEN.split(text.replace(",", ", ") if "." in text else text)
    return [LENGTH.read(part) for part in [part for part in parts if part.strip()] or [""]]


def speed_from(lengths: Sequence[Number], animated: str, turn: Number) -> Value:
    """The speed at which actions last as long as these animations do on average."""
    mean = ratio(sum(lengths), len(lengths))
    terms = [Term("A turn", turn, unit="s"), over("Mean length", mean, "s")]
    if animated == "dual":
        # Below speed 1 two weapons halve an action, in place of adding one to the turn.
        fast = turn >= 2 * mean
        terms.append(Term("The secondary weapon", -1) if fast else over("Two weapons", 2))
    return Value("hack-and-slash", terms)


class SuggestedSpeed(NamedTuple):
    speed: Value
    lasts: Number  # seconds that the animated action takes at that speed
    exact: bool


def offer_speed(lengths: Sequence[Number], animated: str, rules: Ruleset) -> SuggestedSpeed:
    """The plainest speed near `speed_from` that the game allows. Raises `Refused` if none fits."""
    found = speed_from(lengths, animated, rules.turn)
    if animated == "powerful" and found.number > 1:
        pad = rules.turn - ratio(sum(lengths), len(lengths))
        raise Refused(
            f"No speed makes a powerful action shorter than a turn, {show_in(rules.turn, 's')}. "
            f"Pad the animation by {show_in(pad, 's')}, or take the speed from combos."
        )
    speed = _plain(found.number) if rules.fractions else max(1, round(found.number))
    if change := speed - found.number:
        found = Value(found.rule, [*found.terms, Term("To a plain speed", change)])
    lasts = getattr(durations(speed, rules), animated if animated in ANIMATED else "combo")
    return SuggestedSpeed(found, lasts.number, not change)


def _plain(speed: Number) -> Number:
    parts = chain((1, 2, 3, 4), (10**places for places in count(1)))
    tries = (ratio(round(speed * part), part) for part in parts)
    return next(each for each in tries if 1 - NEAR <= ratio(each, speed) <= 1 + NEAR)


def speed_bonus_for(sheet: Sheet, speed: Number) -> Number:
    """The speed bonus that brings a character to this effective speed."""
    now = sheet.body.speed.number - sheet.encumbrance.number
    return exact(sheet.character.speed_bonus + speed - now)


def per_second(value: Explained, sheet: Sheet, *terms: Term) -> Explained:
    if isinstance(value, Absent):
        return value
    metres = Term("Movement a turn", value.number, unit="m")
    return Value(value.rule, [metres, *terms, over("A turn", sheet.rules.turn, "s")], "m/s")


class Pace(NamedTuple):
    """Movement in m/s, by mode, under one load and one state of damage."""

    load: str
    damage: str
    modes: dict[str, Explained]


def paces(sheet: Sheet) -> list[Pace]:
    rules, health = sheet.rules, sheet.health.number
    states: dict[str, list[Term]] = {"Unhurt": []}
    if rules.slowed_above < rules.out_above:
        slowed = f"Damage over {show(health * rules.slowed_above)}"
        states[slowed] = [times("Slowed", rules.slowed_to)]
    return [
        Pace(burden, state, {k: per_second(v, sheet, *terms) for k, v in moves._asdict().items()})
        for burden, moves in _by_load(sheet).items()
        for state, terms in states.items()
    ]


def _by_load(sheet: Sheet) -> dict[str, movement.Movement]:
    rules, capacity = sheet.rules, sheet.carrying_capacity.number

    def carrying(mass: Number) -> movement.Movement:
        steps = load.encumbrance(mass, capacity, rules).number
        speed = load.effective_speed(sheet.body.speed.number, steps).number
        burden = load.burden(mass, capacity, rules)
        return movement.movement(sheet.ratings, sheet.body.reach.number, speed, burden, rules)

    if rules.encumbrance == "ignored":
        return {"Any load": carrying(0)}
    limits: list[Number] = [rules.walk_above, rules.stop_above]
    if rules.encumbrance == "steps":
        limits = list(range(1, MOST_LOAD_STEPS))
    rows = {}
    for limit in limits:
        mass = limit * capacity
        rows[f"Up to {show_mass(mass)}"] = carrying(mass)
        beyond = carrying(mass + capacity)
        may_be_last = rules.encumbrance == "steps" or limit == limits[-1]
        if may_be_last and not beyond.travels:
            return rows | {f"Over {show_mass(mass)}": beyond}
    return rows


def stamina(sheet: Sheet) -> dict[str, Value]:
    """The turns of fast movement before a rest, by role, where the game uses that."""
    found = {}
    for role in STAMINA_ROLES if sheet.rules.movement_as_stamina else ():
        if role != "flying" or sheet.ratings.flies:
            found[role] = Value("hack-and-slash", [sheet.ratings.role(role), at_least(0)])
    return found


def in_seconds(turns: Value, sheet: Sheet) -> Value:
    terms = [Term("Turns", turns.number, unit=""), times("A turn", sheet.rules.turn, "s")]
    return Value(turns.rule, terms, "s")
