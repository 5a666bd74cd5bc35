"""The scale and the tables, row by row."""

from fractions import Fraction as F

import pytest

from rules import tables
from rules.cover import protection
from rules.equipment import Armor
from rules.ruleset import Ruleset, preset_defaults
from rules.scale import level_for, triangle
from rules.template import ATTRIBUTES

GRAM = F(1, 1000)
SCALE = [
    *enumerate([0, 1, 3, 6, 10, 15, 21, 28, 36]),
    (F(1, 2), F(1, 2)),
    (F(4, 3), F(5, 3)),
    (F(5, 2), F(9, 2)),
    (10**9, 500_000_000_500_000_000),
]


@pytest.mark.parametrize(("level", "points"), SCALE)
def test_the_scale_is_triangular_straight_between_levels_and_mirrored(level, points):
    assert (triangle(level), triangle(-level)) == (points, -points)
    assert (level_for(points), level_for(-points)) == (level, -level)


@pytest.mark.parametrize(
    ("name", "least", "prices"),
    [
        ("speed", -1, [-30, -15, -5, 0, 5, 15, 30]),
        ("agility", 0, [-45, -30, -18, -9, -3, 0, 3, 9, 18, 30, 45]),
        ("absorption", 0, [-45, -30, -18, -9, -3, 0, 3, 9, 18, 30, 45]),
        ("power", 0, [-72, -56, -42, -30, -20, -12, -6, -2, 0, 2, 6, 12, 20, 30, 42, 56, 72]),
    ],
)
def test_each_attribute_has_the_published_range_and_prices(name, least, prices):
    attribute, levels = ATTRIBUTES[name], list(range(least, least + len(prices)))
    assert (attribute.least, attribute.most) == (levels[0], levels[-1])
    assert [attribute.price(level) for level in levels] == prices
    assert [attribute.level_for(price) for price in prices] == levels


@pytest.mark.parametrize(
    ("power", "weapon_grams", "capacity_grams", "like"),
    [
        (0, 1, 1, "bug"),
        (1, 2, 3, "shrew"),
        (2, 5, 10, "mouse"),
        (3, 10, 30, "rat"),
        (4, 20, 100, "rabbit"),
        (5, 50, 300, "cat"),
        (6, 100, 1_000, "dog"),
        (7, 200, 3_000, "big dog"),
        (8, 500, 10_000, "human"),
        (9, 1_000, 30_000, "cow"),
        (10, 3_000, 100_000, "moose"),
        (11, 10_000, 200_000, "giraffe"),
        (12, 30_000, 500_000, "hippo"),
        (13, 100_000, 1_000_000, "elephant"),
        (14, 300_000, 2_000_000, "brachiosaurus"),
        (15, 1_000_000, 5_000_000, "fin whale"),
        (16, 3_000_000, 10_000_000, "blue whale"),
    ],
)
def test_the_power_table(power, weapon_grams, capacity_grams, like):
    assert tables.weapon_mass_at(power) == weapon_grams * GRAM
    assert tables.capacity_at(power) == capacity_grams * GRAM
    assert tables.POWER[power].like == like


def test_the_power_table_is_straight_between_rows_and_flat_beyond_them():
    assert (tables.capacity_at(F(17, 2)), tables.weapon_mass_at(F(17, 2))) == (20, F(3, 4))
    assert (tables.capacity_at(-3), tables.capacity_at(19)) == (GRAM, 10_000)


@pytest.mark.parametrize(
    ("grams", "powers", "absorption", "agility"),
    [
        (0, (0,), 0, 10),
        (1, (1,), 1, 9),
        (10, (2,), 2, 8),
        (100, (3,), 3, 7),
        (1_000, (4, 5), 4, 6),
        (10_000, (6, 7), 5, 5),
        (40_000, (8,), 6, 4),
        (200_000, (9, 10), 7, 3),
        (10**6, (11, 12, 13), 8, 2),
        (10**7, (14, 15), 9, 1),
        (10**8, (16,), 10, 0),
    ],
)
def test_each_band_of_the_size_guide_starts_at_its_mass(grams, powers, absorption, agility):
    assert tables.size_row(grams * GRAM)[1:] == (powers, absorption, agility)
    if grams:
        assert tables.size_row((grams - F(1, 2)) * GRAM).absorption == absorption - 1


