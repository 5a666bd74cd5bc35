"""Suggested builds in a game that has traits."""

from dataclasses import replace

from hypothesis import given, settings

from rules.character import Character
from rules.sheet import make_sheet
from rules.suggest.builds import equip, suggest
from rules.traits import Effect, Trait
from tests.factories import starter_file, without_traits
from tests.rules.strategies import likely_games_with_traits
from tests.rules.suggest.test_promises import aims, check_build, problems, seeds

PLAIN = without_traits(starter_file())
KNIGHT = Character(name="Ada", template="Human", occupations=("Knight",))


def trait(name, to, amount=1, **more):
    return Trait(name=name, effects=(Effect(to=to, amount=amount),), **{"points": 2} | more)


@settings(max_examples=400)
@given(likely_games_with_traits, aims, seeds)
def test_no_trait_brings_a_problem(game, aim, seed):
    check_build(game, aim, seed)
    (old,) = game.characters
    new = equip(game, old, aim, seed).character
    assert problems(make_sheet(game, new)) <= problems(make_sheet(game, old))


def test_it_sometimes_buys_one_that_fits_and_otherwise_builds_as_without():
    traits = (
        trait("Hardy", "health"),
        trait("Quick", "agility"),
        trait("Dear", "health", points=12),
        trait("Inborn", "health", restricted=True),
        trait("Old", "health", retired=True),
        trait("Frail", "health", -1, points=-2),
    )
    game = replace(PLAIN, traits=traits)
    builds = [suggest(game, KNIGHT, "tough", seed).character for seed in range(12)]
    assert {each.traits for each in builds} == {(), ("Hardy",)}
    for seed, built in enumerate(builds):
        assert built.traits or built == suggest(PLAIN, KNIGHT, "tough", seed).character
