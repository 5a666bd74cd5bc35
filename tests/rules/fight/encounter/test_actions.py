"""Section 9's table, missile weapons, falls and mounts."""

from dataclasses import replace

import pytest

from rules.abilities import Ability
from rules.fight.encounter import steps
from rules.fight.encounter.actions import ON_TOP
from rules.fight.positions import FROM_ABOVE
from rules.fight.state import Play
from rules.spelling import Refused
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME, game, packed, sheet
from tests.rules.fight.encounter.ring import HIT, MISS, Ring, armed


def shooting(weapon, preset=BLOWS, **more):
    return Ring(preset, ("porter",), Plain=armed(weapon, preset, **more), porter=None)


def positions(fight, *names):
    return [fight.play(name).position for name in names]


def test_flanking_adds_1_to_that_one_attack():
    fight = Ring(BLOWS, Knight=None, wolf=None)
    fight.do("wolf", "flanking:Bite", "Knight", MISS)
    assert (fight.last_sum("Attack"), fight.left("wolf")) == (7 + 1 + 1, 1)
    fight.do("wolf", "quick:Bite", "Knight", MISS)
    assert fight.last_sum("Attack") == 7 + 1


def test_an_aim_adds_2_to_the_next_shot_and_is_lost_when_hit():
    fight = shooting("Pistol")
    fight.do("Plain", "aim")
    fight.do("Plain", "quick:Pistol", "porter", MISS)
    assert (fight.last_sum("Attack"), positions(fight, "Plain")) == (2 + 1, ["standing"])
    fight.next_turn()
    fight.do("Plain", "aim")
    fight.do("porter", "quick:Unarmed Strikes", "Plain", HIT)
    assert positions(fight, "Plain") == ["standing"]


def test_defending_is_evasion_and_one_attack_until_the_end_of_the_next_turn():
    fight = Ring(BASIC, Knight=None, wolf=None)
    fight.do("wolf", "defending:Bite", "Knight", MISS)
    fight.next_turn()
    fight.do("Knight", "quick:Sword", "wolf", MISS)
    assert fight.last_sum("Defense") == 7 + 2 + 6
    fight.next_turn()
    assert positions(fight, "wolf") == ["evading"]
    fight.next_turn()
    assert positions(fight, "wolf") == ["standing"]


@pytest.mark.parametrize(("way", "left"), [(["stand"], 1), (["brace", "rise"], 1), (["brace"], 2)])
def test_standing_up_takes_a_powerful_action_or_two_quick_ones(way, left):
    fight = Ring(BLOWS, wolf=Play(position="ground"))
    assert not {"evade", "drop", "rise"} & fight.can("wolf")
    for key in way:
        fight.do("wolf", key)
    assert (fight.left("wolf"), positions(fight, "wolf") == ["standing"]) == (left, left == 1)


def test_a_shot_from_above_cancels_the_cover_of_the_ground():
    fight = Ring(BLOWS, Plain=armed("Pistol", BLOWS), porter=Play(position="ground"))
    fight.do("Plain", "quick:Pistol", "porter", MISS)
    assert fight.last_sum("Defense") == 4 + 2 + 6
    fight.do("Plain", "quick:Pistol", "porter", MISS, given=(FROM_ABOVE,))
    assert fight.last_sum("Defense") == 4 + 6


@pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
def test_a_musket_starts_loaded_and_fires_again_ten_turns_later(preset):
    fight, fired = shooting("Musket", preset), []
    while len(fired) < 2:
        if "quick:Musket" in fight.can("Plain"):
            fight.do("Plain", "quick:Musket", "porter", MISS)
            fired.append(fight.round)
        elif not fight.play("Plain").reloading:
            fight.do("Plain", "reload:Musket")
        fight.next_turn() if preset == REAL_TIME else fight.until("Plain")
    assert fired == [1, 11]


def test_another_action_pauses_reloading():
    fight = shooting("Musket", BASIC)
    for key in ("quick:Musket", "reload:Musket", "evade", ""):
        if key:
            fight.do("Plain", key, "porter", MISS)
        fight.until("Plain")
    assert (fight.play("Plain").unloaded, fight.play("Plain").reloading) == ((("Musket", 8),), "")


