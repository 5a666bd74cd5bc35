"""Worked rounds under each turn system."""

from fractions import Fraction

import pytest

from rules.fight.encounter.actions import OUT_OF_REACH
from rules.fight.encounter.table import Participant
from rules.fight.state import Combatant, Play
from rules.spelling import Refused
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME, sheet
from tests.rules.fight.encounter.ring import HIT, MISS, Ring, armed


def keys(fight):
    return [each.key for each in fight.order]


def test_the_order_is_by_effective_speed_then_agility_then_a_die():
    fight = Ring(BASIC, porter=None, Knight=None, Sprite=None, wolf=None)
    assert keys(fight) == ["Sprite", "wolf", "Knight", "porter"]
    fight.join(Participant("Plain", "Plain", Combatant(sheet("Plain"), Play())))
    assert keys(fight)[2:4] == ["Plain", "Knight"]  # It rolled 3, and the knight has no die.


def test_a_round_of_basic():
    fight = Ring(BASIC, Knight=None, wolf=None)
    fight.do("wolf", "quick:Bite", "Knight", (6, 4))  # 13 − 12 = 1, short of sharpness 2
    fight.do("wolf", "quick:Bite", "Knight", (6, 1))  # 8 − 6 − mail 3
    assert (fight.wounds("Knight"), fight.left("wolf")) == ((0, 2), 1)
    with pytest.raises(Refused, match="not your turn"):
        fight.do("Knight", "quick:Sword", "wolf")
    fight.next_turn()
    assert fight.wounds("Knight") == (0, 1)
    fight.do("Knight", "powerful:Sword", "wolf", (6, 5))  # 10 + 1 + 2 − 5
    assert (fight.wounds("wolf"), fight.left("Knight")) == ((8, 0), 0)
    fight.next_turn()
    assert (fight.round, fight.active.key, fight["wolf"].who.out) == (2, "Knight", True)


def test_under_basic_wounds_from_before_the_first_turn_count_in_it():
    fight = Ring(BASIC, Sprite=None, wolf=None, Knight=Play(lasting=2, stun=2))
    fight.do("Sprite", "quick:Hands", "Knight", MISS)
    fight["wolf"].who = fight["wolf"].who.having(Play(lasting=8, unfelt=8, waiting=True))
    fight.next_turn()
    assert (fight.active.key, fight.wounds("Knight"), fight.left("Knight")) == ("Knight", (2, 1), 1)


@pytest.mark.parametrize("preset", [BASIC, BLOWS])
def test_one_who_is_out_at_the_top_is_skipped_but_recovers_and_comes_round(preset):
    fight = Ring(preset, Knight=None, wolf=Play(lasting=5, stun=4))
    assert (fight.active.key, fight.wounds("wolf")) == ("Knight", (5, 3))
    with pytest.raises(Refused, match="out"):
        fight.do("wolf", "quick:Bite", "Knight")
    fight.until("wolf")
    assert (fight.round, fight.wounds("wolf")) == (3 if preset == BASIC else 4, (5, 1))


def test_a_split_combo_attacks_each_target_once():
    fight = Ring(BASIC, wolf=None, Knight=None, Plain=None)
    fight.do("wolf", "quick:Bite", "Knight", MISS)
    fight.do("wolf", "quick:Bite", "Plain", MISS)
    with pytest.raises(Refused, match="only once"):
        fight.do("wolf", "quick:Bite", "Knight", MISS)
    fight.until("wolf")
    for _ in range(2):
        fight.do("wolf", "quick:Bite", "Knight", MISS)
    with pytest.raises(Refused, match="only once"):
        fight.do("wolf", "quick:Bite", "Plain", MISS)


