from dataclasses import replace
from fractions import Fraction

import pytest

from rules.equipment import Armor, Gear, Weapon
from rules.flaws import flaws_of
from rules.flaws.outclassed import compare_equipment
from rules.game import Game
from rules.ruleset import Ruleset
from rules.traits import Trait
from tests.rules.builders import GAME, HUMAN, human

GLOW = Trait(name="Glow")


def game_of(**lists):
    return Game(name="Small", **{"abilities": GAME.abilities, "templates": (HUMAN,)} | lists)


def found(**lists):
    return [(flaw.code, flaw.about) for flaw in flaws_of(game_of(**lists))]


def test_a_playable_template_must_fit_the_budget_with_its_traits():
    traits = (Trait(name="Dear", points=22), Trait(name="Dearer", points=23))
    templates = (
        human(name="Exact", traits=("Dear",)),
        human(name="Mech", traits=("Dearer",)),
        human(name="Boss", traits=("Dearer",), playable=False),
        human(name="Old", traits=("Dearer",), retired=True),
    )
    assert found(traits=traits, templates=templates) == [("template_unaffordable", "Mech")]


def test_a_weapon_must_fit_some_template_playable_or_not():
    giant, gone = human(name="Giant", power=14, playable=False), human(power=3, retired=True)
    weapons = tuple(Weapon(name=f"Size {n}", size=n) for n in (None, 5, 6, 10, 11, 12, 16))
    game = game_of(templates=(HUMAN, giant, replace(gone, name="Gone")), weapons=weapons)
    small, between = flaws_of(game)
    assert (small.code, small.about, between.about) == ("weapon_unusable", "Size 5", "Size 11")
    assert "too small for every template. Its size is 5, and the nearest power is 8." in small.words


def test_a_near_duplicate_is_the_later_one_in_its_own_list():
    names = ("Épée", "Ring +1", "Ring -1", "Epee", "E-pee")
    weapons = (Weapon(name="Ep ee", retired=True), *(Weapon(name=name) for name in names))
    flaws = flaws_of(game_of(weapons=weapons, gear=(Gear(name="Epée"),)))
    assert [(each.code, each.about, each.other) for each in flaws] == [
        ("near_duplicate", "Epee", "Épée"),
        ("near_duplicate", "E-pee", "Épée"),
    ]


def test_what_nobody_can_get_and_what_the_rules_forbid():
    assert found(
        traits=(replace(GLOW, restricted=True),),
        gear=(Gear(name="Cell", retired=True, traits=("Glow",)),),
        weapons=(Weapon(name="Laser", ammunition="Cell", power=Fraction(1, 2)),),
    ) == [
        ("ammunition_retired", "Laser"),
        ("trait_unobtainable", "Glow"),
        ("invalid_value", "Laser"),
    ]


SWORD = Weapon(name="Sword", reach=1, sharpness=2, mass=1, size=8, fixed_points=8, cost=10)
VEST = Armor(name="Vest", cover=3, absorption=2, mass=4, fixed_points=9)


def beaten(*items, **rules):
    weapons, armor = (tuple(i for i in items if isinstance(i, kind)) for kind in (Weapon, Armor))
    game = game_of(weapons=weapons, armor=armor, traits=(GLOW,), rules=Ruleset.of(**rules))
    return [(each.name, each.by, each.ways) for each in compare_equipment(game).outclassed]


@pytest.mark.parametrize(
    ("item", "change", "ways"),
    [
        (SWORD, {"sharpness": 3}, ("sharper",)),
        (SWORD, {"mass": 2}, ("lighter", "needs less strength")),
        (SWORD, {"fixed_points": 9, "cost": 11}, ("lower price", "lower cost")),
        (VEST, {"cover": 2}, ("more cover",)),
    ],
)
def test_an_item_that_is_only_worse_is_beaten(item, change, ways):
    assert beaten(replace(item, name="Worse", **change), item) == [("Worse", item.name, ways)]


@pytest.mark.parametrize(
    "change",
    [
        *({"kind": "thrown"}, {"ability": "Running"}, {"size": 7}, {"hands": 2}, {"cost": None}),
        *({"traits": ("Glow",)}, {"damage_kind": "cutting"}, {"sharpness": None}, {"cost": 9}),
        *({"fixed_points": 7}, {"parry": 1}, {"retired": True}, {"reach": 1}),
    ],
)
def test_a_shorter_weapon_with_a_difference_or_a_merit_is_not_beaten(change):
    assert beaten(SWORD, replace(SWORD, name="Other", **{"reach": 0} | change)) == []


def test_a_special_bonus_is_a_merit_only_where_it_protects():
    mesh = replace(VEST, name="Mesh", mass=5, special_against=("cutting",), special_bonus=1)
    assert beaten(VEST, mesh) == []
    assert beaten(VEST, mesh, special_armor=False) == [("Mesh", "Vest", ("lighter",))]


def test_comparing_stops_at_its_limit_and_says_so(monkeypatch):
    monkeypatch.setattr("rules.flaws.outclassed.MOST_COMPARISONS", 10)
    pikes = tuple(Weapon(name=f"Pike {n}", reach=n) for n in range(6))
    assert compare_equipment(game_of(weapons=pikes[:5])).complete
    assert not compare_equipment(game_of(weapons=pikes)).complete
