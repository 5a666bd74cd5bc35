from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.explain import Term, Value
from rules.fight.odds import odds_of
from rules.fight.strikes import THROWS, Blow, Harm, Strike, blow_with, result_of
from tests.rules.fight.arena import game, named, sheet


def blow(attack, damage, sharpness=None, kind="blunt"):
    return Blow(
        "Test",
        "melee",
        Value("", [Term("", attack)]),
        Value("", [Term("", damage)]),
        sharpness,
        kind,
    )


@pytest.mark.parametrize(
    ("level", "result"),
    [("1/2", "success"), ("2/5", "half success"), ("-2/5", "half success"), ("-1/2", "failure")],
)
def test_a_half_success_lies_strictly_between_the_halves(level, result):
    assert result_of(Fraction(level)) == result


@pytest.mark.parametrize(
    ("dice", "harm"),
    [((5, 3), Harm(lasting=5)), ((4, 3), Harm(stun=5)), ((3, 3), Harm(stun=2)), ((2, 3), Harm())],
)
def test_harm_lasts_from_the_sharpness_and_a_half_success_halves_it_rounded_down(dice, harm):
    assert Strike(blow(4, 11, sharpness=2), sheet("Plain")).resolve(dice).harm == harm


def test_sharpness_0_lasts_even_on_a_half_success_below_0():
    strike = Strike(blow(Fraction(15, 4), 11, sharpness=0), sheet("Plain"))
    assert strike.resolve((3, 3)).harm == Harm(lasting=2)


@pytest.mark.parametrize(
    ("kind", "special", "harms"),
    [("cutting", True, [2, 6]), ("blunt", True, [3, 6]), ("cutting", False, [3, 6])],
)
def test_armor_protects_by_the_defenders_die(kind, special, harms):
    strike = Strike(blow(20, 12, kind=kind), sheet("Knight", game(special_armor=special)))
    assert [strike.resolve((1, face)).amount.number for face in (3, 4)] == harms


def test_missiles_meet_agility_and_melee_meets_the_best_parry():
    robber, knight = sheet("Robber"), sheet("Knight")
    defenses = [Strike(blow_with(named(robber, w)), knight).defense for w in ("Short Bow", "Knife")]
    assert [defense.number for defense in defenses] == [4, 8]


thirds = st.integers(0, 45).map(lambda n: Fraction(n, 3))


@given(thirds, thirds, st.none() | thirds)
def test_the_table_of_all_throws_agrees_with_resolving_each(attack, damage, sharpness):
    strike = Strike(blow(attack, damage, sharpness, "cutting"), sheet("Knight"))
    outcomes = {dice: strike.resolve(dice) for dice in THROWS}
    assert strike.table() == {dice: (o.result, o.harm) for dice, o in outcomes.items()}
    odds = odds_of(strike)
    assert odds.success + odds.half + odds.failure == 1
