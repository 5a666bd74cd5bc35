from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.equipment import NaturalWeapon
from rules.resize import (
    held_back,
    multiplied_template,
    resized_template,
    resized_weapon,
    scaled_height,
    scaled_reach,
)
from rules.spelling import Refused
from rules.tables import size_row
from tests.rules.builders import human, weapon

F = Fraction
SPEAR = weapon("Spear", mass=F("1.6"), size=8, reach=2, sharpness=1, attack=1)
RAT = human(
    power=3,
    absorption=3,
    agility=7,
    mass=(F("0.2"), F("0.6")),
    height=(F("0.05"), F("0.08")),
    natural_weapons=(
        NaturalWeapon(name="Bite", reach=F(1, 4)),
        NaturalWeapon(name="Spit", kind="thrown", reach=2),
    ),
)
lengths = st.fractions(F(1, 1000), 1000, max_denominator=1000)
ratios = st.fractions(F(1, 10**9), 10**9, max_denominator=10**9)


@pytest.mark.parametrize(
    ("reach", "ratio", "scaled"),
    [
        (1, 8, 2),
        (2, F(1, 5), F(5, 4)),
        (0, 1000, 0),
        (1, F(1, 8) ** 3, F(1, 4)),  # a half rounds up
        (1, F(1, 8) ** 3 - F(1, 10**30), 0),  # no float tells this from the last
        (10**9, 10**27, 10**18),
    ],
)
def test_reach_goes_to_the_nearest_quarter_metre(reach, ratio, scaled):
    assert scaled_reach(reach, ratio) == scaled


@pytest.mark.parametrize(
    ("height", "ratio", "scaled"),
    [
        (1, 2, "1.26"),
        (1, 2000, "12.6"),
        (1000, 2, "1260"),
        (F("0.01"), F(1, 2), "0.00794"),
        (F("1.005"), 1, "1.01"),
        (F("9.996"), 1, "10"),
        (0, 5, "0"),
    ],
)
def test_height_goes_to_three_significant_figures(height, ratio, scaled):
    assert scaled_height(height, ratio) == F(scaled)


@given(lengths, ratios)
def test_a_scaled_length_is_within_half_a_step_of_the_root(length, ratio):
    cube, reach, height = (
        length**3 * ratio,
        scaled_reach(length, ratio),
        scaled_height(length, ratio),
    )
    assert (4 * reach).denominator == 1
    assert (reach - F(1, 8)) ** 3 <= cube < (reach + F(1, 8)) ** 3
    assert len(str(height * 10**12).rstrip("0")) <= 3
    assert (height * F("0.995")) ** 3 <= cube < (height * F("1.005")) ** 3


@pytest.mark.parametrize("size", [8, None])
def test_the_spear_of_the_rules_at_size_6(size):
    small = resized_weapon(replace(SPEAR, size=size), 6)
    assert small == replace(SPEAR, size=6, mass=F("0.32"), reach=F(5, 4))


@pytest.mark.parametrize("kind", ["thrown", "bow", "gun"])
def test_a_missile_keeps_its_range(kind):
    large = resized_weapon(replace(SPEAR, kind=kind, reach=F("20.1")), 9)
    assert (large.mass, large.reach) == (F("3.2"), F("20.1"))


@given(lengths, *[st.fractions(0, 16, max_denominator=4)] * 2)
def test_the_strength_requirement_stays(mass, old, new):
    before = weapon(mass=mass, size=old)
    after = resized_weapon(before, new)
    assert after.strength_requirement(8).number == before.strength_requirement(8).number


def test_a_giant_rat():
    bite, spit = RAT.natural_weapons
    assert resized_template(RAT, 50) == replace(
        RAT,
        power=8,
        absorption=6,
        agility=4,
        mass=(25, 75),
        height=(F("0.25"), F("0.4")),
        natural_weapons=(replace(bite, reach=F(5, 4)), spit),
    )


def test_attributes_move_by_the_guide_and_stay_within_their_ranges():
    odd = replace(RAT, power=14, absorption=F(1, 2), agility=1, height=None)
    giant = resized_template(odd, 50)
    assert (giant.power, giant.absorption, giant.agility, giant.height) == (16, F(7, 2), 0, None)


@pytest.mark.parametrize(
    ("resize", "part", "to", "word"),
    [
        (resized_template, human(mass=None), 5, "no mass range"),
        (resized_template, human(mass=(0, 0)), 5, "Its mass is 0"),
        (resized_template, RAT, 0, "must be above 0"),
        (resized_template, RAT, 10**9, "Its mass would be out of range"),
        (resized_template, replace(RAT, height=(1, 10**9)), 50, "Its height would be out"),
        (resized_weapon, weapon(mass=10**6), 16, "Its mass would be out of range"),
        (resized_weapon, weapon(reach=10**9), 9, "Its reach would be out of range"),
        (resized_weapon, SPEAR, 17, "Its size would be out of range"),
    ],
)
def test_what_cannot_be_resized_says_why(resize, part, to, word):
    with pytest.raises(Refused, match=word):
        resize(part, to)


def test_a_factor_multiplies_the_typical_mass():
    assert multiplied_template(RAT, 125) == resized_template(RAT, 50)


def test_attributes_that_met_the_end_of_their_range_are_named():
    odd = replace(RAT, power=14, agility=3)  # Agility gets to 0 exactly.
    assert held_back(odd, resized_template(odd, 50)) == ["power"]


def test_a_resized_mass_is_in_round_figures():
    thirty_pounds = F("13.6077711")
    assert resized_template(human(mass=(40, 100)), thirty_pounds).mass == (F("7.8"), F("19.4"))
    assert resized_weapon(replace(SPEAR, mass=F("0.45359237")), 7).mass == F("0.181")


@given(lengths, lengths, st.fractions(F(1, 1000), 10**5, max_denominator=10**6))
def test_rounding_keeps_a_range_in_order_and_its_middle_in_its_band(least, more, mass):
    low, high = resized_template(human(mass=(least, least + more), height=None), mass).mass
    assert 0 < low <= high
    assert abs(F(low + high, 2) / mass - 1) <= F(1, 200)
    assert size_row(F(low + high, 2)) == size_row(mass)
