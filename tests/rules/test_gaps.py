from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.gaps import exchange_rate, same_turns, show_gap
from rules.ruleset import BLOW_BY_BLOW, Ruleset

BASIC = Ruleset()


@pytest.mark.parametrize(
    ("first", "second", "unit", "text"),
    [
        (4, 6, "", "+2"),
        (1, Fraction(1, 2), "", "−½"),
        (10, Fraction("10.004"), "kg", "+4 g"),
        (Fraction("1.75"), Fraction("1.05"), "m", "−0.7 m"),
        (3, 4, "points", "+1 CP"),
        (0, Fraction(1, 70001), "points", "+1/70001 CP"),
        (Fraction(100, 701), 0, "", "≈−0.143"),
    ],
)
def test_a_gap_is_the_second_less_the_first(first, second, unit, text):
    assert show_gap(first, second, unit, BASIC) == text


@given(
    st.fractions(0, 1000, max_denominator=10**9),
    st.fractions(-1, 1, max_denominator=10**9),
    st.sampled_from(["", "kg", "m", "m/s", "s", "points"]),
)
def test_no_gap_is_rounded_away(first, gap, unit):
    assume(gap)
    text = show_gap(first, first + gap, unit, BASIC)
    assert ("+" in text) == (gap > 0)
    assert text.split()[0].strip("≈+−0.")


def test_prices_of_two_games_meet_in_points():
    dear = Ruleset(cp_unit=100)
    assert (exchange_rate(BASIC, dear), exchange_rate(dear, BASIC)) == (100, Fraction(1, 100))
    assert show_gap(3, 4, "points", dear) == "+100 CP"


def test_turns_are_the_same_only_in_one_system():
    assert same_turns(BASIC, Ruleset(budget=50))
    assert not same_turns(BASIC, Ruleset.of(preset=BLOW_BY_BLOW))
