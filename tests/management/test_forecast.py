import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.rules.fight.arena import GAME_FILE

KNIGHT, PLAIN = "Knight at exactly capacity", "plain HUMAN"


def forecast(*args):
    out = StringIO()
    call_command("forecast", str(GAME_FILE), *args, stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


def test_it_prints_shares_that_add_up_and_the_same_for_the_same_seed():
    sides = "--party", KNIGHT, "--foes", PLAIN, PLAIN, PLAIN
    printed = forecast(*sides)
    assert printed["party"] + printed["foes"] + printed["undecided"] == pytest.approx(1, abs=1e-3)
    assert 0 < printed["margin"] <= 0.02
    assert printed == forecast(*sides, "--seed", "0") != forecast(*sides, "--seed", "1")


def test_a_character_fights_with_its_wounds():
    # The wolf has 7 damage and health 6. One stun recovers, which leaves it a single action.
    assert forecast("--party", KNIGHT, "--foes", "Wounded wolf")["party"] > 0.98


def test_the_sides_can_start_at_a_distance():
    sides = "--party", KNIGHT, "--foes", PLAIN
    near = forecast(*sides)
    assert near == forecast(*sides, "--distance", "0")
    # Each comes 6 m a round, so the sword is first within its 2 m in the fifth.
    assert forecast(*sides, "--distance", "60")["rounds"] >= 5 > near["rounds"]


@pytest.mark.parametrize("distance", ["-1", "far", "nan", "", "10001", "1e999", "3 kg"])
def test_a_bad_distance_is_refused(distance):
    with pytest.raises(CommandError, match="--distance: "):
        forecast("--party", KNIGHT, "--foes", PLAIN, f"--distance={distance}")


def test_a_name_that_is_not_there_gets_a_hint():
    with pytest.raises(CommandError, match='did you mean "Plain human"'):
        forecast("--party", "Plain hmuan", "--foes", KNIGHT)
