import pytest

from rules.equipment import Armor
from rules.suitability import suitability
from tests.rules.builders import human, sheet_of, weapon


@pytest.mark.parametrize(
    ("fields", "label", "brief"),
    [
        ({"size": 7}, "easy", ""),
        ({"size": 8, "mass": 2}, "difficult", "needs strength 3"),
        ({"mass": 3}, "unwieldy", "needs strength 5"),
        ({"size": 9}, "unwieldy", ""),
        ({"size": 11, "hands": 3}, "too big", ""),
        ({"size": 5}, "too small", ""),
        ({"size": 8, "hands": 3}, "too few hands", ""),
    ],
)
def test_a_weapon_for_a_human(fields, label, brief):
    suits = suitability(sheet_of(), weapon(**fields))
    assert (suits.label, suits.brief) == (label, brief)


@pytest.mark.parametrize(
    ("encumbrance", "mass", "label", "brief"),
    [
        ("steps", 10, "not slowed", "10 kg"),
        ("steps", 20, "slowed", "20 kg, speed 2 → 1"),
        ("steps", 21, "cannot move", "21 kg"),
        ("thresholds", 20, "not slowed", "20 kg"),
        ("thresholds", 50, "slowed", "50 kg"),
        ("thresholds", 51, "cannot move", "51 kg"),
        ("ignored", 900, "not slowed", "900 kg"),
    ],
)
def test_armor_for_a_human_who_carries_10_kg(encumbrance, mass, label, brief):
    plate = Armor(name="Plate", cover=1, absorption=1, mass=mass)
    suits = suitability(sheet_of(rules={"encumbrance": encumbrance}), plate)
    assert (suits.label, suits.brief) == (label, brief)


def test_a_shield_takes_a_hand():
    shield = Armor(name="Shield", cover=1, absorption=1, hands=1)
    assert suitability(sheet_of(human(natural_weapons=())), shield).label == "too few hands"
