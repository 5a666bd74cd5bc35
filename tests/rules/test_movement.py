"""Load and movement."""

from fractions import Fraction as F

import pytest

from rules.equipment import Armor
from tests.rules.builders import human, numbers, pack, sheet_of

GRAM = F(1, 1000)


@pytest.mark.parametrize(
    ("load", "encumbrance", "speed"),
    [
        (0, 0, 2),
        (10, 0, 2),
        (10 + GRAM, 1, 1),
        (20, 1, 1),
        (20 + GRAM, 2, 0),
        (31, 3, -1),
        (99, 9, -1),
    ],
)
def test_each_capacity_after_the_first_costs_1_speed_down_to_minus_1(load, encumbrance, speed):
    sheet = sheet_of(items=pack(load))
    assert numbers((sheet.encumbrance, sheet.effective_speed)) == (encumbrance, speed)


def test_load_is_exact_and_leaves_out_what_is_stored():
    sheet = sheet_of(items=[("Ration", "carried", 100), ("Rope", "stored", 50)])
    assert numbers((sheet.load, sheet.encumbrance)) == (10, 0)


def test_a_wielded_entry_counts_by_its_quantity_for_load_and_price_only():
    sheet = sheet_of(items=[("Sword", "primary", 3)])
    assert numbers((sheet.load, sheet.cp.equipment)) == (3, 63)
    assert (len(sheet.attacks), sheet.problems) == (3, ())


@pytest.mark.parametrize(
    ("share", "strength", "capacity"), [(0, 3, 10), (F(1, 5), 3, 16), (F(1, 5), 0, 10), (1, -2, 10)]
)
def test_strength_adds_capacity_only_by_house_rule_and_above_0(share, strength, capacity):
    sheet = sheet_of(human({"Strength": strength}), rules={"strength_carry": share})
    assert sheet.carrying_capacity.number == capacity


@pytest.mark.parametrize(
    ("inborn", "speed", "ground_water_air_climb"),
    [
        ({"Running": 2}, 2, (6, 0, None, 2)),
        ({"Running": 2, "Lame": 1}, 2, (4, 0, None, 2)),
        ({"Running": -1}, 3, (1, 0, None, 3)),
        ({"Running": -1}, -1, (1, 0, None, 0)),
        ({"Running": -2, "Swimming": -1}, 3, (0, 0, None, 3)),
        ({"Swimming": 3, "Flight": 4}, 2, (2, 6, 8, 2)),
        ({"Swimming": 3, "Flight": 4}, 0, (0, 0, 0, 0)),
        ({"Running": -3, "Swimming": -3, "Flight": -4}, -1, (0, 0, 0, 0)),
        ({"Flight": 0}, 4, (4, 0, 1, 4)),
        ({"Flight": 0}, F(1, 2), (F(1, 2), 0, F(1, 2), F(1, 2))),
        ({"Flight": 0}, 0, (0, 0, 0, 0)),
        ({"Flight": -1}, 2, (2, 0, 0, 2)),
    ],
)
def test_movement_is_a_step_times_the_pace(inborn, speed, ground_water_air_climb):
    assert numbers(sheet_of(human(inborn, speed=speed)).movement) == ground_water_air_climb


def test_an_ordinary_human_in_full_plate_cannot_move():
    sheet = sheet_of(items=[(Armor(name="Plate", cover=6, absorption=5), "worn")])
    assert (sheet.load.number, sheet.movement.travels) == (30, False)


@pytest.mark.parametrize(
    ("inborn", "speed", "moves"),
    [
        ({"Swimming": 1, "Flight": 1}, 0, (1, 1, 0, 0)),
        ({"Swimming": 1}, -1, (0, 0, None, 0)),
        ({"Running": -2}, 0, (0, 0, None, 0)),
        ({"Running": 2}, 2, (6, 0, None, 2)),
    ],
)
def test_crawling_gives_1_on_ground_and_water_from_speed_0(inborn, speed, moves):
    assert numbers(sheet_of(human(inborn, speed=speed), rules={"crawl": True}).movement) == moves


@pytest.mark.parametrize(
    ("load", "factor"), [(20, 1), (20 + GRAM, F(1, 4)), (50, F(1, 4)), (50 + GRAM, 0)]
)
def test_thresholds_scale_all_movement_and_leave_speed_alone(load, factor):
    flyer = human({"Running": 2, "Swimming": 2, "Flight": 4})
    sheet = sheet_of(flyer, items=pack(load), rules={"encumbrance": "thresholds", "crawl": True})
    assert numbers(sheet.movement) == (6 * factor, 4 * factor, 8 * factor, 2 * factor)
    assert numbers((sheet.encumbrance, sheet.effective_speed)) == (0, 2)


def test_a_game_may_ignore_load():
    sheet = sheet_of(items=pack(1000), rules={"encumbrance": "ignored"})
    assert numbers((sheet.load, sheet.encumbrance, sheet.movement.ground)) == (1000, 0, 6)