def test_a_clip_empties_and_is_filled_by_the_round_or_whole():
    fight = shooting("Pistol")
    fight.do("Plain", "quick:Pistol", "porter", MISS)
    fight.do("Plain", "unload:Pistol")
    fight.next_turn()
    assert {key for key in fight.can("Plain") if "Pistol" in key} == {"load:Pistol", "clip:Pistol"}
    fight.do("Plain", "clip:Pistol")
    assert (fight.play("Plain").unloaded, fight.left("Plain")) == ((), 0)


def test_a_bow_starts_undrawn_and_once_drawn_allows_nothing_else():
    fight = shooting("Light Bow")
    assert "quick:Light Bow" not in fight.can("Plain")
    fight.do("Plain", "draw:Light Bow")
    with pytest.raises(Refused, match="is drawn"):
        fight.do("Plain", "evade")
    fight.do("Plain", "quick:Light Bow", "porter", MISS)
    fight.next_turn()
    fight.do("Plain", "draw and shoot:Light Bow", "porter", MISS)
    assert (fight.left("Plain"), fight.play("Plain").used) == (0, (("Shot", 2),))


def test_a_heavy_bow_takes_a_turn_to_draw():
    fight = shooting("Heavy Bow")
    assert "draw and shoot:Heavy Bow" not in fight.can("Plain")
    fight.do("Plain", "draw:Heavy Bow")
    assert fight.left("Plain") == 0


def test_without_ammunition_only_the_game_master_can_allow_a_shot():
    fight = shooting("Musket", shots=0)
    with pytest.raises(Refused, match="no Shot left"):
        fight.do("Plain", "quick:Musket", "porter", HIT)
    fight.do("Plain", "quick:Musket", "porter", HIT, overruled=True)
    assert (fight.wounds("porter"), fight.play("Plain").used) == ((2, 0), ())  # 12 − 6 − buckler 4


@pytest.mark.parametrize(("weapon", "why"), [("Musket", "not loaded"), ("Heavy Bow", "not drawn")])
def test_a_weapon_that_is_not_ready_says_so_and_can_be_overruled(weapon, why):
    fight = shooting(weapon)
    fight.do("Plain", f"quick:{weapon}", "porter", MISS, overruled=True)
    with pytest.raises(Refused, match=why):
        fight.do("Plain", f"quick:{weapon}", "porter", MISS)
    assert fight.play("Plain").spent == 1


def test_a_thrown_weapon_is_out_of_hand_until_the_end():
    fight = shooting("Javelin", quantity=2)
    for _ in range(2):
        fight.do("Plain", "quick:Javelin", "porter", MISS)
    assert fight["Plain"].who.weapons_at_hand == {}
    fight.end()
    assert fight["Plain"].who.weapons_at_hand == {"Javelin": 2}


def test_a_difficult_weapon_attacks_once_a_turn():
    fight = Ring(BLOWS, Robber=None, porter=None)
    fight.do("Robber", "quick:Sword", "porter", MISS)
    assert {"quick:Sword", "secondary:Knife"} & fight.can("Robber") == {"secondary:Knife"}


def test_dropping_a_container_sheds_its_load_for_nothing_and_picking_it_up_is_a_quick_action():
    loose = [row.item for row in sheet("porter").character.inventory if row.state == "carried"]
    fight = Ring(BLOWS, porter=packed("porter", BLOWS, loose))
    assert (fight["porter"].who.sheet.load.number, fight.left("porter")) == (11, 1)
    fight.do("porter", "set-down 0")
    assert (fight["porter"].who.sheet.load.number, fight.left("porter")) == (5, 2)
    assert "set-down 0" not in fight.can("porter")
    fight.do("porter", "lift 0")
    assert (fight["porter"].who.sheet.load.number, fight.left("porter")) == (11, 0)


def test_a_weapon_in_a_dropped_pack_cannot_be_wielded():
    fight = Ring(BLOWS, Robber=packed("Robber", BLOWS, ["Short Bow"]))
    fight.do("Robber", "set-down 0")
    with pytest.raises(Refused, match="not carrying"):
        steps.wield(fight, fight["Robber"], "primary", "Short Bow")