def test_a_counterattack_answers_each_attacker_in_reach_once_until_the_next_turn():
    fight = Ring(BASIC, ("wolf", "Plain"), Knight=None, wolf=None, Plain=None)
    fight.until("Knight")
    fight.do("Knight", "counter")
    fight.next_turn()
    fight.do("Plain", "quick:Unarmed Strikes", "Knight", MISS, given=(OUT_OF_REACH,))
    assert fight.offered("Knight") == []
    fight.next_turn()
    fight.do("wolf", "evade")
    fight.do("wolf", "quick:Bite", "Knight", MISS)
    assert fight.offered("Knight") == [("counter", "Sword", "wolf")]
    fight.do("Knight", "quick:Sword", "wolf", (6, 5))
    assert (fight.last_sum("Defense"), fight.wounds("wolf")) == (7 + 5, (5, 0))  # no evasion
    fight.do("wolf", "quick:Bite", "Knight", MISS)
    assert fight.offered("Knight") == []
    fight.next_turn()
    assert (fight.play("Knight").guarding, fight.left("Knight")) == (False, 2)


def test_a_missile_weapon_counters_at_most_as_many_as_it_has_actions():
    foes = {"wolf": None, "wolf2": None, "Robber": None}
    fight = Ring(BASIC, tuple(foes), Plain=armed("Light Bow", BASIC), **foes)
    fight.until("Plain")
    fight.do("Plain", "counter")
    for name, key in (("wolf", "Bite"), ("wolf2", "Bite"), ("Robber", "Sword")):
        fight.next_turn()
        fight.do(name, f"quick:{key}", "Plain", MISS, given=(OUT_OF_REACH,))
    for name in ("wolf", "Robber"):
        fight.do("Plain", "draw and shoot:Light Bow", name, MISS)
    assert (fight.offered("Plain"), fight.play("Plain").used) == ([], (("Shot", 2),))


def test_a_coverer_answers_for_an_ally_or_takes_what_it_can_neither_reach_nor_parry():
    foes = {"wolf": None, "Plain": armed("Musket", BASIC)}
    fight = Ring(BASIC, tuple(foes), Robber=None, Knight=None, **foes)
    fight.until("Knight")
    fight.do("Knight", "cover", "Robber")
    fight.next_turn()
    fight.do("Plain", "quick:Musket", "Robber", (6, 1))  # 6 − (4 + 1); 12 − 6 − mail 3
    assert (fight.wounds("Knight"), fight.wounds("Robber")) == ((3, 0), (0, 0))
    fight.until("wolf")
    fight.do("wolf", "quick:Bite", "Robber", MISS)
    assert fight.offered("Knight") == [("cover", "Sword", "wolf")]


def test_one_who_delays_keeps_the_new_place_and_recovers_once():
    fight = Ring(BASIC, Robber=Play(stun=2), Knight=None, porter=None)
    fight.do("Robber", "delay", "Knight")
    fight.next_turn()
    assert (fight.active.key, fight.wounds("Robber"), fight.left("Robber")) == ("Robber", (0, 1), 3)
    with pytest.raises(Refused, match="had their turn"):
        fight.do("Robber", "delay", "Knight")
    fight.until("Knight")
    assert (fight.round, keys(fight)) == (2, ["Knight", "Robber", "porter"])


def test_the_turn_stays_with_its_combatant_whoever_moves_or_leaves():
    fight = Ring(BASIC, Sprite=None, wolf=None, Knight=None, porter=None)
    fight.next_turn()
    fight.leave(fight["Sprite"])
    fight.move(fight["wolf"], fight["porter"])
    assert fight.active.key == "wolf"
    fight.next_turn()
    fight.leave(fight["Knight"])
    assert (fight.round, fight.active.key) == (1, "porter")
    fight.next_turn()
    assert (fight.round, fight.active.key) == (2, "porter")


