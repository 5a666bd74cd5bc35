from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fight.difficulty import Challenge

levels = st.fractions(-12, 12, max_denominator=4)


@pytest.mark.parametrize(
    ("ability", "challenge", "throws"),
    [
        (0, Challenge(0), (15, 6, 15)),
        (3, Challenge(0), (30, 3, 3)),
        (0, Challenge(5), (0, 1, 35)),
        (4, Challenge(10), (0, 0, 36)),
        (3, Challenge(5, helped=2), (15, 6, 15)),
        (3, Challenge(2, opposed=True, helped=1, hindered=2), (15, 6, 15)),
        # Half a point wins a tie, and a quarter does not.
        (Fraction(1, 2), Challenge(0), (21, 0, 15)),
        (Fraction(1, 4), Challenge(0), (15, 6, 15)),
    ],
)
def test_chances_count_the_36_throws(ability, challenge, throws):
    assert challenge.chances(ability) == tuple(Fraction(each, 36) for each in throws)


@given(levels, levels)
def test_one_sides_success_is_the_others_failure(own, theirs):
    mine = Challenge(theirs, opposed=True).chances(own)
    assert mine == Challenge(own, opposed=True).chances(theirs)[::-1]
    assert sum(mine) == 1