def test_a_weapon_that_was_drawn_from_a_pack_stays_in_hand_when_that_is_dropped():
    fight = Ring(BLOWS, Robber=packed("Robber", BLOWS, ["Short Bow"]))
    steps.wield(fight, fight["Robber"], "primary", "Short Bow")
    fight.do("Robber", "set-down 0")
    assert fight["Robber"].who.wielding("primary") == "Short Bow"
    steps.wield(fight, fight["Robber"], "primary", "Sword")
    assert fight["Robber"].who.weapons_at_hand == {"Sword": 1, "Knife": 1, "Short Bow": 1}


def test_a_weapon_that_is_packed_and_dropped_leaves_the_hand_that_it_was_switched_to():
    switched = Play(switched=True, primary="Short Bow")
    fight = Ring(BLOWS, Robber=packed("Robber", BLOWS, ["Short Bow"]))
    fight["Robber"].who = fight["Robber"].who.having(switched)
    fight.do("Robber", "set-down 0")
    assert "Short Bow" not in fight["Robber"].who.weapons_at_hand
    assert fight["Robber"].who.wielding("primary") == ""


def test_a_hold_sets_both_positions_and_a_reversal_turns_them():
    fight = Ring(BLOWS, ("Plain2",), Plain=None, Plain2=None, wolf=None)
    fight.do("Plain", "hold", "Plain2", (4, 3))
    assert positions(fight, "Plain", "Plain2") == ["dominant", "clinch"]
    assert fight.wounds("Plain2") == (0, 2)
    assert not {"let-go", "evade", "flanking:Unarmed Strikes"} & fight.can("Plain2")
    fight.do("wolf", "quick:Bite", "Plain", MISS)
    assert fight.last_sum("Defense") == 4 - 2 + 6
    fight.do("Plain2", "reversal", "Plain", (6, 1))  # 4 − 2 + 6 against 4 + 2 + 1
    assert positions(fight, "Plain", "Plain2") == ["clinch", "dominant"]
    fight.do("Plain2", "let-go")
    assert positions(fight, "Plain", "Plain2") == ["standing", "standing"]


def test_a_half_success_ends_dominance_and_a_failure_lets_the_other_go():
    fight = Ring(BLOWS, ("Plain2",), Plain=None, Plain2=None)
    fight.do("Plain", "hold", "Plain2", HIT)
    fight.do("Plain2", "hold", "Plain", (5, 1))
    assert positions(fight, "Plain", "Plain2") == ["clinch", "clinch"]
    fight.do("Plain", "hold", "Plain2", MISS)
    assert fight.offered("Plain2")[0] == ("let-go", "Let go", None)


def test_one_who_is_out_or_gone_holds_nobody():
    fight = Ring(REAL_TIME, Plain=None, wolf=None, Knight=None)
    fight.do("Plain", "hold", "wolf", HIT)
    fight.do("Knight", "powerful:Sword", "Plain", HIT)
    assert positions(fight, "wolf") == ["standing"]
    fight.do("wolf", "hold", "Knight", HIT)
    fight.leave(fight["wolf"])
    assert positions(fight, "Knight") == ["standing"]


@pytest.mark.parametrize(("move", "harm"), [("wrench", (5 + 2, 0)), ("choke", (0, 5 + 2))])
def test_a_wrench_or_a_choke_adds_3(move, harm):
    fight = Ring(BLOWS, Knight=None, Plain=None)
    fight.do("Knight", move, "Plain", HIT)
    assert fight.wounds("Plain") == harm


@pytest.mark.parametrize(("dice", "position"), [((6, 1), "ground"), ((4, 3), "standing")])
def test_a_trip_forces_a_check_against_falling(dice, position):
    fight = Ring(BLOWS, Plain=None, Plain2=None)  # The check is level + 3 against agility 4 + 3.
    fight.do("Plain", "trip", "Plain2", dice)
    assert positions(fight, "Plain2") == [position]


def test_a_throw_always_fells_and_landing_on_top_is_a_hit_that_no_roll_avoids():
    fight = Ring(BLOWS, Plain=None, Plain2=None)
    fight.do("Plain", "throw", "Plain2", (4, 3))
    assert (positions(fight, "Plain2"), fight.wounds("Plain2")) == (["ground"], (0, 0))
    fight.next_turn()
    fight.do("Plain", "throw", "Plain2", HIT, given=(ON_TOP,))
    assert positions(fight, "Plain", "Plain2") == ["dominant-ground", "ground-fighting"]
    assert fight.wounds("Plain2") == (0, 2)


