from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.printing.mats import TRACKERS, mat
from characters.printing.typesetter import typeset
from rules.ruleset import Ruleset
from rules.trackers import MOST_ACTIONS, MOST_HEALTH, health_by_action, stages
from rules.turns import condition, is_out, is_reduced
from tests.printing.samples import pages, with_health

REAL_TIME = "hack-and-slash"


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
    assert {
        group.action: group.points for group in health_by_action(health, speed).groups
    } == points


@given(st.fractions(1, MOST_HEALTH, max_denominator=4), st.integers(0, MOST_ACTIONS))
def test_the_mat_always_agrees_with_the_penalty(health, speed):
    shares = health_by_action(health, speed)
    cells = [cell for group in shares.groups for cell in group.cells]
    assert cells[-1] == health == sum(group.points for group in shares.groups)
    for damage in cells:
        lost = sum(each.lost_at is not None and damage >= each.lost_at for each in shares.groups)
        assert (
            lost
            == condition(health, shares.actions, damage, Ruleset.of("blow-by-blow")).penalty.number
        )


@pytest.mark.parametrize("tracker", TRACKERS)
def test_every_mat_fits_a_page_and_has_all_its_places(tracker):
    cases = [
        (health, speed) for health in (1, 30, MOST_HEALTH) for speed in (-1, 0, 5, MOST_ACTIONS)
    ]
    sheets = [with_health(*case, preset="blow-by-blow") for case in cases]
    sheets += [with_health(health, 2) for health in (1, MOST_HEALTH)]
    sheets += [with_health(health, 2, preset=REAL_TIME) for health in (1, MOST_HEALTH // 2)]
    sheets += [with_health(3, 2, preset=REAL_TIME, out_above=0)]
    texts = pages(typeset("Mats", [mat(sheet, tracker) for sheet in sheets], "letter"))
    for sheet, page in zip(sheets, texts, strict=True):
        health = f"health {sheet.health.number} "
        for words in (TRACKERS[tracker].lower(), health, "secondary", "extra defense"):
            assert words in page


def test_the_calendar_numbers_its_cells_by_damage():
    [page] = pages(
        typeset("Mat", [mat(with_health(7, 3, preset="blow-by-blow"), "calendar")], "a4")
    )
    assert (
        "3 lost at 3 damage 0 1 2 3 2 lost at 6 damage 4 5 6 1 kept until out 7 "
        "0 no actions left out out"
    ) in page


@pytest.mark.parametrize(
    ("preset", "words"),
    [("blow-by-blow", "toughness 500000000"), (REAL_TIME, "out above 2000000000")],
)
def test_too_much_health_for_counters_gets_a_mat_for_the_pencil(preset, words):
    [page] = pages(typeset("Mat", [mat(with_health(10**9, 2, preset=preset), "racetrack")], "a4"))
    assert words in page
    assert "keep the damage in pencil" in page


@pytest.mark.parametrize(
    ("health", "rules", "places"),
    [
        (6, {}, {"Well": "1 2", "Hurt": "3 4 5 6"}),
        (1, {}, {"Well": "", "Hurt": "1"}),
        (3, {"preset": REAL_TIME}, {"Well": "1", "Slowed": "2 3", "Reduced": "4 5 6"}),
        (
            4,
            {"preset": REAL_TIME, "reduced_above": "1/2", "out_above": 1},
            {"Well": "1 2", "Slowed and reduced": "3 4"},
        ),
        (2, {"preset": REAL_TIME, "slowed_above": 3}, {"Well": "1 2", "Reduced": "3 4"}),
    ],
)
def test_a_mat_has_the_games_own_conditions(health, rules, places):
    groups = mat(with_health(health, 2, **rules), "calendar")["groups"]
    assert {g["stop"]: " ".join(cell["label"] for cell in g["cells"]) for g in groups} == places


@given(
    st.fractions(1, 20, max_denominator=4),
    st.sampled_from(["basic", REAL_TIME]),
    *[st.fractions(0, 3, max_denominator=4)] * 3,
)
def test_the_stages_always_agree_with_the_condition(health, preset, slowed, reduced, out):
    rules = Ruleset.of(preset, slowed_above=slowed, reduced_above=reduced, out_above=out)
    cells = [(cell, stage.passed) for stage in stages(health, rules) for cell in stage.cells]
    assert [cell for cell, _ in cells] == [n for n in range(1, 62) if not is_out(health, n, rules)]
    for damage, passed in cells:
        assert condition(health, 2, damage, rules).state == ("hurt" if passed else "well")
        assert ("reduced_above" in passed) == (
            rules.real_time and is_reduced(health, damage, rules)
        )


@pytest.mark.parametrize(
    ("tracker", "words"),
    [
        ("pools", "only reduced actions 3 points"),
        ("branches", "4 5 6 out above 6 damage"),
        ("calendar", "4 5 6 out above 6 damage out out"),
        ("racetrack", "0 1 2 3 4 5 6 out out"),
    ],
)
def test_in_real_time_every_mat_goes_on_to_twice_health(tracker, words):
    [page] = pages(typeset("Mat", [mat(with_health(3, 2, preset=REAL_TIME), tracker)], "a4"))
    assert words in page
    assert "toughness" not in page