def test_a_round_of_blow_by_blow():
    fight = Ring(BLOWS, Knight=None, wolf=None)
    fight.do("wolf", "powerful:Bite", "Knight", (6, 1))  # 8 + 3 − 6 − mail 3
    assert (fight.wounds("Knight"), fight.left("wolf")) == ((2, 0), 1)
    assert fight.offered("Knight") == [("interfere", "Sword", "wolf")]
    fight.do("Knight", "quick:Sword", "wolf", (6, 1))  # 10 − 5 − fur 1
    assert (fight.wounds("wolf"), fight.left("wolf"), fight.left("Knight")) == ((4, 0), 1, 1)
    fight.next_turn()
    assert (fight.left("wolf"), fight.left("Knight")) == (3 - 4 // 2, 1)
    assert "powerful:Sword" not in fight.can("Knight")
    fight.next_turn()
    assert fight.left("Knight") == 2


def test_under_blow_by_blow_allies_act_in_formation_or_cover():
    fight = Ring(BLOWS, ("wolf", "wolf2"), wolf=None, wolf2=None, Knight=None, Plain=None)
    fight.do("wolf", "quick:Bite", "Plain", MISS)
    assert fight.offered("wolf2") == [("formation", "Bite", "Plain")]
    assert fight.offered("Knight") == [("cover", "Sword", "wolf")]
    assert not {"counter", "cover", "delay"} & fight.can("wolf")
    fight.next_turn()
    assert fight.offered("Knight") == []


def test_constant_defense_evades_at_the_first_attack_until_the_end_of_the_next_turn():
    fight = Ring(BLOWS, Knight=None, wolf=None)
    fight.do("Knight", "constant")
    for _ in range(2):
        fight.do("wolf", "quick:Bite", "Knight", MISS)
    assert (fight.last_sum("Defense"), fight.left("Knight")) == (8 + 2 + 6, 1)
    fight.until("wolf")
    assert (fight.play("Knight").position, fight.left("Knight")) == ("standing", 2)


def test_a_round_of_hack_and_slash():
    fight = Ring(REAL_TIME, Knight=None, wolf=None)
    fight.do("wolf", "quick:Bite", "Knight", (6, 4))
    fight.do("Knight", "powerful:Sword", "wolf", (6, 5))  # 10 + 1 + 2 − 5, above health
    assert (fight.active, fight.left("wolf"), fight.left("Knight")) == (None, Fraction(4, 3), 0)
    assert "powerful:Bite" not in fight.can("wolf")
    fight.do("wolf", "quick:Bite", "Knight", MISS)  # now reduced, and a whole turn long
    fight.next_turn()
    assert (fight.round, fight.wounds("Knight"), fight.left("wolf")) == (2, (0, 1), Fraction(4, 3))
    fight.do("Knight", "quick:Sword", "wolf", (6, 5))  # 13 in all, above twice its health
    assert fight.can("wolf") == {"fall"}


@pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
def test_a_turn_has_as_many_attacks_as_actions_and_one_secondary(preset):
    fight = Ring(preset, Plain=None, porter=None)
    for key in ("quick:Unarmed Strikes", "quick:Unarmed Strikes", "secondary:Weapon Hands"):
        fight.do("Plain", key, "porter", MISS)
    assert not [key for key in fight.can("Plain") if ":" in key]


def test_what_is_overruled_is_done_and_nothing_is_overspent():
    fight = Ring(BLOWS, Knight=None, wolf=None)
    for _ in range(2):
        fight.do("wolf", "powerful:Bite", "Knight", HIT, overruled=True)
    assert (fight.wounds("Knight"), fight.play("wolf").spent) == ((4, 0), 3)


def test_the_end_clears_all_but_lasting_damage_and_fired_ammunition():
    fight = Ring(BASIC, Plain=armed("Musket", BASIC), porter=Play(lasting=1, stun=1))
    fight.do("Plain", "quick:Musket", "porter", MISS)
    fight.do("Plain", "drop")
    fight.end()
    assert (fight.play("Plain"), fight.play("porter")) == (
        Play(used=(("Shot", 1),)),
        Play(lasting=1),
    )


@pytest.mark.parametrize(
    "other", ["powerful:Weapon Hands", "flanking:Sword", "quick:Sword", "trip"]
)
def test_in_real_time_a_secondary_attack_goes_only_with_a_combo(other):
    """The robber's sword is difficult, so it makes reduced actions."""
    for first, second in ((other, "secondary:Knife"), ("secondary:Knife", other)):
        fight = Ring(REAL_TIME, Robber=None, wolf=None)
        assert second in fight.can("Robber")
        fight.do("Robber", first, "wolf", MISS)
        assert second not in fight.can("Robber")
