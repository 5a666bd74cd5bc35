"""Each problem's remedy ends it, and says what it does."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.character import Build, Character, InventoryEntry
from rules.remedies import lighten, remedies
from rules.sheet import make_sheet
from tests.factories import starter_file, without_traits
from tests.rules.strategies import games, likely_games, likely_games_with_traits

STARTER = starter_file()
# Only a game master can mend an entry, a ruling or a budget that no species fits.
MAY_HAVE_NONE = {"over_budget", "template_unplayable", "invalid_value", "occupation_count"}


def human(items=(), rules=None, **choices):
    rows = tuple(InventoryEntry(item=name, state=state) for name, state in items)
    character = Character(name="Ada", inventory=rows, **{"template": "Human"} | choices)
    return make_sheet(replace(STARTER, rules=replace(STARTER.rules, **rules or {})), character)


def labels(sheet):
    return [r.label for each in sheet.problems for r in remedies(sheet, each, STARTER.templates)]


@settings(max_examples=300)
@given(st.one_of(games, likely_games, likely_games_with_traits))
def test_a_remedy_ends_its_problem(game):
    sheet = make_sheet(game, game.characters[0])
    for problem in sheet.problems:
        found = remedies(sheet, problem, game.templates)
        assert found or problem.code in MAY_HAVE_NONE
        for remedy in found:
            assert remedy.label[0].isupper()
            left = make_sheet(game, remedy.character).problems
            assert (problem.code, problem.place, problem.about) not in [
                (each.code, each.place, each.about) for each in left
            ]


@settings(max_examples=200)
@given(st.one_of(games.map(without_traits), likely_games))
def test_what_is_stored_leaves_a_load_that_does_not_slow(game):
    sheet = make_sheet(game, game.characters[0])
    remedy = lighten(sheet)
    after = make_sheet(game, remedy.character) if remedy else sheet
    bare = make_sheet(game, replace(sheet.character, inventory=()))
    assert after.effective_speed.number == bare.effective_speed.number
    assert after.movement.ground.number == bare.movement.ground.number
    assert after.cp.equipment.number == sheet.cp.equipment.number


def test_gear_is_stored_even_when_coins_alone_are_too_heavy():
    laden = human([("Chainmail Shirt", "worn")], {"coin_mass": 1}, coins=15)
    assert lighten(laden).label == "Store the Chainmail Shirt"


KNIGHT = {"Law": 3, "One-handed Weapons": 2}


# Levels cost 1, 3, 6, 10, 15, 21…, and a Human leaves 22 of the 25 CP.
@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        (
            {"occupations": ("Knight",)},
            ["Buy Law 3 and One-handed Weapons 2 (9 CP)", "Give up Knight"],
        ),
        (
            {"occupations": ("Knight",), "items": [("Spear", "primary")]},
            ["Buy Law 3 and Two-handed Weapons 2 (9 CP)", "Give up Knight"],
        ),
        ({"occupations": ("Captain",)}, ["Give up Captain"]),
        ({"abilities": {"Art": 6, "Dance": 2}}, ["Lower Dance to 1 (2 CP back)"]),
        (
            {"occupations": ("Knight",), "abilities": KNIGHT | {"Art": 5}},
            ["Lower Art to 4 (5 CP back)"],
        ),
        ({"abilities": {"Art": 8}}, ["Lower Art to 6 (15 CP back)"]),
        (
            {"abilities": {"Art": 6}, "speed_bonus": 1},
            ["Lower Art to 5 (6 CP back)", "Give up the speed bonus (5 CP back)"],
        ),
        ({"abilities": {"Flight": 2}}, ["Drop Flight"]),
        (
            {"abilities": {"Art": 5}, "rules": {"max_level": 3}},
            ["Lower Art to 3 (9 CP back)"],
        ),
        ({"abilities": {"Art": Fraction(5, 2)}}, ["Round to whole numbers (1½ CP back)"]),
        ({"build": Build(power=2)}, ["Set the power build to +1 (4 CP back)"]),
        ({"mass": 300}, ["Set the mass to 100 kg"]),
        (
            {"items": [("Spear", "primary"), ("Tower Shield", "worn")]},
            ["Put away the Tower Shield"],
        ),
        (
            {"abilities": {"Deaf": 1, "Lame": 2}, "rules": {"max_disabilities": 1}},
            ["Drop Deaf (1 CP)"],
        ),
        (
            {"rules": {"min_occupations": 1}, "abilities": {"Medicine": 3}},
            ["Take Physician, with Science 1 (1 CP)"],
        ),
    ],
)
def test_a_remedy_says_what_it_does_and_its_price(choices, expected):
    assert labels(human(**choices)) == expected


def test_a_creature_that_is_not_for_players_becomes_one_that_is():
    sheet = human(template="Wolf")
    problem = next(each for each in sheet.problems if each.code == "template_unplayable")
    (remedy,) = remedies(sheet, problem, STARTER.templates)
    assert make_sheet(STARTER, remedy.character).problems == ()
    assert remedies(sheet, problem, []) == []


def test_gear_is_stored_before_arms():
    # A Human carries 10 kg freely. Sword and mail come to just that.
    arms = [("Sword", "primary"), ("Chainmail Shirt", "worn")]
    assert lighten(human(arms)) is None
    assert lighten(human([*arms, ("Rope", "carried")])).label == "Store the Rope"


def test_only_as_many_are_given_up_as_the_allowance_asks():
    bags = InventoryEntry(item="Saddlebags", quantity=28, state="stored")  # 1 CP each, against 25
    sheet = human(occupations=("Farmer",), abilities={"Agriculture": 2})
    sheet = make_sheet(STARTER, replace(sheet.character, inventory=(bags,)))
    assert labels(sheet) == ["Give up 3 × Saddlebags (3 CP of the allowance)"]
