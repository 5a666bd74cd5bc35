"""The plain human moves 6 m a turn and reaches 1 m. The rest is in `ring`."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.equipment import Weapon
from rules.fight.duel import duel, timeline
from rules.fight.encounter.forecast import MOST_ROUNDS, Skirmish, forecast
from rules.fight.state import Combatant, Play
from rules.fight.tactics import QUICK
from rules.sheet import make_sheet
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME, adjusted, game, holding, sheet
from tests.rules.fight.encounter.ring import HIT

each_system = pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
on_the_tabletop = pytest.mark.parametrize("preset", [BASIC, BLOWS])
ROUGHLY = Fraction(1, 10)
# Any hit with one of these puts anyone here out.
DEADLY = (
    Weapon(name="Pike", power=30, sharpness=0, reach=2),
    Weapon(name="Rifle", kind="gun", power=30, sharpness=0, reach=20),
    Weapon(name="Cannon", kind="gun", power=30, sharpness=0, reach=20, pull=-3),
    Weapon(name="Mortar", kind="gun", power=30, sharpness=0, reach=90, pull=-3),
    Weapon(name="Dry Rifle", kind="gun", power=30, reach=20, ammunition="Knife"),
    Weapon(name="Dart", kind="thrown", power=-1, sharpness=0, reach=20),
)


def human(preset, weapon=None, **adjustments):
    played = game(preset)
    played = replace(played, weapons=(*played.weapons, *DEADLY))
    changes = tuple(adjusted(*each) for each in adjustments.items())
    rows = holding(primary=weapon) if weapon else ()
    return sheet("Plain", played, inventory=rows, adjustments=changes)


def post(preset, **adjustments):
    """One who neither moves nor acts."""
    return human(preset, speed=-3, **adjustments)


def fought(party, foes, distance, **play):
    """With every blow landing."""
    sides = [Combatant(each, Play(**play)) for each in party], [Combatant(f, Play()) for f in foes]
    return Skirmish(sides, (QUICK, QUICK), lambda: HIT, distance=distance).fight()


@on_the_tabletop
@pytest.mark.parametrize(
    ("distance", "turn"), [(3, 1), (9, 1), (Fraction(19, 2), 2), (15, 2), (16, 3)]
)
def test_one_closes_by_its_movement_and_attacks_in_that_turn_if_in_reach(preset, distance, turn):
    # The pike reaches 1 + 2 m.
    ending = fought([human(preset, "Pike")], [post(preset)], distance)
    assert (ending.out, ending.turns) == ((False, True), turn)


@pytest.mark.parametrize(("distance", "turns"), [(3, "1/4"), (6, "3/4"), (9, "5/4"), (16, "29/12")])
def test_in_real_time_closing_takes_its_time(distance, turns):
    # (distance − 3 m) ÷ 6 m a turn, and then half of an action that lasts half a turn.
    assert fought([human(REAL_TIME, "Pike")], [post(REAL_TIME)], distance).turns == Fraction(turns)


def test_in_real_time_both_close_at_once():
    # 18 m at 12 m a turn. The pike is then in reach, and both fight as at 0.
    ending = fought([human(REAL_TIME, "Pike")], [human(REAL_TIME)], 21)
    assert (ending.out, ending.turns) == ((False, True), Fraction(3, 2) + Fraction(1, 4))


@each_system
@pytest.mark.parametrize(("weapon", "farthest"), [("Rifle", 20), ("Cannon", 60), ("Mortar", 60)])
def test_a_shot_carries_to_its_maximum_range_or_else_its_reach(preset, weapon, farthest):
    def turns(distance):
        return fought([human(preset, weapon)], [post(preset)], distance).turns

    assert turns(farthest) == turns(0) <= 1
    # From beyond it, the shooter closes 6 m a turn.
    assert turns(farthest + 12) == (Fraction(9, 4) if preset == REAL_TIME else 2)


@pytest.mark.parametrize(("distance", "wins"), [(12, (True, False)), (13, (False, True))])
def test_the_first_to_arrive_strikes_first(distance, wins):
    # The pike is faster, so it goes first, and comes 9 m.
    pike = human(BASIC, "Pike", speed=1)
    assert fought([human(BASIC, "Rifle")], [pike], distance).out == wins


def test_a_shooter_stands_still_while_its_foe_closes():
    # Nothing fells the pike, who has 17 m to come. Had the shooter closed too, it would be 2 turns.
    pike = human(BASIC, "Pike", health=5000)
    ending = fought([human(BASIC, "Rifle")], [pike], 20)
    assert ending.out == (True, False)
    assert ending.turns == 3


@on_the_tabletop
def test_one_with_nothing_left_to_shoot_or_throw_closes(preset):
    # Two punches, of 2 stun each, put out a health of 1 in the turn that they begin.
    frail = post(preset, health=-2)
    assert fought([human(preset, "Dry Rifle")], [frail], 19).turns == 3
    # The dart does 1, in a turn of standing still.
    assert fought([human(preset, "Dart")], [frail], 19).turns == 4


def test_wounds_slow_the_closing():
    # Hurt, under Basic, it moves 3 m a turn.
    assert fought([human(BASIC, "Pike")], [post(BASIC)], 15, lasting=2).turns == 4


@on_the_tabletop
def test_a_flyer_closes_through_the_air(preset):
    played = human(preset, "Pike").game
    kind = played.template["Human"]
    flight = next(each.name for each in played.abilities if each.role == "flying")
    wings = replace(kind.abilities[0], ability=flight, modifier=8)
    played = replace(played, templates=(replace(kind, abilities=(*kind.abilities, wings)),))
    flyer = make_sheet(played, human(preset, "Pike").character)
    assert fought([flyer], [post(preset)], 3 + 2 * 16).turns == 2


def test_each_goes_for_the_nearest_foe():
    # The runner comes 12 m. The pike comes 6 m and 3 more to meet it, which leaves 12 to the post.
    pike, runner = human(BASIC, "Pike"), human(BASIC, speed=2)
    ending = fought([pike], [runner, post(BASIC)], 21)
    assert (ending.out, ending.turns) == ((False, True), 3)


@each_system
def test_those_who_can_never_meet_are_fought_once(preset):
    sides = [Combatant(post(preset), Play())], [Combatant(human(preset, "Pike"), Play())]
    skirmish = Skirmish(sides, (QUICK, QUICK), lambda: HIT, distance=10_000)
    assert skirmish.fight()[:2] == ((False, False), MOST_ROUNDS)
    steps = skirmish.steps
    assert (skirmish.fight().out, skirmish.steps) == ((False, False), steps)
    assert forecast(sides, distance=10_000).undecided == 1


@each_system
def test_within_everyones_reach_is_the_same_as_no_distance(preset):
    pair = sheet("Knight", preset), sheet("wolf", preset)
    assert duel(*pair, margin=ROUGHLY, distance=Fraction(1, 2)) == duel(*pair, margin=ROUGHLY)


@settings(max_examples=25, deadline=None)
@given(
    st.sampled_from([BASIC, BLOWS, REAL_TIME]),
    st.lists(st.sampled_from([None, "Pike", "Rifle", "Dart"]), min_size=2, max_size=5),
    st.fractions(0, 100, max_denominator=4),
)
def test_those_who_can_move_and_hurt_each_other_always_come_to_an_end(preset, weapons, distance):
    first, *others = (human(preset, each) for each in weapons)
    assert any(fought([first], others, distance).out)


def test_the_timeline_begins_when_the_gap_is_closed():
    pair = human(REAL_TIME, "Pike"), human(REAL_TIME)
    moments, _ = timeline(*pair, (QUICK, QUICK), distance=21)
    # 18 m at 6 m a second, and then both fight.
    assert [(each.time, each.side, each.kind) for each in moments[:2]] == [
        (3, 0, "began"),
        (3, 1, "began"),
    ]


def test_in_the_timeline_only_missiles_are_used_from_afar():
    moments, _ = timeline(human(REAL_TIME, "Dart"), post(REAL_TIME), (QUICK, QUICK), distance=19)
    begun = [(each.time, each.move) for each in moments if each.kind == "began"]
    # The throw lasts 1 s, and 18 m take 6 s more.
    assert begun[:2] == [(0, "Dart"), (7, "Unarmed Strikes")]


def test_a_slow_blow_lands_once_though_another_lands_at_that_instant():
    # At speed ⅓ a punch of 4 lands after 1½ turns. It takes over 6 to put the other out.
    slow = human(REAL_TIME, speed=Fraction(-5, 3), power=2, health=20)
    foe = human(REAL_TIME, speed=-1, power=-1)
    assert fought([slow], [foe], 0).turns > Fraction(3, 2)
