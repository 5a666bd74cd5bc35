from fractions import Fraction as F

import pytest

from rules.attacks import grouped_attacks
from rules.character import Build
from rules.equipment import NaturalWeapon
from tests.rules.builders import (
    BASIC,
    BLOWS,
    REAL_TIME,
    attack_with,
    human,
    numbers,
    pack,
    sheet_of,
    weapon,
)

BONUSES = {"ability": "Law", "reach": 2, "power": 1, "attack": 2, "parry": -1}
FITS = {
    "easy": {},
    "difficult": {"strength": 1},
    "unwieldy": {"size": 9},
    "too_big": {"size": 11},
    "too_small": {"size": 5},
}


def row(attack):
    return numbers((attack.attack, attack.parry, attack.damage, attack.reach))


@pytest.mark.parametrize(
    ("kind", "held", "natural"),
    [
        ("melee", (10, 7, 10, F(7, 2)), (10, 7, 10, F(5, 2))),
        ("thrown", (10, None, 10, 2), (10, None, 10, 2)),
        ("bow", (5, None, 8, 2), (5, None, 9, 2)),
        ("gun", (5, None, 8, 2), (5, None, 9, 2)),
    ],
)
def test_attack_parry_damage_and_reach_for_each_kind(kind, held, natural):
    choices = {"abilities": {"Law": 3}, "build": Build(agility=1, power=1), "reach_change": F(1, 2)}
    assert row(attack_with(weapon(kind=kind, size=7, **BONUSES), **choices)) == held
    beast = human(natural_weapons=(NaturalWeapon(name="Limb", kind=kind, **BONUSES),))
    assert row(sheet_of(beast, **choices).attacks[0]) == natural


def test_a_natural_weapons_reach_stops_at_0():
    limbs = (NaturalWeapon(name="Tail", reach=2), NaturalWeapon(name="Bite", reach=F(1, 2)))
    sheet = sheet_of(human(natural_weapons=limbs), reach_change=-1)
    assert [attack.reach.number for attack in sheet.attacks] == [1, 0]


@pytest.mark.parametrize("ability", [None, "Flight"])
def test_an_ability_that_is_none_or_not_named_counts_0(ability):
    assert attack_with(weapon(ability=ability), abilities={"Flight": 3}).attack.number == 4


def test_the_sheet_lists_natural_weapons_left_then_those_not_stored():
    items = [("Maul", "stored"), ("Knife", "carried"), ("Sword", "primary")]
    sheet = sheet_of(items=items, lost={"Weapon Hands": 2})
    assert [attack.name for attack in sheet.attacks] == ["Unarmed Strikes", "Knife", "Sword"]


def titles(sheet):
    return [group.title for group in grouped_attacks(sheet.attacks)]


def test_attacks_with_the_same_figures_are_one_group_behind_the_weapons_in_hand():
    items = [("Maul", "carried"), ("Knife", "secondary"), ("Sword", "primary"), ("Maul", "carried")]
    natural = "Unarmed Strikes, Weapon Hands"
    assert titles(sheet_of(items=items)) == ["Sword", "Knife", natural, "Maul"]


@pytest.mark.parametrize(
    "difference",
    [
        {"attack": 1},
        {"parry": 1},
        {"power": 1},
        {"reach": 1},
        {"sharpness": 3},
        {"kind": "thrown"},
        {"grapple": 1},
        {"damage_kind": "cutting"},
    ],
)
def test_natural_weapons_that_differ_in_one_figure_stay_apart(difference):
    limbs = (NaturalWeapon(name="Bite"), NaturalWeapon(name="Claws", **difference))
    assert titles(sheet_of(human(natural_weapons=limbs))) == ["Bite", "Claws"]


def test_two_items_with_the_same_figures_stay_apart():
    items = [(weapon("Club"), "carried"), (weapon("Cudgel"), "carried")]
    assert titles(sheet_of(items=items))[1:] == ["Club", "Cudgel"]


@pytest.mark.parametrize(
    ("fields", "state", "defense"),
    [
        (FITS["easy"], "primary", 7),
        (FITS["easy"], "secondary", 7),
        (FITS["difficult"], "primary", 7),
        (FITS["unwieldy"], "primary", 4),
        (FITS["too_small"], "primary", 4),
        (FITS["easy"], "carried", 4),
        ({"kind": "thrown"}, "primary", 4),
    ],
)
def test_only_a_wielded_easy_or_difficult_melee_weapon_defends(fields, state, defense):
    sheet = sheet_of(items=[(weapon(parry=3, **fields), state)])
    assert numbers((sheet.melee_defense, sheet.missile_defense)) == (defense, 4)


