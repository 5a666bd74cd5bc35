from fractions import Fraction

import pytest

from rules.fight.clock import Clock
from rules.fight.fighters import Fighter
from tests.rules.fight.arena import REAL_TIME, game, sheet

WIN, TIE, LOSE = (6, 1), (3, 3), (1, 6)


class Brawl:
    """Plain humans, who punch for 2 stun on a success and 1 on a half, with scripted dice."""

    def __init__(self, *throws, people=2, **damage):
        self.throws = list(throws)
        self.people = [Fighter(sheet("Plain", REAL_TIME), **damage) for _ in range(people)]
        self.clock = Clock(self.people, lambda: self.throws.pop(0), ticks=10)

    def punch(self, who, whom, effect, **timing):
        owner, target = self.people[who], self.people[whom]
        move = owner.attack(target, "unarmed strikes", effect=effect, **{"duration": 10} | timing)
        self.clock.begin(owner, move, target)

    def stun_at(self, time):
        self.clock.run_to(time)
        assert not self.throws
        return [person.stun for person in self.people]

    def kinds(self):
        return [event.kind for event in self.clock.events if event.kind != "began"]


def exchange(*throws, **timing):
    brawl = Brawl(*throws)
    brawl.punch(0, 1, effect=3)
    brawl.punch(1, 0, effect=6, **timing)
    return brawl


def test_the_winner_of_the_roll_interrupts_the_loser():
    assert exchange(WIN, WIN).stun_at(10) == [0, 2]
    assert exchange(LOSE, WIN).stun_at(10) == [2, 0]


def test_a_half_success_limits_both_to_half_success():
    assert exchange(TIE, WIN, WIN).stun_at(10) == [1, 1]


def test_an_action_past_its_interruptible_period_is_safe():
    assert exchange(WIN, WIN, interruptible=2).stun_at(10) == [2, 2]


def test_a_bystanders_action_is_left_alone():
    brawl = Brawl(WIN, people=3)
    brawl.punch(0, 1, effect=3)
    brawl.punch(2, 1, effect=6)
    assert brawl.stun_at(3) == [0, 2, 0]


def outnumbered(*throws):
    brawl = Brawl(*throws, people=3)
    brawl.punch(0, 1, effect=3)
    brawl.punch(1, 0, effect=6)
    brawl.punch(2, 0, effect=8)
    return brawl


def test_an_action_has_only_one_chance_to_interrupt():
    brawl = outnumbered(WIN, WIN, WIN, WIN)
    assert brawl.stun_at(10) == [2, 2, 0]
    assert brawl.kinds() == ["interrupted", "hit", "hit"]


def test_a_spent_action_can_still_be_interrupted_by_a_fresh_one():
    assert outnumbered(WIN, LOSE, WIN).stun_at(10) == [2, 0, 0]


def test_a_second_limit_changes_nothing():
    brawl = outnumbered(TIE, TIE, WIN)
    assert brawl.stun_at(3) == [0, 1, 0]
    assert brawl.kinds() == ["limited", "limited", "hit"]


def test_whoever_failed_is_ignored_for_the_rest_of_that_action():
    brawl = Brawl(LOSE, WIN)
    brawl.punch(0, 1, effect=1, duration=2)
    brawl.punch(1, 0, effect=9)
    brawl.clock.run_to(2)
    brawl.punch(0, 1, effect=1, duration=2)
    assert brawl.stun_at(4) == [0, 2]


def test_two_effects_at_one_instant_both_land_so_both_can_go_out():
    brawl = Brawl(WIN, WIN, lasting=5)
    brawl.punch(0, 1, effect=5)
    brawl.punch(1, 0, effect=5)
    assert brawl.clock.run_to(10)
    assert (brawl.clock.now, [person.out for person in brawl.people]) == (5, [True, True])


def test_going_out_cancels_a_later_effect():
    brawl = Brawl(WIN, lasting=5)
    brawl.punch(0, 1, effect=3)
    brawl.punch(1, 0, effect=6, interruptible=0)
    assert brawl.clock.run_to(10)
    assert brawl.stun_at(10) == [0, 2]


def test_stun_heals_1_a_turn_from_the_first_stun_and_more_stun_does_not_restart_it():
    brawl = Brawl()
    brawl.clock.run_to(7)
    brawl.clock.hurt(brawl.people[0], stun=1)
    brawl.clock.run_to(20)
    brawl.clock.hurt(brawl.people[0], stun=1)
    assert [brawl.stun_at(time)[0] for time in (26, 27, 46, 47, 50)] == [2, 1, 1, 0, 0]
    brawl.clock.hurt(brawl.people[0], stun=1)
    assert [brawl.stun_at(time)[0] for time in (69, 70)] == [1, 0]


THIRDS = (1, Fraction(2, 3), Fraction(1, 3))


@pytest.mark.parametrize(
    ("degrees", "damage", "degree"),
    [
        (None, 1, None),
        (THIRDS, 1, 1),
        (THIRDS, 2, Fraction(2, 3)),
        (THIRDS, 6, Fraction(1, 3)),
        (THIRDS, 7, 0),
        ("continuous", 3, Fraction(1, 2)),
    ],
)
def test_the_degree_is_the_smallest_share_at_or_above_what_is_left(degrees, damage, degree):
    fighter = Fighter(sheet("Plain", game(REAL_TIME, damage_degrees=degrees)), lasting=damage)
    assert (fighter.degree, fighter.reduced) == (degree, damage > 3)


def test_misuse_is_named():
    brawl = exchange()
    with pytest.raises(ValueError, match="still busy"):
        brawl.punch(0, 1, effect=1)
    with pytest.raises(ValueError, match="within the duration"):
        brawl.punch(0, 1, effect=11)
    with pytest.raises(ValueError, match="backwards"):
        brawl.clock.run_to(-1)
    with pytest.raises(ValueError, match="no weapon named"):
        brawl.people[0].attack(brawl.people[1], "Sword", duration=1, effect=1)
