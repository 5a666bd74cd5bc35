"""Each problem, with the nearest character that does not have it."""

from fractions import Fraction as F

import pytest

from rules.abilities import Ability
from rules.character import PROBLEMS, Build, Waiver
from rules.equipment import Gear
from rules.occupation import Occupation, Requirement
from rules.traits import Trait
from tests.rules.builders import codes, human, sheet_of, weapon

HALF = F(1, 2)
HAND = {"Weapon Hands": 1}
KNIGHT = {"Law": 3, "Two-handed Weapons": 2}
ANY_NUMBER = {"max_disabilities": None}
EVEN_LAW = Ability(name="Law", allowed_levels=(2, 4))


def job(**fields):
    return {"entries": [Occupation(name="Job", **fields)], "occupations": ("Job",)}


def needing(level, *names):
    return job(requires=(Requirement(any_of=names, level=level),))


def goods(points):
    return [(Gear(name="Goods", points=points), "stored")]


def levels(**bought):
    return {"abilities": bought}


# The code, what both characters share, then what sets apart the legal one and the flagged one.
CASES = [
    ("over_budget", levels(Law=6, Stealth=1), {}, {"rules": {"budget": 24}}),
    ("over_budget", levels(Law=7), {"earned": 6}, {"earned": 5}),
    ("over_budget", levels(Law=7), {"npc": True}, {}),
    (
        "trait_unavailable",
        {"entries": [Trait(name="Venom", restricted=True)]},
        {},
        {"traits": ("Venom",)},
    ),
    ("template_unplayable", {"template": human(playable=False)}, {"npc": True}, {}),
    ("ability_unavailable", levels(Flight=1), {"template": human({"Flight": 0})}, {}),
    ("ability_unavailable", levels(Flight=9), levels(Flight=0), {}),
    ("ability_unavailable", levels(Law=1), {}, {"entries": [Ability(name="Law", priced=False)]}),
    ("level_limit", {"npc": True}, levels(Law=8), levels(Law=9)),
    ("level_limit", {"rules": {"max_level": 2}}, levels(Running=2, Deaf=4), levels(Running=3)),
    ("level_limit", {"rules": {"max_disability_points": None}}, levels(Deaf=4), levels(Deaf=5)),
    ("level_limit", {"template": human({"Law": (3, 1)})}, levels(Law=1), levels(Law=2)),
    ("level_limit", {"template": human({"Law": (3, 0)})}, {}, levels(Law=1)),
    ("level_limit", {"entries": [EVEN_LAW]}, levels(Law=4), levels(Law=3)),
    ("disability_count", {}, levels(Deaf=1), levels(Deaf=1, Lame=1)),
    ("disability_count", {"template": human({"Deaf": 1})}, levels(Deaf=1), levels(Lame=1)),
    ("disability_count", {"template": human({"Deaf": 1, "Lame": 1})}, {}, levels(Lame=1)),
    ("disability_count", levels(Lame=1), {"template": human({"Deaf": 0})}, {"lost": HAND}),
    ("disability_count", {"lost": HAND | {"Unarmed Strikes": 1}}, {}, levels(Deaf=1)),
    ("disability_points", {"rules": ANY_NUMBER}, levels(Deaf=4), levels(Deaf=4, Lame=1)),
    ("disability_points", {"rules": ANY_NUMBER, "lost": HAND}, levels(Deaf=2), levels(Deaf=3)),
    (
        "disability_points",
        {"template": human({"Deaf": 4, "Lame": 4}), "rules": ANY_NUMBER},
        levels(Deaf=4),
        {"lost": {"Weapon Hands": 2}},
    ),
    ("occupation_requirement", {"occupations": ("Knight",)}, levels(**KNIGHT), levels(Law=3)),
    ("occupation_requirement", needing(3, "Running"), levels(Running=1), {}),
    ("occupation_requirement", needing(0, "Flight"), {"template": human({"Flight": 0})}, {}),
    ("occupation_requirement", {}, job(templates=("Human",)), job(templates=("Wolf",))),
    ("occupation_requirement", job(starting=False), {"earned": 1}, {}),
    ("occupation_count", {"rules": {"min_occupations": 1}}, job(), {}),
    (
        "occupation_count",
        job(),
        {"rules": {"max_occupations": 1}},
        {"rules": {"max_occupations": 0}},
    ),
    ("equipment_allowance", job(allowance=5), {"items": goods(5)}, {"items": goods(6)}),
    ("equipment_allowance", {"items": goods(1)}, job(), job(allowance=0)),
    (
        "equipment_allowance",
        job(allowance=5) | levels(**KNIGHT) | {"occupations": ("Job", "Knight")},
        {"items": goods(55)},
        {"items": goods(56)},
    ),
    ("build_range", {}, {"build": Build(power=1)}, {"build": Build(power=2)}),
    ("build_range", {}, {"build": Build(agility=-1)}, {"build": Build(agility=-2)}),
    ("build_range", {"template": human(build_range=0)}, {}, {"build": Build(absorption=1)}),
    (
        "build_range",
        {"build": Build(power=-1)},
        {"template": human(power=1)},
        {"template": human(power=0)},
    ),
    ("speed_bonus", {}, {"speed_bonus": 1}, {"speed_bonus": 2}),
    ("reach_change", {"reach_change": -HALF}, {"rules": {"individual_reach": True}}, {}),
    ("invalid_value", levels(Law=HALF), {"rules": {"fractions": True}}, {}),
    ("invalid_value", {}, {"earned": HALF, "height": F(3, 2)}, {"stun": HALF}),
    ("invalid_value", {}, {}, {"build": Build(power=HALF)}),
    ("invalid_value", {}, {}, {"template": human({"Running": HALF})}),
    (
        "invalid_value",
        {},
        {"items": [(weapon(sharpness=4), "stored")]},
        {"items": [(weapon(sharpness=5), "stored")]},
    ),
    ("invalid_value", {}, {"lost": HAND}, {"lost": {"Tail": 1}}),
    ("body_range", {}, {"mass": 40}, {"mass": 39}),
    ("body_range", {}, {"height": 2}, {"height": F(201, 100)}),
    ("body_range", {"mass": 900}, {"template": human(mass=None)}, {}),
    ("hands", {"items": [("Sword", "primary"), ("Buckler", "worn")]}, {}, {"lost": HAND}),
    (
        "hands",
        {},
        {"items": [("Maul", "primary"), ("Buckler", "carried")]},
        {"items": [("Maul", "primary"), ("Buckler", "worn")]},
    ),
    (
        "weapon_unusable",
        {},
        {"items": [(weapon(size=6), "primary")]},
        {"items": [(weapon(size=5), "primary")]},
    ),
    (
        "weapon_unusable",
        {},
        {"items": [(weapon(size=11), "carried")]},
        {"items": [(weapon(size=11), "primary")]},
    ),
    ("secondary_weapon", {"items": [("Sword", "secondary")]}, levels(Strength=1), {}),
    (
        "container_full",
        {},
        {"items": [(Gear(name="Bag", holds=2), "carried"), ("Rope", "in Bag")]},
        {"items": [(Gear(name="Bag", holds=F(199, 100)), "carried"), ("Rope", "in Bag")]},
    ),
]