@pytest.mark.parametrize(("dice", "harm"), [((6, 1), (0, 2)), ((1, 6), (5, 0))])
def test_a_fall_of_3_m_does_2_stun_at_the_least(dice, harm):
    fight = Ring(BASIC, wolf=None, Plain=None)
    fight.do("Plain", "fall", dice=dice, metres=3, sharpness=1)
    assert (fight.wounds("Plain"), positions(fight, "Plain")) == (harm, ["ground"])


def test_a_disarm_takes_the_weapon_or_with_no_free_hand_drops_it():
    fight = Ring(BLOWS, Plain=None, Knight=None, Robber=None)
    fight.do("Plain", "disarm", "Knight", HIT, ruled="success")
    assert [fight[name].who.wielding("primary") for name in ("Plain", "Knight")] == ["Sword", ""]
    assert (fight["Knight"].who.defense("melee").number, "pick-up" in fight.can("Knight")) == (
        4,
        False,
    )
    fight.do("Robber", "disarm", "Plain", HIT)
    assert "quick:Sword" not in fight.can("Plain")
    fight.until("Robber")
    fight.do("Plain", "pick-up")
    assert fight["Plain"].who.wielding("primary") == "Sword"
    fight.end()
    assert [fight[name].who.wielding("primary") for name in ("Plain", "Knight")] == ["", "Sword"]


def test_a_hit_that_waits_has_spent_its_action_and_lands_on_approval():
    fight = Ring(BLOWS, Knight=None, wolf=None)
    for key in ("a", "b"):
        fight.do("Knight", "quick:Sword", "wolf", HIT, waits_as=key)
    assert (fight.wounds("wolf"), fight.left("Knight")) == ((0, 0), 0)
    steps.settle(fight, "a", False)
    steps.settle(fight, "b", True)
    assert fight.wounds("wolf") == (4, 0)
    with pytest.raises(Refused, match="already"):
        steps.settle(fight, "b", True)


def riding(mount=None):
    played = game(BLOWS, mounted_combat=True)
    skills = {"Riding": 3, "Animal Handling": 5, "Driving": 5}
    more = tuple(Ability(name=name) for name in skills)
    played = replace(played, abilities=(*played.abilities, *more))
    rider = sheet("Plain", played, abilities=skills)
    fight = Ring(played, ("Knight",), Plain=rider, wolf=mount, Knight=None)
    fight["Plain"].mount = "wolf"
    return fight


def test_a_rider_is_offered_a_check_each_time_the_mount_attacks_or_defends():
    fight = riding()
    assert "saddle" not in fight.can("Knight")
    for attacker, key, target in (("wolf", "Bite", "Knight"), ("Knight", "Sword", "wolf")):
        fight.do(attacker, f"quick:{key}", target, MISS)
        assert ("saddle", "Stay mounted", None) in fight.offered("Plain")
        fight.do("Plain", "saddle", dice=(1, 6))
        assert fight.log[-1].aside == "slightly hard, dice 1 and 6, failure"
        assert [kind for kind, _, target in fight.offered("Plain") if not target] == ["fall"]


@pytest.mark.parametrize(("mount", "needed"), [(None, (0, 2)), (Play(lasting=3), (2, 4))])
def test_handling_is_harder_when_the_mount_is_hurt(mount, needed):
    fight = riding(mount)
    for key, difficulty in zip(("rein", "calm"), needed, strict=True):
        fight.do("Plain", key)
        assert fight.log[-1].roll.challenge.difficulty == difficulty


def test_a_ram_shows_the_closing_speed_and_is_hit_back_without_a_roll():
    fight = riding()
    fight.do("Plain", "ram", "Knight", HIT)  # agility 5 + 6 against 8 + 1
    speeds = [fight[name].who.sheet.movement.ground.number for name in ("wolf", "Knight")]
    assert (fight.last_sum("Closing speed"), fight.wounds("wolf")) == (sum(speeds), (4, 0))
