from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.abilities import Ability, modifier_refusal
from rules.advice import oddities
from rules.body_parts import PARTS, in_brief, price_of_adding, with_part
from rules.body_plans import PLANS, blank_template, planned_template
from rules.game import Game
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.ruleset import Ruleset
from rules.sheet import untrained
from tests.factories import starter_file
from tests.rules import strategies

STARTER, EMPTY = starter_file(), Game(name="Empty")
masses = st.builds(
    lambda n, power: n * Fraction(10) ** power, st.integers(1, 99), st.integers(-9, 4)
)


def member(plan, mass=None, game=STARTER):
    template = planned_template("New", PLANS[plan], mass or PLANS[plan].mass, game)
    return untrained(replace(game, templates=(template,)), template)


def test_the_upright_plan_at_a_humans_mass_is_priced_and_built_like_the_published_human():
    sheet = member("upright")
    assert (sheet.cp.template.number, sheet.health.number, sheet.body.hands) == (3, 3, 2)
    assert (sheet.movement.ground.number, sheet.body.reach.number) == (6, 1)
    assert sheet.template.natural_weapons[0].ability == "Unarmed Combat"


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("mass", [Fraction(1, 10**6), Fraction(3, 100), None, 250, 10**6])
def test_each_plan_can_fight_and_move_and_draws_no_warning(plan, mass):
    sheet = member(plan, mass)
    assert sheet.attacks
    assert sheet.health.number >= 3
    assert sheet.body.hands == (2 if plan in ("upright", "machine") else 0)
    assert bool(sheet.movement.air.number) == (plan == "wings")
    assert list(oddities(sheet)) == []


def test_each_plan_at_its_usual_mass_leaves_a_new_character_points_to_spend():
    playable = [key for key, plan in PLANS.items() if plan.playable]
    assert all(member(plan).cp.remaining.number >= 5 for plan in playable)


def test_a_swimmer_is_fast_in_water_and_helpless_on_land_unless_the_game_has_no_swimming():
    assert [mode.number for mode in member("swimmer").movement[:2]] == [1, 12]
    dry = replace(EMPTY, abilities=(Ability(name="Laufen", role="running", athletic=True),))
    assert member("swimmer", game=dry).movement.ground.number == 9


def test_abilities_are_found_by_role_and_never_by_name():
    abilities = (
        Ability(name="Flight"),
        Ability(name="Vol", role="flying", restricted=True),
        Ability(name="Old", athletic=True, retired=True),
        Ability(name="Vigueur", athletic=True),
    )
    rows = member("wings", game=replace(EMPTY, abilities=abilities)).template.abilities
    assert {row.ability: row.modifier for row in rows} == {"Vol": 4, "Vigueur": 2}


@pytest.mark.parametrize("plan", PLANS)
def test_a_game_with_no_abilities_still_gets_a_body_that_moves_and_strikes(plan):
    sheet = member(plan, game=EMPTY)
    assert sheet.movement.travels
    assert sheet.attacks
    assert not sheet.template.abilities


@pytest.mark.parametrize(
    ("part", "mass", "reach", "price"),
    [
        ("bite", 70, Fraction(1, 2), 7),  # 1 for reach, and 6 for sharpness 2
        ("bite", 70 * 64, 2, 10),
        ("bite", Fraction(3, 100), 0, 6),
        ("claws", 70 * 8, 1, 7),  # 2 for reach, 4 for sharpness 3, and 1 for the pair
        ("hands", 70, 1, 15),  # free, but the refund of 15 ends
        ("hands", 70 * 8, 2, 20),  # a giant's are priced: 4 for reach, and 1 for the pair
        ("sting", None, 1, 7),  # no mass, but the power of a Human
    ],
)
def test_a_part_is_scaled_by_the_cube_root_of_the_mass(part, mass, reach, price):
    body = blank_template("Blank", mass)
    assert with_part(body, PARTS[part], STARTER).natural_weapons[0].reach == reach
    assert price_of_adding(PARTS[part], body, STARTER.rules) == price


def test_a_part_keeps_to_the_games_sharpness_and_takes_a_free_name():
    game = replace(EMPTY, rules=Ruleset(max_sharpness=1))
    twice = with_part(
        with_part(blank_template("B", 70), PARTS["horns"], game), PARTS["horns"], game
    )
    assert [(w.name, w.sharpness) for w in twice.natural_weapons] == [
        ("Horns", 1),
        ("Horns (2)", 1),
    ]


def test_a_part_strikes_as_the_templates_own_weapons_do_before_the_games():
    human = STARTER.template["Human"]
    dancer = replace(human, natural_weapons=(replace(human.natural_weapons[0], ability="Dance"),))
    assert with_part(dancer, PARTS["bite"], STARTER).natural_weapons[-1].ability == "Dance"


def test_a_part_in_brief():
    assert in_brief(PARTS["claws"]) == "×2, sharpness 3, reach ½\xa0m"
    assert in_brief(PARTS["shell"]) == "cover 4, absorption 2"


@settings(max_examples=40)
@given(strategies.rulesets, strategies.abilities, st.sampled_from(list(PLANS)), masses)
def test_in_any_game_a_plan_is_legal_and_each_part_costs_what_it_said(rules, abilities, plan, mass):
    game = replace(EMPTY, rules=rules, abilities=abilities)
    sheet = member(plan, mass, game)
    template = sheet.template
    assert sheet.movement.travels
    assert [each for each in oddities(sheet) if not each.startswith("Health is 1")] == []
    for row in template.abilities:
        assert not modifier_refusal(game.ability[row.ability].disability, row.modifier)
    if any(
        a.athletic and not (a.retired or a.disability or a.restricted or a.role) for a in abilities
    ):
        assert sheet.health.number > 1
    for part in PARTS.values():
        price = price_of_adding(part, template, rules)
        before, template = template, with_part(template, part, game)
        totals = [game.price_of(each).number for each in (before, template)]
        assert totals[1] - totals[0] == price
    assert list(template.objections(rules)) == []
    file = replace(game, rules=Ruleset(), templates=(template,))
    assert read_game(write_game(file))[0].templates == (template,)


def test_a_mass_in_pounds_gives_a_round_range():
    assert blank_template("Pup", Fraction("13.6077711")).mass == (
        Fraction("10.6"),
        Fraction("16.6"),
    )