@pytest.mark.parametrize(("code", "shared", "legal", "flagged"), CASES)
def test_a_problem_starts_just_past_its_limit(code, shared, legal, flagged):
    assert codes(sheet_of(**shared | legal)) == set()
    assert codes(sheet_of(**shared | flagged)) == {code}


def test_every_problem_has_a_case():
    assert {code for code, *_ in CASES} == set(PROBLEMS)


def test_a_ruled_out_number_counts_as_it_stands():
    assert sheet_of(abilities={"Law": F(5, 2)}).cp.abilities.number == F(9, 2)


def test_a_waiver_covers_only_the_problem_that_it_names():
    waivers = (Waiver(problem="level_limit", about="Law", note="A prodigy"),)
    sheet = sheet_of(npc=True, abilities={"Law": 9, "Stealth": 9}, waivers=waivers)
    assert [problem.about for problem in sheet.problems] == ["Stealth"]
    assert [problem.waived for problem in sheet.findings] == ["A prodigy", ""]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (
            needing(3, "Law") | levels(Law=1),
            "Job needs Law 3; you have 1. Two more levels cost 5 CP.",
        ),
        (
            needing(3, "Law", "Running"),
            "Job needs Law or Running 3; you have 2. One more level of Running costs 1 CP.",
        ),
        (needing(1, "Flight"), "Job needs Flight 1, which this template cannot have."),
        (needing(9, "Law"), "Job needs Law 9; you have 0, and cannot buy enough."),
        (
            needing(3, "Law") | {"template": human({"Law": (1, 1)})},
            "Job needs Law 3; you have 1, and cannot buy enough.",
        ),
        (
            needing(3, "Law") | {"entries": [*needing(3, "Law")["entries"], EVEN_LAW]},
            "Job needs Law 3; you have 0. Four more levels cost 10 CP.",
        ),
        (
            levels(Law=7) | {"preset": "hack-and-slash"},
            "600 CP over budget. Lower an ability or the build.",
        ),
        (
            levels(Law=2) | {"template": human({"Law": (3, 1)})},
            "Human allows 1 level of Law; you bought 2.",
        ),
        ({"mass": 39}, "Human mass is 40 to 100 kg; yours is 39 kg."),
    ],
)
def test_a_problem_gives_its_cause_and_only_a_legal_way_out(choices, message):
    assert [problem.message for problem in sheet_of(**choices).problems] == [message]