def test_the_armor_materials():
    assert tables.MATERIALS == {
        "Padded": (1, 1),
        "Leather": (2, 2),
        "Scale": (4, 3),
        "Chainmail": (3, 3),
        "Brigandine": (5, 4),
        "Lamellar": (4, 4),
        "Plate": (5, 5),
    }


def test_every_speed_has_its_words():
    assert {speed: words.split(",")[0] for speed, words in tables.SPEED_WORDS.items()} == dict(
        enumerate(
            [
                "extremely slow",
                "very slow",
                "slow",
                "medium",
                "fast",
                "very fast",
                "extremely fast",
            ],
            start=-1,
        )
    )


DEFAULTS = {
    "cp_unit": 1,
    "currency": "coins",
    "coin_mass": 0,
    "resale": F(1, 2),
    "fractions": False,
    "budget": 25,
    "max_level": 8,
    "max_disabilities": 1,
    "max_disability_points": 10,
    "min_occupations": 0,
    "max_occupations": None,
    "max_speed_bonus": 1,
    "individual_reach": False,
    "size_tolerance": 2,
    "strength_carry": 0,
    "crawl": False,
    "encumbrance": "steps",
    "walk_above": 2,
    "stop_above": 5,
    "walk_factor": F(1, 4),
    "powerful_min_speed": 2,
    "special_armor": True,
    "max_sharpness": 4,
    "sprinting": False,
    "mounted_combat": False,
    "turn_seconds": 2,
    "slowed_above": F(1, 2),
    "slowed_to": F(1, 2),
    "reduced_above": 1,
    "out_above": 2,
    "damage_degrees": None,
    "movement_as_stamina": False,
}


@pytest.mark.parametrize(
    ("preset", "own"),
    [("basic", {}), ("blow-by-blow", {}), ("hack-and-slash", {"cp_unit": 100, "fractions": True})],
)
def test_each_preset_has_the_published_defaults(preset, own):
    assert preset_defaults(preset) == DEFAULTS | own | {"preset": preset}
    assert Ruleset.of(preset).house_rules == {}


def test_a_house_rule_is_whatever_differs_from_the_preset():
    rules = Ruleset.of("hack-and-slash", cp_unit=1, budget=25, crawl=True)
    assert rules.house_rules == {"cp_unit": 1, "crawl": True}


def test_cp_are_points_times_the_unit():
    rules = Ruleset.of("hack-and-slash")
    assert (rules.cp(F(9, 2)), rules.points(450), rules.show_cp(-3)) == (450, F(9, 2), "−300 CP")


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ({"walk_above": 5}, []),
        ({"walk_above": 6}, ["walk_above"]),
        ({"min_occupations": 2, "max_occupations": 2}, []),
        ({"min_occupations": 3, "max_occupations": 2}, ["min_occupations"]),
    ],
)
def test_no_least_is_above_its_most(options, fields):
    assert [field for field, _ in Ruleset.of(**options).clashes()] == fields


@pytest.mark.parametrize(
    ("damage_kind", "special_armor", "faces"),
    [("blunt", True, "HMMM"), ("cutting", True, "MMMH"), ("cutting", False, "HMMM")],
)
def test_the_best_armor_against_a_hit_covers_the_lowest_faces(damage_kind, special_armor, faces):
    mail = Armor(name="M", cover=3, absorption=3, special_against=("cutting",), special_bonus=2)
    helm = Armor(name="H", cover=1, absorption=4)
    covered = protection([mail, helm], damage_kind, Ruleset.of(special_armor=special_armor))
    assert {face: piece.name for face, piece in covered.items()} == dict(enumerate(faces, start=1))
