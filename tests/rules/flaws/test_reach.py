"""Whether an occupation can be held, against trying every character of a small game."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.abilities import Ability, TemplateAbility
from rules.character import Character, InventoryEntry
from rules.equipment import Gear, NaturalWeapon
from rules.flaws import flaws_of
from rules.game import Game
from rules.occupation import Occupation, Requirement
from rules.ruleset import Ruleset
from rules.sheet import make_sheet
from rules.template import Template
from rules.traits import Effect, Trait

HANDS = NaturalWeapon(name="Hands", reach=1, quantity=2, dexterity=0, free=True)
# It costs 0, and has nothing to give up but its hands.
PLAIN = Template(
    name="Plain", speed=2, agility=5, absorption=5, power=8, build_range=0, natural_weapons=(HANDS,)
)
LAW, ART, DEAF = Ability(name="Law"), Ability(name="Art"), Ability(name="Deaf", disability=True)
NAMES = ("Law", "Art", "Deaf")


def needs(level, *names):
    return Requirement(any_of=names or ("Law",), level=level)


def boost(amount, name="Gift", ability="Law", **fields):
    return Trait(name=name, effects=(Effect(ability=ability, amount=amount),), **fields)


def born_with(modifier, limit=None, ability="Law"):
    row = TemplateAbility(ability=ability, modifier=modifier, limit=limit)
    return replace(PLAIN, abilities=(row,))


def game_of(*requires, goal=None, others=(), rules=None, **lists):
    """The budget of 6 buys three levels, and no disability is allowed."""
    judge = Occupation(name="Judge", requires=requires, **goal or {})
    options = {"budget": 6, "max_disabilities": 0} | (rules or {})
    lists = {"abilities": (LAW, ART, DEAF), "templates": (PLAIN,)} | lists
    return Game(name="Small", rules=Ruleset.of(**options), occupations=(judge, *others), **lists)


def verdict(game):
    return next((flaw for flaw in flaws_of(game) if flaw.about == "Judge"), None)


ONE = {"max_disabilities": 1}
GIFT = (boost(1, restricted=True),)
CLERK = Occupation(name="Clerk", traits=("Gift",))
REACHABLE = {
    "the whole budget": game_of(needs(3)),
    "one ability for two needs": game_of(needs(3, "Art", "Law"), needs(3, "Law", "Deaf")),
    "any price, once in play": game_of(needs(8), goal={"starting": False}),
    "an inborn modifier": game_of(needs(4), templates=(born_with(2),)),
    "a bought trait": game_of(needs(4), traits=(boost(2, points=3),)),
    "its own trait": game_of(needs(4), traits=GIFT, goal={"traits": ("Gift",)}),
    "a second occupation": game_of(needs(4), traits=GIFT, others=(CLERK,)),
    "an item": game_of(needs(4), traits=GIFT, gear=(Gear(name="Wig", traits=("Gift",)),)),
    "an effect on None": game_of(
        needs(1), traits=(boost(1),), abilities=(replace(LAW, restricted=True),)
    ),
    "a required disability": game_of(needs(2, "Deaf"), rules=ONE),
}
UNREACHABLE = {
    "a level too many": game_of(needs(4)),
    "two needs": game_of(needs(3), needs(1, "Art")),
    "the level limit": game_of(needs(9), goal={"starting": False}),
    "the template's limit": game_of(needs(2), templates=(born_with(0, limit=1),)),
    "allowed levels": game_of(needs(1), abilities=(replace(LAW, allowed_levels=(4,)),)),
    "a restricted ability": game_of(needs(0), abilities=(replace(LAW, restricted=True),)),
    "an unpriced ability": game_of(needs(1), abilities=(replace(LAW, priced=False),)),
    "an unplayable template": game_of(
        goal={"templates": ("Beast",)},
        templates=(PLAIN, replace(PLAIN, name="Beast", playable=False)),
    ),
    "a lower build": game_of(needs(4), templates=(replace(PLAIN, build_range=1),)),
    "a disability": game_of(needs(5), rules=ONE),
    "lost hands": game_of(needs(6), rules=ONE | {"max_disability_points": None}),
    "a shorter reach": game_of(needs(4), rules={"individual_reach": True, "budget": 8}),
    "a dear trait": game_of(needs(4), traits=(boost(2, points=4),)),
    "a restricted trait": game_of(needs(4), traits=GIFT),
    "one occupation each": game_of(
        needs(4), traits=GIFT, others=(CLERK,), rules={"max_occupations": 1}
    ),
    "a trait's refund": game_of(needs(5), traits=(boost(1, points=-4),), rules=ONE),
    "a forbidden trait": game_of(needs(4), traits=(boost(1, points=-4),)),
    "too great a disability": game_of(needs(3, "Deaf"), rules=ONE | {"max_disability_points": 5}),
    "a forbidden disability": game_of(needs(2, "Deaf")),
}


@pytest.mark.parametrize("way", REACHABLE)
def test_an_occupation_is_reached_by(way):
    assert verdict(REACHABLE[way]) is None


@pytest.mark.parametrize("obstacle", UNREACHABLE)
def test_an_occupation_is_out_of_reach_for(obstacle):
    assert verdict(UNREACHABLE[obstacle]).code == "occupation_unreachable"


def test_the_words_give_the_cause():
    assert "10 CP, as Plain. The budget is 6 CP" in verdict(UNREACHABLE["a level too many"]).words
    assert "at least 7 CP" in verdict(UNREACHABLE["a dear trait"]).words
    assert "It needs Law 9" in verdict(UNREACHABLE["the level limit"]).words
    assert "only for Beast" in verdict(UNREACHABLE["an unplayable template"]).words


def test_a_puzzle_is_given_up_by_name_and_the_rest_are_still_checked(monkeypatch):
    monkeypatch.setattr("rules.flaws.MOST_STEPS", 10_000)
    gifts = tuple(boost(1, f"Gift {n}", points=1 + Fraction(n, 100)) for n in range(40))
    artist = Occupation(name="Artist", requires=(needs(9, "Art"),))
    found = [flaw.code for flaw in flaws_of(game_of(needs(8), traits=gifts, others=(artist,)))]
    assert found == ["occupation_unchecked", "occupation_unreachable"]


def some(things, most=2):
    return st.lists(things, max_size=most, unique=True).map(tuple)


@st.composite
def small_games(draw):
    rarely = st.sampled_from([False, False, False, True])
    abilities = tuple(
        replace(
            each,
            restricted=draw(rarely),
            priced=not draw(rarely),
            allowed_levels=draw(st.sampled_from([None, None, (2,), (1, 3)])),
        )
        for each in (LAW, ART, DEAF)
    )
    ability, gifts = st.sampled_from(NAMES), some(st.sampled_from(["Gift", "Curse"]), 1)
    effects = some(st.builds(Effect, ability=ability, amount=st.integers(-1, 2)))
    traits = tuple(
        Trait(name=name, points=draw(points), restricted=draw(rarely), effects=draw(effects))
        for name, points in (("Gift", st.integers(0, 4)), ("Curse", st.integers(-5, 1)))
    )
    inborn = tuple(
        TemplateAbility(
            ability=name,
            modifier=draw(st.integers(0 if name == "Deaf" else -1, 2)),
            limit=draw(st.sampled_from([None, 0, 1])),
        )
        for name in draw(some(ability))
    )
    template = replace(PLAIN, abilities=inborn, traits=draw(gifts))
    any_of = st.sampled_from([each for each in subsets(NAMES) if each])
    need = st.builds(Requirement, any_of=any_of, level=st.integers(1, 4))
    clerk = Occupation(
        name="Clerk", requires=draw(some(need, 1)), traits=draw(gifts), starting=not draw(rarely)
    )
    rules = {
        "budget": draw(st.integers(0, 6)),
        "max_level": 3,
        "max_disabilities": draw(st.sampled_from([0, 1, 2, None])),
        "max_disability_points": draw(st.sampled_from([0, 2, 5, 10, None])),
        "max_occupations": draw(st.sampled_from([1, None])),
    }
    return game_of(
        draw(need),
        *draw(some(need, 1)),
        goal={"traits": draw(gifts), "starting": not draw(rarely)},
        others=(clerk,) if clerk.traits else (),
        rules=rules,
        abilities=abilities,
        traits=traits,
        templates=(template,),
        gear=(Gear(name="Wig", traits=("Gift",)),) if draw(rarely) else (),
    )


def subsets(things):
    return [each for n in range(len(things) + 1) for each in combinations(things, n)]


def prices_of_holders(game):
    """Without their refunds."""
    for law, art, deaf, traits, others, items in product(
        *(range(4), range(4), range(5)),
        *map(subsets, (game.trait, list(game.occupation)[1:], game.item)),
    ):
        character = Character(
            name="Ada",
            template="Plain",
            abilities={"Law": law, "Art": art, "Deaf": deaf},
            traits=traits,
            occupations=("Judge", *others),
            inventory=tuple(InventoryEntry(item=name) for name in items),
            earned=0 if game.occupation["Judge"].starting else 1,
        )
        sheet = make_sheet(game, character)
        if {problem.code for problem in sheet.problems} <= {"over_budget"}:
            paid = sum(max(0, term.amount) for term in sheet.cp.traits.terms)
            yield sheet.cp.template.number + sheet.cp.abilities.number + paid


@settings(max_examples=30)
@given(small_games())
def test_it_is_reported_exactly_when_no_character_holds_it_unrefunded(game):
    least, flaw = min(prices_of_holders(game), default=None), verdict(game)
    if least is None:
        assert "CP" not in flaw.words
    elif game.occupation["Judge"].starting and least > game.rules.budget:
        assert f"at least {least} CP" in flaw.words
    else:
        assert flaw is None
