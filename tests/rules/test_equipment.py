from fractions import Fraction as F

import pytest

from rules.character import Build
from rules.equipment import Armor, NaturalWeapon
from tests.rules.builders import attack_with, human, sheet_of, weapon


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({}, 0),
        ({"reach": F(1, 2)}, 1),
        ({"reach": 300, "kind": "gun", "pull": 5}, 600),
        *(({"sharpness": s}, points) for s, points in enumerate([10, 8, 6, 4, 2, F(8, 5)])),
        ({"sharpness": F(7, 2)}, 3),
        ({"sharpness": 16}, F(1, 2)),
        ({"power": 2}, 9),
        ({"attack": 3}, 18),
        ({"parry": 2}, 6),
        ({"grapple": 3}, 12),
        ({"attack": -2, "parry": -1, "reach": 1}, -9),
    ],
)
def test_a_weapons_price(fields, points):
    assert weapon(**fields).plain_price.number == points


@pytest.mark.parametrize(
    ("pull", "metres"), [(None, None), (0, 120), (3, 180), (-4, 40), (-5, 20), (-6, 20)]
)
def test_a_pull_gives_a_maximum_range_of_at_least_20_m(pull, metres):
    assert weapon(kind="bow", pull=pull).max_range.number == metres


@pytest.mark.parametrize(
    ("against", "bonus", "points", "label"),
    [
        ((), 0, 12, ""),
        ((), 2, 12, ""),
        (("blunt",), 1, F(44, 3), "Blu +1"),
        (("cutting",), 2, 18, "Cut +2"),
        (("impaling",), 2, 18, "Imp +2"),
        (("blunt", "cutting"), 2, 24, "B/C +2"),
        (("blunt", "impaling"), 2, 24, "B/I +2"),
        (("cutting", "impaling"), 2, 24, "C/I +2"),
    ],
)
def test_each_special_kind_adds_a_third_of_the_dearer_armor(against, bonus, points, label):
    vest = Armor(name="Vest", cover=2, absorption=3, special_against=against, special_bonus=bonus)
    assert (vest.plain_price.number, vest.special_label) == (points, label)


def test_the_special_price_stands_when_special_armor_is_off():
    sheet = sheet_of(items=[("Mail Shirt", "worn")], rules={"special_armor": False})
    assert sheet.cp.equipment.number == 22


@pytest.mark.parametrize(
    ("fields", "wearer", "kilograms"),
    [
        ({"mass": 7, "mass_percent": 4}, (40, 100), 7),
        ({"mass": 0}, (40, 100), 0),
        ({"mass_percent": 4}, (20, 50), 4),
        ({"mass_percent": 0}, (20, 50), 0),
        ({"mass_percent": 4}, None, 8),
        ({}, (20, 50), 3),
    ],
)
def test_armor_without_a_mass_is_fitted_to_the_wearers_template(fields, wearer, kilograms):
    vest = Armor(name="Vest", cover=2, absorption=3, **fields)
    assert sheet_of(human(mass=wearer), items=[(vest, "worn")], mass=45).load.number == kilograms


@pytest.mark.parametrize(
    ("size", "power", "shape", "kilograms"),
    [
        (8, 4, "mace-like", 1),
        (8, 4, "sword-like", 3),
        (8, 4, "fist-like", 10),
        (0, 0, "mace-like", F(1, 1000)),
        (16, 10, "fist-like", 10_000),
    ],
)
def test_a_1_kg_mace_hits_like_a_3_kg_sword(size, power, shape, kilograms):
    assert weapon(size=size, power=power).suggested_mass(shape) == kilograms


@pytest.mark.parametrize(
    ("fields", "needed"),
    [
        ({"size": 8, "mass": 0}, 0),
        ({"size": 8, "mass": F(1, 2)}, 0),
        ({"size": 8, "mass": F(501, 1000)}, 1),
        ({"size": 8, "mass": 1}, 1),
        ({"size": 8, "mass": 4, "strength": 0}, 0),
        ({"size": None, "mass": 1}, 9),
        ({"size": 8, "mass": 4, "kind": "bow", "pull": 2}, 2),
        ({"size": 8, "mass": 4, "kind": "bow", "pull": -2}, 0),
        ({"size": 8, "mass": 4, "kind": "bow"}, 7),
        ({"size": 8, "mass": 4, "kind": "gun", "pull": 2}, 7),
    ],
)
def test_the_strength_requirement_for_a_wielder_of_power_6(fields, needed):
    assert weapon(**fields).strength_requirement(6).number == needed


@pytest.mark.parametrize(
    ("d", "m", "grade"),
    [
        (3, 0, "too_small"),
        (F(5, 2), 0, "too_small"),
        (2, -8, "easy"),
        (F(1, 2), -8, "easy"),
        (0, 0, "easy"),
        (0, F(-1, 2), "difficult"),
        (0, -4, "difficult"),
        (0, F(-9, 2), "difficult"),
        (0, -5, "unwieldy"),
        (F(-1, 2), 0, "unwieldy"),
        (-2, 0, "unwieldy"),
        (F(-5, 2), 0, "too_big"),
        (-3, 0, "too_big"),
    ],
)
def test_usability_by_size_gap_and_strength_margin(d, m, grade):
    blade = weapon(size=8 - d, strength=2 - m)
    assert attack_with(blade, abilities={"Strength": 2}).usability.grade == grade


@pytest.mark.parametrize(
    ("size", "grade"), [(6, "too_small"), (7, "easy"), (9, "unwieldy"), (10, "too_big")]
)
def test_size_tolerance_replaces_the_2(size, grade):
    assert attack_with(weapon(size=size), rules={"size_tolerance": 1}).usability.grade == grade


def test_a_build_does_not_change_which_weapons_fit():
    assert attack_with(weapon(size=9), build=Build(power=1)).usability.grade == "unwieldy"


def test_a_weapon_without_a_size_fits_everyone_but_may_be_heavy():
    stone = weapon(mass=1)
    grades = [attack_with(stone, human(power=power)).usability.grade for power in (16, 8, 2)]
    assert grades == ["easy", "difficult", "unwieldy"]


def test_natural_weapons_are_easy_however_weak_the_owner():
    weakling = human({"Strength": -4}, natural_weapons=(NaturalWeapon(name="Bite"),))
    assert sheet_of(weakling).attacks[0].usability.grade == "easy"
