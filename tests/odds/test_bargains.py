from dataclasses import replace

import pytest

from rules.character import Adjustment, Character, InventoryEntry
from rules.fight.balance import Trade, bargains, trade
from rules.sheet import make_sheet, untrained
from tests.factories import starter_file

GAME = starter_file()
FOE = untrained(GAME, GAME.template["Human"])
CHEAP, WORSE, DEAR, WASTEFUL = Trade(1, 2, 1), Trade(1, 1, 1), Trade(5, 4, 1), Trade(9, 4, 1)


def test_a_bargain_outdoes_another_and_is_outdone_by_none():
    assert bargains([WASTEFUL, WORSE, DEAR, CHEAP]) == {CHEAP, DEAR}


def test_being_the_cheapest_the_strongest_or_one_of_two_makes_no_bargain():
    assert bargains([Trade(1, 1, 1), Trade(5, 2, 1), Trade(20, 9, 1)]) == set()
    assert bargains([CHEAP, WORSE]) == set()


def test_what_no_player_can_choose_is_neither_a_bargain_nor_a_rival():
    mech, rat = Trade(56, 30, 0, barred="over budget"), Trade(0, 9, 0, barred="not playable")
    assert bargains([mech, rat, CHEAP, WORSE, DEAR]) == {CHEAP}
    assert bargains([mech, rat, CHEAP, WORSE]) == set()


def test_one_who_does_no_harm_is_no_bargain():
    assert bargains([Trade(0, 0, 0), Trade(3, 1, 2), Trade(5, 2, 2)]) == set()


def test_words_and_equipment_do_not_pass_for_value():
    plain, strong = Trade(3, 1, 1), Trade(20, 9, 1)
    cursed, gifted = Trade(-2, 1, 1, for_words=-5), Trade(8, 1, 1, for_words=5)
    assert bargains([plain, cursed, gifted, Trade(3, 5, 1, equipment=40), strong]) == set()


def of_template(**changes):
    template = replace(GAME.template["Human"], **changes)
    member = untrained(replace(GAME, templates=(template,), characters=()), template)
    return trade(member, FOE, of_template=True)


def test_a_template_is_judged_only_if_a_player_can_choose_it():
    assert of_template().barred == ""
    assert of_template(playable=False).barred == "not playable"
    assert of_template(power=13).barred == "over budget"


def test_only_a_trait_without_effects_is_counted_as_words():
    assert of_template(traits=("Gills", "Hardy")).for_words == GAME.trait["Gills"].points


@pytest.mark.parametrize(
    ("choices", "barred"),
    [
        ({"abilities": {"Law": 7}, "earned": 6}, ""),
        ({"abilities": {"Law": 7}}, "over budget"),
        ({"npc": True}, "game master’s"),
        ({"speed_bonus": 2}, "breaks a limit"),
        ({"adjustments": (Adjustment(to="power", amount=2, note="Blessed"),)}, "adjusted"),
    ],
)
def test_a_character_is_judged_only_if_it_is_a_legal_build(choices, barred):
    sheet = make_sheet(GAME, Character(name="Ada", template="Human", **choices))
    assert trade(sheet, FOE, of_template=False).barred == barred


def test_equipment_counts_at_its_set_price():
    game = replace(GAME, weapons=(replace(GAME.item["Sword"], fixed_points=2),), characters=())
    armed = Character(name="Ada", template="Human", inventory=(InventoryEntry(item="Sword"),))
    assert trade(make_sheet(game, armed), FOE, of_template=False).equipment == 2
