"""The three turn systems: actions, powerful attacks, wounds and durations."""

from typing import NamedTuple

from rules.explain import ROUND_DOWN, ROUND_UP, Term, Value, at_least, at_most, over, times
from rules.numbers import HALF, Number, ratio
from rules.ruleset import BASIC, BLOW_BY_BLOW, Ruleset

WELL, HURT, OUT = "well", "hurt", "out"
POWERFUL_ACTIONS = 2  # what a powerful action costs in Blow by Blow
THRESHOLDS = {
    "hurt_from": "Hurt from",
    "slowed_above": "Slowed above",
    "reduced_above": "Reduced above",
    "out_above": "Out above",
}


class Condition(NamedTuple):
    state: str
    actions: Value
    movement_factor: Value
    toughness: Value | None = None
    penalty: Value | None = None


class Durations(NamedTuple):
    """Seconds that each kind of action takes in real time."""

    powerful: Value
    combo: Value
    dual: Value


def actions(speed: Number, rules: Ruleset) -> Value:
    terms = [Term("Effective speed", speed)]
    if rules.real_time or speed < 0:
        return Value(rules.preset, [*terms, at_least(0)])
    return Value(rules.preset, [*terms, ROUND_DOWN, at_least(1)])


def powerful_bonus(speed: Number, rules: Ruleset) -> list[Term] | None:
    """What a powerful attack adds to damage, or None if one is too slow to make it."""
    if rules.preset == BLOW_BY_BLOW:
        return [Term("Powerful", 3)] if speed >= POWERFUL_ACTIONS else None
    able = speed > 0 if rules.real_time else speed >= rules.powerful_min_speed
    return [Term("Powerful", 1), Term("Effective speed", speed)] if able else None


def toughness(health: Number, actions: Number) -> Value:
    terms = [Term("Health", health), over("Actions (at least 1)", max(1, actions)), ROUND_UP]
    return Value(BLOW_BY_BLOW, terms)


def thresholds(health: Number, rules: Ruleset) -> dict[str, Value]:
    """The total damage at which each change comes, by its name on a sheet."""
    return {THRESHOLDS[key]: value for key, value in thresholds_by_key(health, rules).items()}


def thresholds_by_key(health: Number, rules: Ruleset) -> dict[str, Value]:
    def share(factor: Number) -> Value:
        terms = [times("Share", factor)] if factor != 1 else []
        return Value(rules.preset, [Term("Health", health), *terms])

    if rules.preset == BASIC:
        return {"hurt_from": share(HALF), "out_above": share(1)}
    if rules.preset == BLOW_BY_BLOW:
        return {"out_above": share(1)}
    return {
        "slowed_above": share(rules.slowed_above),
        "reduced_above": share(rules.reduced_above),
        "out_above": share(rules.out_above),
    }


def is_out(health: Number, damage: Number, rules: Ruleset) -> bool:
    return damage > health * (rules.out_above if rules.real_time else 1)


def is_reduced(health: Number, damage: Number, rules: Ruleset) -> bool:
    return damage > health * rules.reduced_above


def condition(health: Number, full: Number, damage: Number, rules: Ruleset) -> Condition:
    """The effect of total `damage` on someone with `full` actions."""
    acting = [Term("Actions", full)]
    moving = [Term("Full movement", 1)]
    hurt, tough, penalty = False, None, None
    if rules.preset == BLOW_BY_BLOW:
        tough = toughness(health, full)
        terms = [Term("Total damage", damage), over("Toughness", tough.number), ROUND_DOWN]
        penalty = Value(rules.preset, terms)
        hurt = penalty.number > 0
        acting += [Term("Penalty", -penalty.number), at_least(0)]
        left = Term("Actions left", Value(rules.preset, acting).number)
        moving = [left, over("Actions", full)] if full else [Term("No actions", 0)]
    elif rules.preset == BASIC:
        if hurt := 2 * damage >= health:
            acting.append(at_most(1, "Hurt"))
            moving.append(times("Hurt", HALF))
    else:
        if slowed := damage > health * rules.slowed_above:
            moving.append(times("Slowed", rules.slowed_to))
        if reduced := is_reduced(health, damage, rules):
            acting.append(at_most(1, "Reduced"))
        hurt = slowed or reduced
    state = HURT if hurt else WELL
    if is_out(health, damage, rules):
        state = OUT
        acting = moving = [Term("Out", 0)]
    return Condition(
        state, Value(rules.preset, acting), Value(rules.preset, moving), tough, penalty
    )


def durations(speed: Number, rules: Ruleset) -> Durations | None:
    if speed <= 0:
        return None

    def lasts(*terms: Term) -> Value:
        return Value(rules.preset, [Term("A turn", rules.turn), *terms], "s")

    pace = over("Effective speed", speed)
    if speed >= 1:
        return Durations(lasts(), lasts(pace), lasts(over("Effective speed + 1", speed + 1)))
    return Durations(lasts(pace), lasts(pace), lasts(pace, over("Two weapons", 2)))


def damage_degree(health: Number, damage: Number, rules: Ruleset) -> Number | None:
    """How whole a character is, from 1 down to 0, for an engine to scale things by."""
    if rules.damage_degrees is None:
        return None
    if is_out(health, damage, rules):
        return 0
    limit = health * rules.out_above
    left = 1 - ratio(damage, limit) if limit else 1
    if isinstance(rules.damage_degrees, str):
        return left
    return min((share for share in rules.damage_degrees if share >= left), default=1)