@pytest.mark.parametrize(("skill", "defense"), [(2, 6), (-2, 4)])
def test_melee_defense_is_the_better_of_agility_and_a_natural_parry(skill, defense):
    assert sheet_of(human({"Unarmed Combat": skill})).melee_defense.number == defense


@pytest.mark.parametrize(
    ("primary", "secondary", "second_attack"),
    [
        ("easy", "easy", True),
        ("difficult", "easy", True),
        (None, "easy", True),
        ("unwieldy", "easy", False),
        ("too_big", "easy", False),
        ("easy", "difficult", False),
        ("easy", None, False),
        (None, None, True),
    ],
)
def test_a_secondary_attack_needs_an_easy_weapon_or_empty_hands(primary, secondary, second_attack):
    slots = {"primary": primary, "secondary": secondary}
    sheet = sheet_of(
        items=[(weapon(slot, **FITS[fit]), slot) for slot, fit in slots.items() if fit]
    )
    assert (sheet.secondary.attack is not None) is second_attack
    clash = bool(secondary) and not second_attack
    assert any(problem.code == "secondary_weapon" for problem in sheet.problems) is clash


@pytest.mark.parametrize(
    ("quantities", "second"), [([], None), ([1], None), ([2], "0"), ([1, 1], "0"), ([1, 2], "1")]
)
def test_two_natural_weapons_give_a_secondary_attack_with_the_next_best(quantities, second):
    limbs = [NaturalWeapon(name=str(n), power=n, quantity=q) for n, q in enumerate(quantities)]
    attack = sheet_of(human(natural_weapons=tuple(limbs))).secondary.attack
    assert (attack and attack.name) == second


@pytest.mark.parametrize(
    ("preset", "speed", "second_attack"),
    [
        (BASIC, 1, True),
        (BASIC, F(1, 2), False),
        (BLOWS, 1, True),
        (BLOWS, 0, False),
        (REAL_TIME, F(1, 10), True),
        (REAL_TIME, 0, False),
    ],
)
def test_a_secondary_attack_needs_speed(preset, speed, second_attack):
    sheet = sheet_of(human(speed=speed), preset=preset)
    assert (sheet.secondary.attack is not None) is second_attack


@pytest.mark.parametrize(
    ("fields", "fit", "rate"),
    [
        ({}, "easy", 3),
        ({}, "difficult", 1),
        ({}, "unwieldy", 1),
        ({}, "too_big", 0),
        ({}, "too_small", 0),
        ({"kind": "bow"}, "easy", F(3, 2)),
        ({"kind": "bow"}, "difficult", F(1, 2)),
        ({"kind": "bow"}, "unwieldy", 0),
        ({"kind": "gun"}, "easy", 3),
        ({"kind": "gun", "reload_turns": 9}, "easy", F(1, 10)),
        ({"kind": "bow", "reload_turns": 2}, "difficult", F(1, 3)),
    ],
)
@pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
def test_attacks_a_turn_at_speed_3(preset, fields, fit, rate):
    attack = attack_with(weapon(**fields, **FITS[fit]), human(speed=3), preset=preset)
    assert attack.attacks.number == rate


def test_a_difficult_weapon_is_no_faster_than_its_slow_wielder():
    attack = attack_with(weapon(strength=1), human(speed=F(1, 2)), preset=REAL_TIME)
    assert attack.attacks.number == F(1, 2)


@pytest.mark.parametrize(
    ("preset", "rules", "speed", "damage"),
    [
        (BASIC, {}, 1, None),
        (BASIC, {}, 2, 11),
        (BASIC, {}, 4, 13),
        (BASIC, {"powerful_min_speed": 0}, 0, 9),
        (BASIC, {"powerful_min_speed": 0}, -1, None),
        (BLOWS, {"powerful_min_speed": 0}, 1, None),
        (BLOWS, {}, 2, 11),
        (BLOWS, {}, 4, 11),
        (REAL_TIME, {}, 0, None),
        (REAL_TIME, {}, F(1, 2), F(19, 2)),
        (REAL_TIME, {}, 4, 13),
    ],
)
def test_powerful_damage(preset, rules, speed, damage):
    attack = attack_with(weapon(), human(speed=speed), preset=preset, rules=rules)
    assert attack.powerful_damage.number == damage


@pytest.mark.parametrize(
    ("fields", "damage"),
    [(FITS["difficult"], 11), (FITS["unwieldy"], None), ({"kind": "thrown"}, None)],
)
def test_only_easy_or_difficult_melee_weapons_are_powerful(fields, damage):
    assert attack_with(weapon(**fields)).powerful_damage.number == damage


def test_attacks_use_effective_speed():
    fists = sheet_of(items=pack(11)).attacks[0]
    assert numbers((fists.attacks, fists.powerful_damage)) == (1, None)
