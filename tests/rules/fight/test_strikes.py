from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.character import Build
from rules.explain import Term, Value
from rules.fight.odds import odds_of
from rules.fight.strikes import THROWS, Blow, Harm, Strike, blow_with, result_of
from rules.fight.tactics import POWERFUL, QUICK, Offense
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME, game, holding, named, sheet, two_blades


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


def rates(volley):
    return [(option.name, rate) for option, rate in volley.parts]


@pytest.mark.parametrize(
    ("preset", "tactic", "damage", "expected"),
    [
        (BASIC, QUICK, 0, [("Sword", 3), ("Knife", 1)]),
        (BASIC, POWERFUL, 0, [("Sword, powerful", 1)]),
        (BASIC, POWERFUL, 3, [("Sword", 1)]),
        (BLOWS, POWERFUL, 0, [("Sword, powerful", 1), ("Sword", 1), ("Knife", 1)]),
        (BLOWS, POWERFUL, 4, [("Sword", 1), ("Knife", 1)]),
        (BLOWS, QUICK, 6, [("Knife", 1)]),
        (BLOWS, QUICK, 7, []),
        (REAL_TIME, QUICK, 6, [("Sword", 3), ("Knife", 1)]),
        (REAL_TIME, POWERFUL, 7, [("Sword", 1)]),
    ],
)
def test_a_turn_holds_the_attacks_that_the_turn_system_allows(preset, tactic, damage, expected):
    offense = Offense(two_blades(preset), sheet("Plain", preset))
    assert rates(offense.volley(tactic, damage)) == expected


def test_a_weapon_is_not_its_own_secondary():
    knifer = sheet("Robber", inventory=holding(secondary="Knife"))
    assert rates(Offense(knifer, sheet("Plain")).volley(QUICK)) == [("Knife", 3)]


def test_a_difficult_weapon_attacks_once_however_many_actions_are_left():
    robber = sheet("Robber", BLOWS, inventory=holding(primary="Sword"))
    assert rates(Offense(robber, sheet("Plain", BLOWS)).volley(POWERFUL)) == [
        ("Sword, powerful", 1)
    ]


def test_a_sprite_cannot_hurt_a_knight_at_all_until_it_is_strong_enough():
    played = game()
    sprite = replace(played.template["Sprite"], speed=1)
    played = replace(played, templates=(*played.templates[:2], sprite))
    knight = sheet("Knight", played)
    assert Offense(sheet("Sprite", played, inventory=()), knight).harmless
    assert not Offense(sheet("Sprite", played, inventory=(), build=Build(power=2)), knight).harmless
