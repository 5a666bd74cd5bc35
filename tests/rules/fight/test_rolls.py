from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.abilities import Ability
from rules.character import Build
from rules.fight import hazards
from rules.fight.encounter.blows import modified, set_against
from rules.fight.encounter.checks import checks_of
from rules.fight.encounter.repertoire import actions_of
from rules.fight.encounter.table import Terms
from rules.fight.state import Combatant, Play
from rules.fight.strikes import THROWS, Harm
from tests.rules.fight.arena import BLOWS, REAL_TIME, alone, game, holding, playing, sheet


def listed(who, foe=None):
    """By name, the modifier of each roll that can be made."""
    found = {check.name: check.modifier(who, foe) for check in checks_of(who)}
    found |= {name: modified(who, blow, foe or who.foe) for name, blow in blows(who).items()}
    return {name: value.number for name, value in found.items()}


def blows(who):
    return {action.name: action.blow for action in actions_of(who).values() if action.blow}


def aim(who, name, target, circumstances=()):
    return set_against(blows(who)[name], target, who.foe, circumstances)


def archer(**play):
    return Combatant(sheet("Plain", inventory=holding(primary="Short Bow")), Play(**play))


@pytest.mark.parametrize(
    ("position", "foe", "expected"),
    [
        ("standing", "held", [0, 0, 0, 0, 0, 0]),
        ("ground", "held", [-2, 0, 0, -2, 2, 0]),
        ("aiming", "held", [0, 2, 0, 0, 0, 0]),
        ("aiming-ground", "held", [-2, 2, 0, -2, 2, 0]),
        ("flanking", "held", [1, 1, 0, 0, 0, 0]),
        ("evading", "held", [0, 0, 0, 2, 2, 2]),
        ("clinch", "held", [-2] * 6),
        ("clinch", "outside", [-2] * 6),
        ("ground-fighting", "in-hold", [-2] * 6),
        ("ground-fighting", "outside", [-4, -4, -4, -4, 0, -4]),
        ("dominant", "held", [2] * 6),
        ("dominant", "outside", [-2] * 6),
        ("dominant-ground", "held", [2] * 6),
        ("dominant-ground", "in-hold", [-2] * 6),
        ("dominant-ground", "outside", [-4, -4, -4, -4, 0, -4]),
    ],
)
def test_each_position_modifies_the_rolls_that_its_row_names(position, foe, expected):
    names = ["Unarmed Strikes", "Short Bow", "Hold", "Melee defense", "Missile defense"]
    base, now = listed(archer()), listed(archer(position=position), foe)
    changes = [now[n] - base[n] for n in [*names, "Resist a hold"]]
    assert changes == expected


def test_lying_down_costs_2_movement():
    assert playing("Plain", position="ground").movement.ground.number == 4


@pytest.mark.parametrize(
    ("position", "exception"), [("ground", "from-above"), ("evading", "counter")]
)
def test_a_circumstance_cancels_a_bonus_to_defense(position, exception):
    shot, target = "Short Bow", playing("Plain", position=position)
    assert [aim(archer(), shot, target, c).defense.number for c in ([], [exception])] == [6, 4]


def test_a_holder_is_at_minus_2_against_an_outsiders_attack():
    holder, outsider = playing("Plain", position="dominant"), playing("Plain")
    blow = "Unarmed Strikes"
    assert aim(outsider, blow, holder, []).defense.number == 2
    assert aim(playing("Plain", position="clinch"), blow, holder, []).defense.number == 6


def test_a_modifier_is_exact():
    assert (listed(playing("Knight"))["Sword"], listed(playing("Knight"))["Stealth"]) == (7, 0)
    assert listed(archer(position="clinch"))["Short Bow"] == -2
    nimble = sheet("Plain", REAL_TIME, build=Build(agility=Fraction(1, 2)))
    assert listed(Combatant(nimble, Play()))["Unarmed Strikes"] == Fraction(9, 2)


def test_an_ability_that_is_none_cannot_be_rolled_nor_a_weapon_in_the_pack():
    assert not {"Flight", "Short Bow"} & set(listed(playing("Robber")))


