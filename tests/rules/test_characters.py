"""Abilities, the body and the totals."""

from fractions import Fraction as F

import pytest

from rules.abilities import Ability
from rules.body import build_for, speed_bonus_for
from rules.character import Adjustment, Build
from rules.equipment import NaturalWeapon
from tests.rules.builders import HUMAN, human, numbers, sheet_of

WIT = Ability(name="Wit", priced=False)


def test_the_total_is_template_abilities_disabilities_and_body():
    sheet = sheet_of(
        abilities={"Law": 3, "Deaf": 2},
        build=Build(power=1),
        earned=4,
        items=[("Rope", "stored", 3)],
    )
    assert {name: value.number for name, value in sheet.cp._asdict().items()} == {
        "template": 3,
        "abilities": 6,
        "disabilities": -3,
        "body": 2,
        "traits": 0,
        "total": 8,
        "remaining": 21,
        "equipment": 3,
    }


def test_bought_levels_are_priced_from_1_whatever_the_template_gives():
    running = sheet_of(abilities={"Running": 2}).ratings["Running"]
    assert (running.modifier.number, running.cost.number, running.price_of_reaching(3)) == (4, 3, 3)


def test_an_untouched_ability_is_0_but_a_restricted_one_is_none():
    ratings = sheet_of().ratings
    assert (ratings["Law"].modifier.number, ratings["Flight"].modifier.number) == (0, None)


def test_a_character_pays_no_surcharge():
    assert sheet_of(human({"Flight": 0}), abilities={"Flight": 2}).cp.abilities.number == 3


def test_levels_in_a_none_or_unpriced_ability_cost_and_do_nothing():
    sheet = sheet_of(human({"Wit": 2}), entries=[WIT], abilities={"Flight": 3, "Wit": 3})
    assert (sheet.cp.total.number, sheet.ratings["Wit"].modifier.number) == (0, 2)
    assert sheet.ratings["Flight"].modifier.number is None
    assert sheet.ratings["Wit"].next_level is None


@pytest.mark.parametrize(
    ("allowed", "levels", "down", "up"),
    [(None, 0, 0, 1), (None, 3, 2, 4), ((2, 4), 0, 0, 2), ((2, 4), 3, 2, 4), ((2, 4), 4, 2, None)],
)
def test_a_step_goes_to_the_nearest_allowed_level(allowed, levels, down, up):
    law = Ability(name="Law", allowed_levels=allowed)
    rating = sheet_of(entries=[law], abilities={"Law": levels}).ratings["Law"]
    assert (rating.previous_level, rating.next_level) == (down, up)


def test_roles_are_found_by_role_and_not_by_name():
    entries = [Ability(name="Running"), Ability(name="Trot", role="running")]
    assert sheet_of(entries=entries, abilities={"Trot": 4}).stride.number == 5
    assert sheet_of(entries=entries[:1]).stride.number == 1


@pytest.mark.parametrize(
    ("inborn", "health"),
    [
        ({}, 1),
        ({"Running": 2}, 3),
        ({"Running": 2, "Stamina": 3, "Strength": 1, "Law": 8}, 6),
        ({"Running": 3, "Stamina": -1, "Strength": -2, "Swimming": -2}, 3),
        ({"Running": -1, "Stamina": -1, "Strength": -2, "Swimming": -2}, 1),
        ({"Running": F(1, 2), "Flight": 1}, F(5, 2)),
    ],
)
def test_health_is_1_plus_the_two_highest_athletic_modifiers(inborn, health):
    assert sheet_of(human(inborn)).health.number == health


@pytest.mark.parametrize(
    ("name", "step", "level", "points"),
    [
        ("power", 1, 9, 2),
        ("power", -2, 6, -6),
        ("absorption", 1, 7, 6),
        ("absorption", -1, 5, -3),
        ("agility", 1, 5, 3),
        ("agility", -1, 3, -6),
        ("agility", F(1, 2), F(9, 2), F(3, 2)),
    ],
)
def test_a_build_costs_the_difference_it_makes(name, step, level, points):
    body = sheet_of(build=Build(**{name: step})).body
    assert (getattr(body, name).number, body.price.number) == (level, points)
    assert build_for(HUMAN, name, points) == step


@pytest.mark.parametrize(("step", "level", "points"), [(7, 10, 48), (-5, 0, -42)])
def test_a_build_is_held_within_the_range_in_effect_and_price(step, level, points):
    body = sheet_of(build=Build(agility=step)).body
    assert (body.agility.number, body.price.number) == (level, points)


@pytest.mark.parametrize(("bonus", "points"), [(1, 5), (2, 15), (F(1, 2), F(5, 2))])
def test_a_speed_bonus_is_priced_from_1_and_may_pass_the_templates_range(bonus, points):
    body = sheet_of(human(speed=5), speed_bonus=bonus).body
    assert (body.speed.number, body.price.number) == (5 + bonus, points)
    assert speed_bonus_for(points) == bonus


@pytest.mark.parametrize(
    ("lost", "hands", "points"),
    [
        ({"Weapon Hands": 1}, 1, -5),
        ({"Weapon Hands": 2}, 0, -15),
        ({"Weapon Hands": 3}, 0, -15),
        ({"Tail": 1}, 2, 0),
    ],
)
def test_lost_hands_refund_their_price_and_limbs_not_there_nothing(lost, hands, points):
    body = sheet_of(lost=lost).body
    assert (body.hands, body.price.number) == (hands, points)


TUSKS = NaturalWeapon(name="Tusks", reach=2, quantity=2)
SPIT = NaturalWeapon(name="Spit", reach=5, kind="thrown")


@pytest.mark.parametrize(("lost", "reach", "points"), [(0, 2, 0), (1, 2, -1), (2, 0, -5)])
def test_reach_is_the_longest_melee_natural_weapon_left(lost, reach, points):
    body = sheet_of(human(natural_weapons=(TUSKS, SPIT)), lost={"Tusks": lost}).body
    assert (body.reach.number, body.price.number) == (reach, points)


@pytest.mark.parametrize(
    ("change", "reach", "points"), [(F(1, 2), F(3, 2), 1), (-1, 0, -2), (-3, 0, -2)]
)
def test_a_reach_change_stops_at_reach_0_in_effect_and_price(change, reach, points):
    body = sheet_of(reach_change=change).body
    assert (body.reach.number, body.price.number) == (reach, points)


def test_adjustments_change_values_for_nothing_and_say_why():
    adjustments = (
        Adjustment(to="health", amount=2, note="Blessed"),
        Adjustment(to="speed", amount=-1, note="Chilled"),
        Adjustment(to="power", amount=1, note="Enraged"),
        Adjustment(ability="Flight", amount=2, note="Winged boots"),
    )
    sheet = sheet_of(adjustments=adjustments)
    shown = (sheet.health, sheet.effective_speed, sheet.carrying_capacity, sheet.movement.air)
    assert numbers(shown) == (7, 1, 30, 2)
    assert sheet.cp.total.number == 3
    assert sheet.health.terms[-1].label == "Blessed"
