"""Traits, set prices and costs in a game file: its faults, its schema and its round trips."""

import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.exchange.gathering import game_file
from characters.exchange.wording import contents
from characters.storage.copier import add_game
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.numbers import exact
from rules.parts import kinds_of
from rules.report import game_report
from rules.traits import MOST_EFFECTS, MOST_HELD, MOST_TRAITS, Effect, Trait
from tests.exchange.samples import TRAITS, document
from tests.exchange.test_game_file import errors_of
from tests.exchange.test_properties import SCHEMA, quick, values_of

SPEEDY = {"to": "speed", "amount": 1}
MANY = [{"name": f"Gift {n}"} for n in range(MOST_TRAITS + 1)]
NAMES = [each["name"] for each in MANY]
EITHER = 'traits[0].effects[0].to: Give either "to" or "ability".'


def with_trait(**keys):
    return {"abilities": [{"name": "Law"}], "traits": [{"name": "Rank"} | keys]}


@pytest.mark.parametrize(
    ("lists", "error", "in_schema"),
    [
        (with_trait(effects=[{"amount": 1}]), EITHER, False),
        (with_trait(effects=[SPEEDY | {"ability": "Law"}]), EITHER, False),
        (with_trait(effects=[{"to": "speed"}]), "traits[0].effects[0].amount: this key", True),
        (with_trait(effects=[SPEEDY | {"to": "luck"}]), "traits[0].effects[0].to: Choose", True),
        (with_trait(effects=[SPEEDY | {"amount": 21}]), "traits[0].effects[0].amount: ", True),
        (
            with_trait(effects=[{"ability": "Laws", "amount": 1}]),
            'traits[0].effects[0].ability: no ability "Laws"; did you mean "Law"?',
            False,
        ),
        (with_trait(uses=0), "traits[0].uses: ", True),
        (
            with_trait(effects=[SPEEDY] * (MOST_EFFECTS + 1)),
            "traits[0].effects: has 21 entries; the limit is 20.",
            True,
        ),
        ({"traits": MANY}, "traits: has 501 entries; the limit is 500.", True),
        (
            {"traits": MANY[:60], "gear": [{"name": "A", "traits": NAMES[: MOST_HELD + 1]}]},
            "gear[0].traits: has 51 names; the limit is 50.",
            True,
        ),
        (
            with_trait() | {"gear": [{"name": "A", "traits": ["Rank", "Rnak"]}]},
            'gear[0].traits[1]: no trait "Rnak"',
            False,
        ),
        (
            with_trait() | {"gear": [{"name": "A", "traits": ["Rank", "rank"]}]},
            'gear[0].traits: "Rank" is listed twice.',
            False,
        ),
        ({"weapons": [{"name": "A", "fixed_points": -1}]}, "weapons[0].fixed_points: ", True),
        ({"gear": [{"name": "A", "cost": -1}]}, "gear[0].cost: ", True),
        (
            with_trait()
            | {"gear": [{"name": "A", "traits": ["Rank"]}], "private": {"traits": ["Rank"]}},
            'private.traits: "Rank" cannot be private: "A" uses it.',
            False,
        ),
    ],
)
def test_a_fault_is_given_with_its_place(lists, error, in_schema):
    (message,) = errors_of(document(**lists))
    assert message.startswith(error)
    assert SCHEMA.is_valid(document(**lists)) != in_schema


def test_a_preview_counts_the_traits():
    assert "13 abilities, 6 traits, 2 templates" in contents(TRAITS)


def _some(part, *names):
    return {name: values_of(kinds_of(part)[name]) for name in names if name in kinds_of(part)}


ABILITIES = st.sampled_from(list(TRAITS.ability))
TARGETS = values_of(kinds_of(Effect)["to"]).filter(bool)
EFFECTS = st.builds(Effect, ability=ABILITIES, amount=st.integers(-20, 20)) | st.builds(
    Effect, to=TARGETS, amount=st.integers(-20, 20)
)
HELD = st.lists(st.sampled_from(list(TRAITS.trait)), unique=True, max_size=3)


@st.composite
def games(draw):
    """The example, with other traits on everything, and other set prices and costs."""

    def altered(part, **values):
        return replace(part, **{name: draw(each) for name, each in values.items()})

    figures = _some(Trait, "description", "restricted", "uses") | {
        "points": st.fractions(-50, 50, max_denominator=7).map(exact),
        "effects": st.lists(EFFECTS, max_size=3).map(tuple),
    }
    lists = {
        name: tuple(
            altered(each, traits=HELD.map(tuple), **_some(type(each), "fixed_points", "cost"))
            for each in getattr(TRAITS, name)
        )
        for name in ("templates", "occupations", "weapons", "armor", "gear")
    }
    bought = HELD.map(lambda names: tuple(each for each in TRAITS.trait if each in names))
    return replace(
        TRAITS,
        traits=tuple(altered(each, **figures) for each in TRAITS.traits),
        characters=tuple(altered(each, traits=bought) for each in TRAITS.characters),
        **lists,
    )


@settings(quick, max_examples=15, suppress_health_check=list(HealthCheck))
@given(game=games())
def test_any_traits_come_back_from_a_file_and_from_the_database(db, game):
    written = write_game(game)
    assert read_game(written) == (game, [])
    SCHEMA.validate(json.loads(written))
    again, _ = read_game(write_game(game_file(add_game(game, None), None)))
    assert replace(again, characters=()) == replace(game, characters=())
    assert game_report(again) == game_report(game)