def test_a_takedown_adds_three_times_power_and_strength_on_both_sides():
    knight, wolf = playing("Knight"), playing("wolf")
    strike = aim(knight, "Trip", wolf)
    assert (strike.blow.attack.number, strike.defense.number) == (7 + 24 + 1, 7 + 21)
    assert strike.resolve((6, 1)).harm == Harm()


@pytest.mark.parametrize(("name", "penalty"), [("Plain", -1), ("Knight", -2), ("Robber", -3)])
def test_a_disarm_is_harder_with_fewer_free_hands(name, penalty):
    moves = listed(playing(name))
    assert moves["Disarm"] - moves["Push"] == penalty


def test_grappling_takes_the_grapple_bonus_in_place_of_the_attack_bonus():
    played = game()
    net = replace(played.item["Knife"], name="Net", attack=3, grapple=1)
    netter = sheet("Plain", replace(played, weapons=(net,)), inventory=holding(primary="Net"))
    assert listed(Combatant(netter, Play()))["Hold"] == 5


@pytest.mark.parametrize(("move", "harm"), [("Hold", 2), ("Wrench", 5), ("Choke", 5)])
def test_holds_do_a_normal_attacks_damage_and_the_powerful_ones_3_more(move, harm):
    who = playing("Plain")
    assert aim(who, move, who).resolve((6, 1)).harm == Harm(stun=harm)


def test_a_choke_only_stuns_and_does_at_least_2_on_a_success():
    knight, sprite = playing("Knight"), playing("Sprite")
    choke = aim(knight, "Choke", playing("Plain"))
    assert choke.resolve((6, 1)).harm == Harm(stun=7)
    weak = aim(sprite, "Choke", knight)
    assert [weak.resolve(dice).harm for dice in ((6, 1), (2, 1))] == [Harm(stun=2), Harm()]


def test_a_fall_adds_1_a_metre_and_does_at_least_2_stun_unless_one_is_thrown_and_avoids_it():
    assert hazards.fall(sheet("Plain"), 3, 1).resolve((6, 1)).harm == Harm(lasting=5)
    assert hazards.fall(sheet("Plain"), 3, 1).resolve((1, 6)).harm == Harm(stun=2)
    padded = hazards.fall(sheet("Knight"), 1, 0, thrown=True)
    assert [padded.resolve(dice).harm for dice in ((6, 1), (1, 6))] == [Harm(stun=2), Harm()]


def test_over_half_a_stride_in_an_action_is_a_sprint():
    assert hazards.easy_move(sheet("Plain", BLOWS)).number == Fraction(3, 2)


def rider():
    played = game(mounted_combat=True)
    played = replace(
        played, abilities=(*played.abilities, Ability(name="Riding"), Ability(name="Driving"))
    )
    return Combatant(sheet("Plain", played, abilities={"Riding": 3, "Driving": 3}), Play())


def test_mounted_checks_are_listed_only_where_the_game_has_them():
    def difficulties(who):
        return [check.difficulty for check in checks_of(who) if check.difficulty is not None]

    assert (difficulties(playing("Plain")), difficulties(rider())) == ([], [0, 0, 2, 2, 4])


def test_a_mounted_check_sets_a_die_and_the_ability_against_a_die_and_the_difficulty():
    solo = alone(rider())
    for dice in THROWS:
        solo.check("mounted:saddle", Terms(dice))
    # Riding 3 ties when the other die is 3 higher, and fails when it is 4 or 5 higher.
    results = Counter(line.roll.result for line in solo.log)
    assert results == {"success": 30, "half success": 3, "failure": 3}


def test_a_ram_uses_the_lower_of_driving_and_the_vehicles_agility():
    assert [hazards.ram(rider().sheet, agility).number for agility in (2, 5)] == [2, 3]


def test_closing_speed_is_the_sum_or_going_the_same_way_the_difference():
    assert [hazards.closing_speed(4, 10, same).number for same in (False, True)] == [14, 6]
