"""Traits: who has them, when they work, what they cost and what they move."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings

from characters.display.presentation import Presentation
from rules.advice import immobility, oddities
from rules.character import Adjustment, Build, Character, InventoryEntry
from rules.equipment import Armor, Gear
from rules.fight.fighters import Fighter
from rules.occupation import Occupation, Requirement
from rules.problems import occupation_lacks
from rules.remedies import lighten, remedies
from rules.sheet import make_sheet
from rules.traits import Effect, Trait
from tests.rules.builders import codes, human, sheet_of, weapon
from tests.rules.strategies import games


def trait(name, points=0, **amounts):
    """A capital names an ability."""
    effects = tuple(
        Effect(ability=on, amount=n) if on[0].isupper() else Effect(to=on, amount=n)
        for on, n in amounts.items()
    )
    return Trait(name=name, points=points, effects=effects)


# A Human costs 3 CP, and has health 3, agility 4 and power 8.
HARDY, CLUMSY, MEEK = (
    trait("Hardy", 4, health=1),
    trait("Clumsy", -3, agility=-1),
    trait("Meek", -1),
)
RANK = trait("Rank", 3, Law=1)
VENOM = replace(trait("Venom", 5, health=1), restricted=True)
TRAITS = [HARDY, CLUMSY, MEEK, RANK, VENOM]
GIVES = {"traits": ("Hardy",)}
BLADE = weapon(reach=1, **GIVES)  # 2 CP for its reach
VEST = Armor(name="Vest", cover=1, absorption=1, mass=0, **GIVES)  # 1 CP
CHARM = Gear(name="Charm", points=1, **GIVES)
GUARD = Occupation(name="Guard", **GIVES)
JUDGE = Occupation(name="Judge", requires=(Requirement(any_of=("Law",), level=3),))


def sheet(*template, entries=(), **choices):
    return sheet_of(*template, entries=[*TRAITS, GUARD, JUDGE, *entries], **choices)


def labels(flawed):
    return [r.label for each in flawed.problems for r in remedies(flawed, each, [])]


@pytest.mark.parametrize(
    ("choices", "template", "traits"),
    [({"template": human(**GIVES)}, 7, 0), ({"occupations": ("Guard",)}, 3, 0), (GIVES, 3, 4)],
)
def test_a_template_s_an_occupation_s_and_a_bought_one(choices, template, traits):
    hardy = sheet(**choices)
    assert hardy.health.number == 4
    assert ("Hardy", 1) in [term[:2] for term in hardy.health.terms]
    assert (hardy.cp.template.number, hardy.cp.traits.number) == (template, traits)
    assert hardy.cp.total.number == template + traits


@pytest.mark.parametrize(
    ("item", "price", "working"),
    [(BLADE, 6, {"primary", "secondary"}), (VEST, 5, {"worn"}), (CHARM, 5, {"carried"})],
)
def test_an_item_s_works_only_in_use_and_adds_to_its_price(item, price, working):
    for state in item.states:
        holder = sheet(items=[(item, state)])
        assert holder.health.number == (4 if state in working else 3)
        assert (holder.cp.equipment.number, holder.cp.total.number) == (price, 3)


@pytest.mark.parametrize(("state", "health"), [("carried", 4), ("stored", 3)])
def test_gear_in_a_container_goes_by_the_container(state, health):
    items = [(Gear(name="Box", holds=5), state), (CHARM, "in Box")]
    assert sheet(items=items).health.number == health


def test_it_counts_once_and_is_free_to_one_born_with_it():
    items = [(CHARM, "carried", 3), (VEST, "worn")]
    hardy = sheet(human(**GIVES), occupations=("Guard",), items=items, **GIVES)
    assert (hardy.health.number, hardy.cp.traits.number) == (4, 0)
    (line,) = Presentation(hardy).traits
    assert (line.effects, line.source) == ("Health +1", "Human, Guard, Charm, Vest, Bought")


def test_one_that_only_an_occupation_gives_is_paid_for():
    assert sheet(occupations=("Guard",), **GIVES).cp.traits.number == 4


def test_what_is_not_at_work_says_why():
    idle = sheet(items=[(BLADE, "carried")], traits=("Venom",))
    assert [(line.name, line.source, line.idle) for line in Presentation(idle).idle_traits] == [
        ("Hardy", "Blade", "only while wielded"),
        ("Venom", "Bought", "restricted, so buying it does nothing"),
    ]
    assert Presentation(sheet(items=[(BLADE, "carried")], **GIVES)).idle_traits == []


def test_a_restricted_one_does_nothing_by_its_purchase():
    bought = sheet(traits=("Venom",))
    assert (bought.health.number, bought.cp.total.number) == (3, 3)
    assert labels(bought) == ["Give up Venom"]
    given = sheet(traits=("Venom",), items=[(Gear(name="Vial", traits=("Venom",)), "carried")])
    assert (given.health.number, codes(given)) == (4, {"trait_unavailable"})


@pytest.mark.parametrize(
    ("count", "points", "problems"),
    [(2, 4, set()), (1, 4, {"disability_count"}), (2, 3, {"disability_points"})],
)
def test_a_bought_one_with_a_refund_is_a_disability(count, points, problems):
    rules = {"max_disabilities": count, "max_disability_points": points}
    flawed = sheet(traits=("Clumsy",), abilities={"Deaf": 1}, rules=rules)
    assert (codes(flawed), flawed.cp.total.number) == (problems, 3 - 3 - 1)


def test_one_that_an_item_gives_is_no_disability():
    boots = Gear(name="Boots", traits=("Clumsy",))
    assert codes(sheet(items=[(boots, "carried")], rules={"max_disabilities": 0})) == set()


def test_an_ability_that_is_none_becomes_the_sum_of_the_effects():
    wings = [trait("Wings", Flight=2), trait("Lead", Flight=-1)]
    flier = sheet(entries=wings, traits=("Wings", "Lead"), abilities={"Flight": 3})
    assert flier.ratings["Flight"].modifier.number == 1


def test_an_effect_comes_after_the_build_and_past_the_range_and_fits_no_other_weapon():
    maul = weapon("Maul", size=12, strength=0)
    choices = {"items": [(maul, "primary")], "build": Build(power=1)}
    giant = sheet(entries=[trait("Giant", power=20)], traits=("Giant",), **choices)
    plain = sheet(**choices)
    assert (giant.body.power.number, giant.cp.total.number) == (29, plain.cp.total.number)
    assert giant.attacks[-1].usability.label == "too big"


def test_a_set_price_replaces_the_formula_and_the_traits():
    assert sheet(items=[(replace(BLADE, fixed_points=1), "stored", 2)]).cp.equipment.number == 2


@settings(max_examples=60, deadline=None)
@given(games)
def test_an_effect_equals_the_same_adjustment(game):
    def figures(each):
        shown = Presentation(each)
        groups = (shown.attributes, shown.fighting, shown.movement, shown.burden, shown.abilities)
        attacks = [figure for line in shown.attacks for figure in line.figures]
        return [(f.key, f.value.number) for group in (*groups, attacks) for f in group]

    gifted = make_sheet(game, game.characters[0])
    rulings = [
        Adjustment(to=effect.to, ability=effect.ability, amount=effect.amount, note=name)
        for name, held in gifted.traits.items()
        for effect in held.trait.effects
    ]
    idle = replace(game, traits=tuple(replace(each, effects=()) for each in game.traits))
    adjusted = replace(gifted.character, adjustments=(*gifted.character.adjustments, *rulings))
    assert figures(make_sheet(idle, adjusted)) == figures(gifted)


def test_an_occupation_s_own_trait_counts_toward_it_before_it_is_held():
    ranked = [replace(JUDGE, traits=("Rank",))]
    assert occupation_lacks(sheet(entries=ranked, abilities={"Law": 2}), "Judge") == []
    assert occupation_lacks(sheet(entries=ranked, abilities={"Law": 1}), "Judge") != []


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        (
            GIVES | {"abilities": {"Law": 6}},
            ["Lower Law to 5 (6 CP back)", "Give up Hardy (4 CP back)"],
        ),
        (
            GIVES | {"abilities": {"Law": 2}, "rules": {"budget": 4}},
            ["Give up Hardy (4 CP back). Lower Law to 1 (2 CP back)"],
        ),
        ({"traits": ("Clumsy", "Meek"), "rules": {"max_disabilities": 1}}, ["Give up Meek (1 CP)"]),
        (
            {"traits": ("Meek",), "abilities": {"Deaf": 1}, "rules": {"max_disabilities": 0}},
            ["Give up Meek (1 CP). Drop Deaf (1 CP)"],
        ),
        (
            {"occupations": ("Judge",)},
            ["Buy Law 3 (6 CP)", "Buy Rank, with Law 2 (6 CP)", "Give up Judge"],
        ),
        (
            {"entries": [trait("Hardy", 4, health=Fraction(1, 2))], "items": [(CHARM, "carried")]}
            | GIVES,
            ["Give up Hardy; store the Charm (4 CP back)"],
        ),
    ],
)
def test_remedies_know_of_them(choices, expected):
    assert labels(sheet(**choices)) == expected


def test_what_helps_to_carry_is_not_stored_to_lighten_the_load():
    frame = Gear(name="Frame", mass=14, traits=("Mighty",))
    items = [(frame, "carried"), (Gear(name="Ore", mass=18), "carried")]
    laden = sheet(entries=[trait("Mighty", power=1)], items=items)
    assert lighten(laden).label == "Store the Ore"


def test_advice_names_the_trait_at_fault():
    faults = [trait("Rooted", speed=-2), trait("Odd", health=Fraction(1, 2))]
    member = sheet(human(traits=("Rooted", "Odd")), entries=faults)
    assert "Rooted lowers its speed." in immobility(member)
    assert any(each.startswith("In Odd, ") for each in oddities(member))


@pytest.mark.parametrize(
    ("choices", "problems"),
    [({}, ["occupation_requirement"]), ({"earned": 1}, []), ({"in_play": True}, [])],
)
def test_a_closed_occupation_opens_in_play(choices, problems):
    elder = Occupation(name="Elder", starting=False)
    made = sheet(entries=[elder], occupations=("Elder",), **choices)
    assert [each.code for each in made.problems] == problems


def test_a_carried_weapon_attacks_with_its_own_traits_and_not_the_primary_s():
    keen, dull = weapon(name="Keen", traits=("Swift",)), weapon(name="Dull", traits=("Clumsy",))
    rows = InventoryEntry(item="Dull", state="primary"), InventoryEntry(item="Keen")
    game = replace(sheet().game, traits=(CLUMSY, trait("Swift", agility=2)), weapons=(keen, dull))
    fighter = Fighter(make_sheet(game, Character(name="Ada", template="Human", inventory=rows)))
    moves = (fighter.attack(fighter, name, duration=1, effect=1) for name in ("Keen", "Dull"))
    assert [move.strike.blow.attack.number for move in moves] == [6, 3]
