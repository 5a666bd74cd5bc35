from fractions import Fraction as F

import pytest

from rules import turns
from rules.ruleset import Ruleset
from tests.rules.builders import BASIC, BLOWS, REAL_TIME, human, numbers, sheet_of

HALF = F(1, 2)


def condition(preset, damage, speed=3, **rules):
    """Of someone with health 8."""
    template = human({"Stamina": 7}, speed=speed)
    return sheet_of(template, preset=preset, rules=rules, stun=damage).condition


def summary(state):
    return state.state, state.actions.number, state.movement_factor.number


@pytest.mark.parametrize(
    ("speed", "tabletop", "real_time"),
    [(-1, 0, 0), (-HALF, 0, 0), (0, 1, 0), (HALF, 1, HALF), (1, 1, 1), (F(5, 2), 2, F(5, 2))],
)
def test_actions_follow_effective_speed(speed, tabletop, real_time):
    actions = [sheet_of(human(speed=speed), preset=p).actions for p in (BASIC, BLOWS, REAL_TIME)]
    assert numbers(actions) == (tabletop, tabletop, real_time)


def test_total_damage_is_lasting_plus_stun_and_changes_only_the_condition():
    sheet = sheet_of(lasting=2, stun=2)
    assert (sheet.condition.state, sheet.movement.ground.number) == ("out", 6)


@pytest.mark.parametrize(
    ("damage", "expected"),
    [(3, ("well", 3, 1)), (4, ("hurt", 1, HALF)), (8, ("hurt", 1, HALF)), (9, ("out", 0, 0))],
)
def test_basic_is_hurt_from_half_of_health_and_out_above_it(damage, expected):
    assert summary(condition(BASIC, damage)) == expected


def test_being_hurt_gives_no_action_to_one_who_had_none():
    assert summary(condition(BASIC, 4, speed=-1)) == ("hurt", 0, HALF)


@pytest.mark.parametrize(
    ("speed", "damage", "toughness", "penalty", "expected"),
    [
        (3, 2, 3, 0, ("well", 3, 1)),
        (3, 3, 3, 1, ("hurt", 2, F(2, 3))),
        (3, 8, 3, 2, ("hurt", 1, F(1, 3))),
        (3, 9, 3, 3, ("out", 0, 0)),
        (2, 8, 4, 2, ("hurt", 0, 0)),
        (5, 8, 2, 4, ("hurt", 1, F(1, 5))),
        (-1, 0, 8, 0, ("well", 0, 0)),
    ],
)
def test_blow_by_blow_loses_an_action_per_toughness(speed, damage, toughness, penalty, expected):
    state = condition(BLOWS, damage, speed)
    assert (numbers((state.toughness, state.penalty)), summary(state)) == (
        (toughness, penalty),
        expected,
    )


@pytest.mark.parametrize(
    ("damage", "rules", "expected"),
    [
        (4, {}, ("well", 3, 1)),
        (F(41, 10), {}, ("hurt", 3, HALF)),
        (8, {}, ("hurt", 3, HALF)),
        (F(81, 10), {}, ("hurt", 1, HALF)),
        (16, {}, ("hurt", 1, HALF)),
        (F(161, 10), {}, ("out", 0, 0)),
        (5, {"reduced_above": HALF, "out_above": 1, "slowed_to": F(1, 4)}, ("hurt", 1, F(1, 4))),
        (9, {"reduced_above": HALF, "out_above": 1}, ("out", 0, 0)),
        (5, {"reduced_above": HALF, "slowed_above": 1}, ("hurt", 1, 1)),
    ],
)
def test_hack_and_slash_slows_then_reduces_then_puts_out(damage, rules, expected):
    assert summary(condition(REAL_TIME, damage, **rules)) == expected


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        (BASIC, {"Hurt from": F(7, 2), "Out above": 7}),
        (BLOWS, {"Out above": 7}),
        (REAL_TIME, {"Slowed above": F(7, 2), "Reduced above": 7, "Out above": 14}),
    ],
)
def test_the_thresholds_that_a_sheet_shows(preset, expected):
    shown = turns.thresholds(7, Ruleset.of(preset))
    assert {name: value.number for name, value in shown.items()} == expected


@pytest.mark.parametrize(
    ("speed", "turn", "seconds"),
    [
        (3, 2, (2, F(2, 3), HALF)),
        (1, 2, (2, 2, 1)),
        (HALF, 2, (4, 4, 2)),
        (F(1, 4), 2, (8, 8, 4)),
        (2, F(3, 2), (F(3, 2), F(3, 4), HALF)),
        (0, 2, None),
        (-1, 2, None),
    ],
)
def test_powerful_combo_and_dual_actions_take_seconds(speed, turn, seconds):
    sheet = sheet_of(human(speed=speed), preset=REAL_TIME, rules={"turn_seconds": turn})
    assert (sheet.durations and numbers(sheet.durations)) == seconds


def test_a_tabletop_turn_is_always_two_seconds():
    assert Ruleset.of(BASIC, turn_seconds=1).turn == 2


THIRDS = (1, F(2, 3), F(1, 3))


@pytest.mark.parametrize(
    ("degrees", "damage", "degree"),
    [
        (None, 3, None),
        (THIRDS, 3, 1),
        (THIRDS, 4, F(2, 3)),
        (THIRDS, 8, F(1, 3)),
        (THIRDS, 12, F(1, 3)),
        (THIRDS, 13, 0),
        ("continuous", 3, F(3, 4)),
        ("continuous", 13, 0),
    ],
)
def test_the_damage_degree_is_the_least_share_at_or_above_what_is_left(degrees, damage, degree):
    assert turns.damage_degree(6, damage, Ruleset.of(REAL_TIME, damage_degrees=degrees)) == degree
