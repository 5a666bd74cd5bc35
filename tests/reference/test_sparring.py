from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.reference.telling import YOU, tell, the
from rules.character import Character, InventoryEntry
from rules.fight.strikes import THROWS
from rules.reference.primer import how_to_roll, lessons
from rules.reference.sparring import fitting_foe, spar
from rules.ruleset import PRESET_NAMES, Ruleset
from rules.sheet import make_sheet, untrained
from tests.factories import starter_file


def game_of(preset="basic"):
    return replace(starter_file(), rules=Ruleset.of(preset))


def human(game, *inventory, **abilities):
    return make_sheet(
        game, Character(name="Ada", template="Human", inventory=inventory, abilities=abilities)
    )


def swordsman(game):
    return human(game, InventoryEntry(item="Sword", state="primary"))


def steps(swing):
    return dict(tell(swing, YOU, the("Human")).steps)


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_each_side_strikes_once_with_the_dice_that_are_given(preset):
    game = game_of(preset)
    assert [swing.dice for swing in spar(human(game), human(game), [])] == [None]
    assert [swing.dice for swing in spar(human(game), human(game), [(6, 1)])] == [(6, 1), None]
    first, second = spar(human(game), human(game), [(6, 1), (3, 3)])
    # Fists do power 8 less absorption 6, all of it stun, and a tie halves that.
    assert (first.target.play.stun, second.target.play.stun) == (2, 1)


def test_a_blow_is_told_step_by_step():
    game = game_of()
    swing = spar(swordsman(game), human(game), [(5, 2)])[0]
    assert steps(swing) == {
        "A hit": "You win the roll by 3.",
        "No armor": "The Human has none.",
        "4 harm": "Damage 10, less the Human’s absorption 6, leaves 4.",
        "It lasts": "With Sword, harm lasts on a win by 1 or more: that is its sharpness.",
        "Going down": "That is 4 against the Human’s health of 3. "
        "The Human will be out of the fight.",
    }


@pytest.mark.parametrize(("preset", "strikes_back"), [("basic", False), ("blow-by-blow", True)])
def test_a_felled_foe_strikes_back_only_if_it_feels_the_blow_late(preset, strikes_back):
    game = game_of(preset)
    answer = spar(swordsman(game), human(game), [(5, 2)])[1]
    assert bool(answer.strike) == strikes_back


def test_armor_counts_only_on_the_faces_that_it_covers():
    game = game_of()
    mailed = human(game, InventoryEntry(item="Chainmail Shirt", state="worn"))
    assert "On the armor" in steps(spar(human(game), mailed, [(6, 3)])[0])
    assert "only 1 to 3" in steps(spar(human(game), mailed, [(6, 4)])[0])["Past the armor"]


@pytest.mark.parametrize(("arrows", "weapon"), [(1, "Short Bow"), (0, "Unarmed Strikes")])
def test_an_archer_shoots_if_there_is_an_arrow(arrows, weapon):
    game = game_of()
    quiver = [InventoryEntry(item=game.item["Short Bow"].ammunition)] * arrows
    archer = human(game, InventoryEntry(item="Short Bow", state="primary"), *quiver)
    assert spar(archer, human(game), [(1, 1)])[0].strike.blow.name == weapon


def test_one_who_cannot_act_is_told_so_and_still_defends():
    game = game_of()
    laden = human(game, InventoryEntry(write_in="Anvil", mass=200))
    first, second = spar(laden, human(game), [(6, 1)])
    assert tell(first, YOU, the("Human")).title == "You cannot strike"
    assert second.dice == (6, 1)


@settings(max_examples=40)
@given(
    st.sampled_from(list(PRESET_NAMES)),
    st.sampled_from(starter_file().templates),
    st.lists(st.sampled_from(THROWS), min_size=2, max_size=2),
)
def test_the_harm_that_is_told_is_what_the_engine_did(preset, template, throws):
    game = game_of(preset)
    own = untrained(game, template)
    for swing in spar(own, fitting_foe(own, game), throws):
        assert tell(swing, YOU, the("foe")).title
        if swing.outcome:
            assert (swing.target.play.lasting, swing.target.play.stun) == swing.outcome.harm


def test_each_ready_made_gets_a_foe_that_it_can_hurt_and_be_hurt_by():
    game = game_of()
    for character in game.characters:
        own = make_sheet(game, character)
        foe = fitting_foe(own, game)
        assert any(spar(own, foe, [(6, 1)])[0].outcome.harm)
        assert any(any(spar(own, foe, [(1, 6), dice])[1].outcome.harm) for dice in THROWS)


def test_the_lessons_follow_the_turn_system_and_the_house_rules():
    def words(write, **options):
        return " ".join(lesson.text for lesson in write(Ruleset.of(**options)))

    assert "30 character points" in words(lessons, budget=30)
    assert "With speed 3 or more" in words(lessons, powerful_min_speed=3)
    assert "you lose actions" in words(how_to_roll, preset="blow-by-blow")
    real_time = words(lessons, preset="hack-and-slash", turn_seconds=1, out_above=3)
    assert all(each in real_time for each in ("of 1 second,", "over 3 × your health", "than ½"))


@pytest.mark.parametrize(
    ("options", "slowing"),
    [
        ({}, "Harm over half your health slows you. "),
        ({"slowed_above": 0}, "Any harm slows you. "),
        ({"slowed_to": 1}, "Harm over your health slows you. "),
        ({"slowed_above": 2, "reduced_above": 2}, ""),
    ],
)
def test_in_real_time_only_a_threshold_that_does_something_is_taught(options, slowing):
    wounds = how_to_roll(Ruleset.of("hack-and-slash", **options))[-1].text
    assert wounds == f"{slowing}Harm over twice your health puts you out."
