"""Plans: their prices, what stands in their way, and what one press buys of them."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.abilities import Ability
from rules.equipment import Gear
from rules.occupation import Occupation, Requirement
from rules.plans.buying import affordable
from rules.plans.goals import Goal
from rules.plans.stages import plan_of, planned
from rules.report import sheet_report
from rules.sheet import make_sheet
from rules.traits import Effect, Trait
from tests.rules.builders import human, sheet_of, weapon
from tests.rules.strategies import games, likely_games, likely_games_with_traits

LAW, ART = Requirement(any_of=("Law",), level=3), Requirement(any_of=("Art", "Music"), level=2)
ENTRIES = (
    *(Ability(name=name) for name in ("Law", "Art", "Music")),
    Ability(name="Magic", restricted=True),
    Ability(name="Runes", allowed_levels=(2, 4)),
    Ability(name="Latin", retired=True),
    Ability(name="Wit", priced=False),
    Trait(name="Luck", points=4),
    Trait(name="Royal", points=4, restricted=True),
    Trait(name="Timid", points=-2),
    Trait(name="Learned", restricted=True, effects=(Effect(ability="Law", amount=1),)),
    Trait(name="Outlaw", points=1, effects=(Effect(ability="Law", amount=-2),)),
    Occupation(name="Captain", requires=(LAW, ART), starting=False),
    Occupation(name="Clerk", traits=("Learned",)),
    Occupation(name="Judge", requires=(LAW,)),
    Occupation(name="Sage", retired=True),
    Occupation(name="Steed", templates=("Horse",)),
)
CAPTAIN, LUCK = Goal(occupation="Captain"), Goal(trait="Luck")


def saving(*goals, left=0, rules=None, **choices):
    """Someone in play with so many points unspent."""
    choices = {"in_play": True, "entries": ENTRIES, "template": human({}), "plan": goals} | choices
    spent = sheet_of(rules=rules, **choices).cp.total.number
    return sheet_of(rules={"budget": spent + left} | (rules or {}), **choices)


def bought(sheet):
    return affordable(sheet, plan_of(sheet))


def test_an_occupation_costs_its_cheapest_levels_less_what_is_unspent():
    plan = plan_of(saving(CAPTAIN, LUCK, left=2, abilities={"Music": 1}))
    captain, luck = plan.stages
    assert captain.levels == {"Law": 3, "Music": 2}
    assert (captain.price.number, captain.away.number) == (6 + 2, 6)
    assert (luck.price.number, luck.away.number, plan.price.number) == (4, 10, 12)


def test_levels_that_two_goals_share_are_paid_for_once():
    plan = plan_of(saving(Goal(ability="Law", levels=2), Goal(occupation="Judge")))
    assert [each.price.number for each in plan.stages] == [3, 3]


def test_a_higher_priority_goes_first():
    plan = plan_of(saving(CAPTAIN, replace(LUCK, priority=1)))
    assert [(str(each.goal), each.away.number) for each in plan.stages] == [
        ("Luck", 4),
        ("Captain", 13),
    ]


@pytest.mark.parametrize(("most", "replaces", "law"), [(None, "", 2), (2, "", 2), (1, "Clerk", 3)])
def test_an_occupation_is_replaced_only_at_the_limit_and_takes_its_help_along(most, replaces, law):
    rules = {"max_occupations": most}
    sheet = saving(Goal(occupation="Judge"), occupations=("Clerk",), rules=rules)
    (stage,) = plan_of(sheet).stages
    assert (stage.replaces, stage.levels) == (replaces, {"Law": law})
    assert ("Clerk" in planned(sheet.game, sheet.character).occupations) == (not replaces)


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        (Goal(ability="Law", levels=6), "The game allows 5 levels of Law."),
        (Goal(ability="Art", levels=2), "Human allows 1 level of Art."),
        (Goal(ability="Magic", levels=1), "Human has no Magic."),
        (Goal(ability="Wit", levels=1), "Wit cannot be bought in this game."),
        (Goal(ability="Runes", levels=3), "Runes can only be bought at 2 or 4."),
        (Goal(ability="Latin", levels=1), "Latin is retired."),
        (Goal(ability="Music", levels=Fraction(1, 2)), "This game allows only whole levels."),
        (Goal(trait="Royal"), "Royal is restricted."),
        (Goal(trait="Timid"), "Timid is a disability, so there is nothing to save for."),
        (Goal(trait="Outlaw"), "It would bring a problem. Judge needs Law 3; you have 1."),
        (Goal(occupation="Sage"), "Sage is retired."),
        (Goal(occupation="Steed"), "Steed is only for Horse, not Human."),
    ],
)
def test_a_goal_out_of_reach_says_why_and_is_passed_over(goal, why):
    choices = {"template": human({"Art": (0, 1)}), "abilities": {"Law": 3}}
    rules = {"max_level": 5, "fractions": False, "max_occupations": None}
    sheet = saving(goal, LUCK, left=50, rules=rules, occupations=("Judge",), **choices)
    assert plan_of(sheet).stages[0].obstacle.startswith(why)
    purchase = bought(sheet)
    assert (purchase.things, purchase.price, purchase.character.plan) == (("Luck",), 4, (goal,))


@pytest.mark.parametrize(
    ("left", "things", "price", "goals_left"),
    [
        (0, (), 0, 2),
        (4, ("Law 2", "Art 1"), 4, 2),
        (8, ("Law 3", "Art 1"), 7, 2),
        (12, ("Law 3", "Art 2", "Captain"), 9, 1),
        (13, ("Law 3", "Art 2", "Luck", "Captain"), 13, 0),
    ],
)
def test_goals_are_bought_in_order_and_levels_part_of_the_way(left, things, price, goals_left):
    purchase = bought(saving(CAPTAIN, LUCK, left=left))
    assert (purchase.things, purchase.price) == (things, price)
    assert len(purchase.character.plan) == goals_left


def test_what_is_saved_for_one_goal_is_not_spent_on_a_later_one():
    assert not bought(saving(LUCK, Goal(ability="Law", levels=1), left=3)).things


def test_part_of_the_way_stops_only_at_allowed_levels():
    assert bought(saving(Goal(ability="Runes", levels=4), left=9)).things == ("Runes 2",)


def test_a_vast_level_limit_is_not_counted_through():
    sheet = saving(Goal(ability="Law", levels=10**8), left=7, rules={"max_level": 10**8})
    assert bought(sheet).things == ("Law 3",)


def test_a_new_character_can_plan_a_later_occupation_but_not_take_it():
    sheet = saving(CAPTAIN, left=9, in_play=False)
    purchase = bought(sheet)
    assert plan_of(sheet).price.number == 9
    assert (purchase.things, purchase.waiting) == (("Law 3", "Art 2"), CAPTAIN)
    assert "closed to new characters" in purchase.why


def test_before_play_an_occupation_waits_if_its_allowance_is_too_small():
    entries = (*ENTRIES, Occupation(name="Monk", allowance=0))
    armed = {"items": [(weapon(sharpness=1), "stored")], "entries": entries}
    monk = Goal(occupation="Monk")
    assert bought(saving(monk, in_play=False, **armed)).waiting == monk
    assert bought(saving(monk, **armed)).things == ("Monk",)


def test_a_thing_in_use_counts_toward_an_occupation():
    book = Gear(name="Book", traits=("Learned",))
    for state, law in (("carried", 2), ("stored", 3)):
        sheet = saving(Goal(occupation="Judge"), items=[(book, state)])
        assert plan_of(sheet).stages[0].levels == {"Law": law}


def test_a_game_masters_character_waits_for_nothing():
    assert bought(saving(LUCK, npc=True)).things == ("Luck",)


def test_a_reached_goal_costs_nothing_and_goes_with_the_next_purchase():
    sheet = saving(Goal(ability="Law", levels=1), LUCK, left=4, abilities={"Law": 2})
    assert plan_of(sheet).stages[0].reached
    assert bought(sheet).character.plan == ()


@st.composite
def planners(draw):
    game = draw(st.one_of(games, likely_games, likely_games_with_traits))
    goals = [Goal(ability=each.name, levels=n) for each in game.abilities for n in (1, 2, 4)]
    others = [Goal(trait=each.name) for each in game.traits]
    others += [Goal(occupation=each.name) for each in game.occupations]
    goal = st.sampled_from(goals) | st.sampled_from(others or goals)
    character = replace(game.characters[0], plan=tuple(draw(st.lists(goal, max_size=5))))
    debt = max(0, -make_sheet(game, character).cp.remaining.number)
    earned = character.earned + draw(st.sampled_from([0, debt, debt + 2, debt + 7, debt + 40]))
    return make_sheet(game, replace(character, earned=earned))


@settings(max_examples=100)
@given(planners())
def test_a_plan_changes_nothing_and_costs_the_difference(sheet):
    without = make_sheet(sheet.game, replace(sheet.character, plan=()))
    assert sheet_report(sheet) == sheet_report(without)
    after = make_sheet(sheet.game, planned(sheet.game, sheet.character))
    assert plan_of(sheet).price.number == after.cp.total.number - sheet.cp.total.number


@settings(max_examples=200)
@given(planners())
def test_a_purchase_is_paid_for_and_brings_no_problem(sheet):
    purchase = bought(sheet)
    after = make_sheet(sheet.game, purchase.character)
    assert purchase.price == after.cp.total.number - sheet.cp.total.number >= 0
    assert {(p.code, p.about) for p in after.problems} <= {
        (p.code, p.about) for p in sheet.problems
    }
    if not purchase.things:
        assert purchase.character == sheet.character
    elif not sheet.character.npc:
        assert after.cp.remaining.number >= 0
    assert all(after.ratings[name].levels >= was.levels for name, was in sheet.ratings.items())


@settings(max_examples=100)
@given(planners())
def test_earning_what_the_last_goal_lacks_buys_the_planned_character(sheet):
    lacking = max((each.away.number for each in plan_of(sheet).stages), default=0)
    richer = replace(sheet.character, earned=sheet.character.earned + lacking, in_play=True)
    got = bought(make_sheet(sheet.game, richer)).character
    wanted = planned(sheet.game, richer)
    assert (got.abilities, got.traits) == (wanted.abilities, wanted.traits)
    assert set(got.occupations) == set(wanted.occupations)
