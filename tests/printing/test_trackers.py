from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.printing.mats import TRACKERS, mat
from characters.printing.typesetter import typeset
from rules.ruleset import Ruleset
from rules.trackers import MOST_ACTIONS, MOST_HEALTH, deal
from rules.turns import condition
from tests.printing.samples import pages, with_health


@pytest.mark.parametrize(
    ("health", "speed", "points"),
    [
        (7, 3, {3: 3, 2: 3, 1: 1}),
        (1, 3, {3: 1, 2: 0, 1: 0}),
        (30, 0, {1: 30}),
        (4, -1, {0: 4}),
        (Fraction(7, 2), Fraction(5, 2), {2: 2, 1: Fraction(3, 2)}),
    ],
)
def test_health_is_dealt_from_the_top_action_down(health, speed, points):
    assert {group.action: group.points for group in deal(health, speed).groups} == points


@given(st.fractions(1, MOST_HEALTH, max_denominator=4), st.integers(0, MOST_ACTIONS))
def test_the_mat_always_agrees_with_the_penalty(health, speed):
    dealt = deal(health, speed)
    cells = [cell for group in dealt.groups for cell in group.cells]
    assert cells[-1] == health == sum(group.points for group in dealt.groups)
    for damage in cells:
        lost = sum(each.lost_at is not None and damage >= each.lost_at for each in dealt.groups)
        assert (
            lost
            == condition(health, dealt.actions, damage, Ruleset.of("blow-by-blow")).penalty.number
        )


@pytest.mark.parametrize("tracker", TRACKERS)
def test_every_mat_fits_a_page_and_has_all_its_places(tracker):
    cases = [
        (health, speed) for health in (1, 30, MOST_HEALTH) for speed in (-1, 0, 5, MOST_ACTIONS)
    ]
    texts = pages(typeset("Mats", [mat(with_health(*case), tracker) for case in cases], "letter"))
    for (health, _), page in zip(cases, texts, strict=True):
        for words in (TRACKERS[tracker].lower(), f"health {health} ", "secondary", "extra defense"):
            assert words in page


def test_the_calendar_numbers_its_cells_by_damage():
    [page] = pages(typeset("Mat", [mat(with_health(7, 3), "calendar")], "a4"))
    assert (
        "3 lost at 3 damage 0 1 2 3 2 lost at 6 damage 4 5 6 1 kept until out 7 "
        "0 no actions left out out"
    ) in page


def test_too_much_health_for_counters_gets_a_mat_for_the_pencil():
    [page] = pages(typeset("Mat", [mat(with_health(10**9, 2), "racetrack")], "a4"))
    assert "toughness 500000000" in page
    assert "in pencil" in page
