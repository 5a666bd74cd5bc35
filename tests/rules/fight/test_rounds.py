from fractions import Fraction

import pytest

from rules.character import InventoryEntry
from rules.fight import rounds
from rules.fight.spending import left, spendings
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Harm
from rules.spelling import Refused
from tests.rules.fight.arena import (
    BASIC,
    BLOWS,
    REAL_TIME,
    alone,
    game,
    playing,
    sheet,
    spend,
    then,
)


def open_to(who):
    return [option.key for option in spendings(who) if not option.obstacle]


def next_turn(who):
    solo = alone(who)
    solo.end_turn()
    if solo.one.who.play.waiting:
        solo.start_turn()
    return solo.one.who


def test_basic_recovers_and_looks_at_the_penalty_at_the_start_of_a_turn():
    who = then(playing("Robber", turn=2), rounds.take, Harm(2, 2))
    assert who.condition.state == "well"
    who = then(who, rounds.end_turn)
    assert (who.play.stun, who.condition.state, open_to(who)) == (2, "well", [])
    who = then(who, rounds.start_turn)
    assert (who.play.stun, who.condition.state, open_to(who)) == (1, "hurt", ["quick"])
    assert who.movement.ground.number == 6


def test_under_basic_a_hit_before_the_first_turn_is_felt_in_it():
    assert open_to(then(playing("wolf"), rounds.take, Harm(8))) == []


def test_blow_by_blow_recovers_and_looks_at_the_penalty_at_the_end_of_a_turn():
    who = then(playing("Robber", BLOWS), rounds.take, Harm(3, 2))
    assert left(who).number == 3
    who = then(who, rounds.end_turn)
    assert (who.play.stun, left(who).number, who.movement.ground.number) == (1, 1, 4)


def test_real_time_feels_damage_at_once():
    who = then(playing("Robber", REAL_TIME), rounds.take, Harm(6, 1))
    assert (open_to(who), who.movement.ground.number) == (["reduced"], 6)
    assert next_turn(who).effort.secondary


@pytest.mark.parametrize("preset", [BASIC, BLOWS])
def test_one_point_of_stun_over_health_heals_before_it_puts_one_out(preset):
    who = playing("Robber", preset)
    assert next_turn(then(who, rounds.take, Harm(6, 1))).condition.state == "hurt"
    assert open_to(next_turn(then(who, rounds.take, Harm(7, 0)))) == []


def test_healing_stops_at_0_and_lifts_the_penalty_at_the_next_recovery():
    who = then(playing("Robber", lasting=4, turn=2), rounds.heal, Harm(9, 9))
    assert (who.damage, who.condition.state) == (0, "hurt")
    assert next_turn(who).condition.state == "well"


def test_a_fraction_of_stun_heals_to_0():
    assert next_turn(playing("Robber", REAL_TIME, stun=Fraction(1, 3))).play.stun == 0


def test_a_turn_cannot_start_or_end_twice():
    with pytest.raises(Refused, match="already started"):
        alone(playing("Robber")).start_turn()
    with pytest.raises(Refused, match="already ended"):
        alone(playing("Robber", waiting=True)).end_turn()


def test_in_basic_a_turn_is_a_combo_or_one_other_thing():
    who = playing("Robber")
    assert open_to(then(who, spend, "quick")) == ["quick", "secondary"]
    assert open_to(then(who, spend, "secondary:Knife")) == ["quick"]
    for key in ("powerful", "flanking:Knife", "counter"):
        assert open_to(then(who, spend, key)) == []
    assert left(next_turn(then(who, spend, "powerful"))).number == 3


def test_in_basic_aimed_attacks_need_speed_2_whatever_the_house_rule():
    slow = playing("porter", game(powerful_min_speed=0))
    assert slow.sheet.effective_speed.number == 1
    assert open_to(slow) == ["quick", "powerful", "counter"]


def test_in_blow_by_blow_a_powerful_action_costs_2():
    who = then(playing("Robber", BLOWS), spend, "powerful")
    assert (left(who).number, open_to(who)) == (1, ["quick", "secondary"])
    with pytest.raises(Refused, match="Not enough actions"):
        spend(who, "powerful")


def test_a_sprint_costs_1_stun_where_the_game_has_it():
    assert spend(playing("Robber", game(BLOWS, sprinting=True)), "sprint").stun == 1
    with pytest.raises(Refused, match="can no longer"):
        spend(playing("Robber", BLOWS), "sprint")


def test_in_real_time_an_action_runs_on_into_the_next_turn():
    who = then(playing("Robber", REAL_TIME), spend, "quick")
    assert left(who).number == Fraction(4, 3)
    who = then(who, spend, "powerful")
    assert open_to(who) == []
    assert left(next_turn(who)).number == Fraction(4, 3)


@pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
def test_evasion_lasts_until_the_end_of_the_next_turn(preset):
    who = next_turn(then(playing("Plain", preset), rounds.take_position, "evading"))
    assert who.defense("melee").number == 6
    assert then(who, rounds.end_turn).defense("melee").number == 4


def test_an_aim_is_lost_when_hit_and_used_up_by_a_shot():
    assert rounds.struck(playing("Robber", position="aiming"), Harm()).position == "standing"
    assert rounds.shot(playing("Robber", position="aiming-ground")).position == "ground"


def test_switching_weapons_changes_defense_but_not_the_build():
    who = then(playing("Knight"), rounds.wield, "primary", "")
    assert (who.defense("melee").number, who.built.melee_defense.number) == (4, 8)
    assert then(who, rounds.wield, "primary", "Sword").play == Play()


def test_one_knife_moves_between_hands_but_two_fill_both():
    one = then(playing("Robber"), rounds.wield, "primary", "Knife")
    assert (one.wielding("primary"), one.wielding("secondary")) == ("Knife", "")
    pair = sheet("Plain", inventory=(InventoryEntry(item="Knife", quantity=2, state="primary"),))
    two = then(Combatant(pair, Play()), rounds.wield, "secondary", "Knife")
    assert (two.wielding("primary"), two.wielding("secondary")) == ("Knife", "Knife")
    assert two.sheet.load.number == pair.load.number


def test_only_a_weapon_at_hand_can_be_wielded():
    with pytest.raises(Refused, match="not carrying"):
        rounds.wield(playing("Knight"), "primary", "Rope")
    assert playing("Knight", switched=True, primary="Gone").wielding("primary") == ""


def test_after_a_fight_only_lasting_damage_is_left():
    solo = alone(playing("Robber", lasting=2, stun=3, position="ground", turn=9))
    solo.end()
    assert solo.one.who.play == Play(lasting=2)
