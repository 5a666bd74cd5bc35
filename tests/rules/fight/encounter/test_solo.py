"""A fight of one. ring.py has the numbers of those who are in it."""

from dataclasses import replace

import pytest

from rules.fight.encounter import costs
from rules.fight.encounter.menu import offers
from rules.fight.state import Combatant, Play
from rules.sheet import untrained
from rules.spelling import Refused
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME, alone, playing
from tests.rules.fight.encounter.ring import MISS, Ring, armed


def do(solo, key):
    solo.do(key)
    return {each.label: each.value.number for each in solo.log[-1].workings}


def test_an_attack_at_no_one_gives_its_roll_and_its_damage_and_is_paid_for():
    solo = alone(playing("Knight"), dice=(5, 1))
    assert do(solo, "quick:Sword") == {"Total": 5 + 7, "Damage": 10}
    assert (solo.log[-1].roll.die, solo.one.who.play.spent) == (5, 1)


@pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
@pytest.mark.parametrize(
    ("weapon", "key"),
    [
        ("Musket", "quick:Musket"),
        ("Pistol", "aimed:Pistol"),
        ("Javelin", "quick:Javelin"),
        ("Light Bow", "draw and shoot:Light Bow"),
        ("Sword", "hold"),
    ],
)
def test_it_costs_what_a_miss_costs_at_the_table(preset, weapon, key):
    fight = Ring(preset, Plain=armed(weapon, preset), porter=None)
    solo = alone(fight["Plain"].who)
    before = fight.play("Plain")
    fight.do("Plain", key, "porter", MISS)
    do(solo, key)
    assert solo.one.who.play == fight.play("Plain") != before


@pytest.mark.parametrize(
    ("preset", "spent", "obstacle"),
    [(BASIC, 2, "Not enough actions are left."), (REAL_TIME, 1, "No time is left in this turn.")],
)
def test_an_attack_after_the_turn_is_used_up_is_rolled_and_costs_no_more(preset, spent, obstacle):
    solo = alone(playing("Plain", preset, spent=spent))
    assert solo.do("hold") == obstacle
    assert (solo.log[-1].roll.total.number, solo.one.who.play.spent) == (3 + 4, spent)


def test_one_who_is_out_makes_no_attack():
    with pytest.raises(Refused, match="You are out"):
        do(alone(playing("Plain", lasting=4)), "hold")


def test_nothing_stands_in_the_way_of_a_counterattack_between_turns():
    solo = alone(playing("Knight"))
    do(solo, "counter")
    solo.end_turn()
    assert solo.do("quick:Sword") == ""


def test_an_aim_adds_2_to_one_shot_and_flanking_1_to_one_attack():
    solo = alone(Combatant(armed("Pistol", BLOWS), Play()))
    do(solo, "aim")
    assert [do(solo, "quick:Pistol")["Total"] for _ in range(2)] == [3 + 2, 3]
    solo = alone(playing("Knight"))
    assert [do(solo, key)["Total"] for key in ("flanking:Sword", "quick:Sword")] == [11, 10]


def test_a_roll_in_a_hold_is_also_summed_against_others():
    solo = alone(playing("Knight", position="dominant-ground"))
    assert do(solo, "quick:Sword") == {
        "Total": 3 + 7 + 2,
        "Against another in the hold": 3 + 7 - 2,
        "Against anyone else": 3 + 7 - 4,
        "Damage": 10,
    }


def test_of_two_like_limbs_the_one_leads_that_leaves_the_secondary_attack_open():
    built = playing("Plain").built
    limb = replace(built.template.natural_weapons[0], quantity=1)
    bite = replace(limb, name="Bite", power=limb.power + 1)
    limbs = bite, replace(limb, name="Left"), replace(limb, name="Right")
    template = replace(built.template, natural_weapons=limbs)
    solo = alone(Combatant(untrained(replace(built.game, templates=(template,)), template), Play()))
    keys = [each.action.key for each in offers(solo, solo.one) if each.weapons == "Left, Right"]
    assert keys == [f"{style}:Right" for style in ("quick", "powerful", "flanking", "defending")]
    assert [solo.do(key) for key in ("quick:Right", "secondary:Left")] == ["", ""]


def test_an_encounter_begins_with_a_gun_that_was_fired_alone_loaded():
    solo = alone(Combatant(armed("Musket", BLOWS), Play()))
    do(solo, "quick:Musket")
    assert solo.one.who.play.unloaded == (("Musket", 9),)
    assert costs.entering(solo.one.who) == Play()
