"""Containers, stacks, one-offs, coins and shots, on the builder and in play."""

import pytest

from characters.models import Gear
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import id_of
from tests.holders import PACK, goods, layout, now, row_of, tab_of

PACKED = ["Backpack carried", "Rope in Backpack", "Ration ×2 in Backpack"]


@pytest.fixture
def ada(table):
    inventory = [*PACK, ("Short Bow", "primary"), ("Arrow", "carried", 2)]
    return CharacterFactory(game=table.game, owner=table.owner, name="Ada", inventory=inventory)


@pytest.fixture(params=["", "play/"], ids=["builder", "play"])
def tab(request, ada):
    tab = tab_of(ada, part=request.param)
    yield tab
    tab.catch_up()
    tab.assert_fresh()


def test_a_thing_goes_into_a_container_and_wielding_takes_it_out(tab, ada):
    pack, bow = row_of(ada, "Backpack"), f"inventory.{row_of(ada, 'Short Bow')}.state"
    assert tab.text(f"inventory.{pack}.contents") == "2.7 kg of 15 kg"
    tab.set(bow, f"in {pack}")
    assert layout(ada)[3] == "Short Bow in Backpack"
    assert tab.text(f"inventory.{pack}.contents") == "3.3 kg of 15 kg"
    tab.set(bow, "primary")
    assert layout(ada)[3] == "Short Bow primary"


def test_a_pack_is_dropped_and_picked_up_whole_and_twice_is_once(tab, ada):
    pack, laden = row_of(ada, "Backpack"), now(ada).sheet.load.number
    for verb, load in [("drop", laden * 2 - 7), ("lift", laden * 2)]:
        for _ in range(2):
            tab.act("drop", f"{pack} {verb}")
            assert now(ada).sheet.load.number * 2 == load
    assert layout(ada)[:3] == PACKED


def test_a_stack_splits_and_joins_and_undo_takes_each_back_whole(tab, ada):
    rations = row_of(ada, "Ration")
    assert tab.post(act="split", row=rations, amount="2")["error"] == "Split off 1 to 1."
    tab.post(act="split", row=rations, amount="1")
    assert layout(ada).count("Ration in Backpack") == 2
    tab.act("join", rations)
    assert "Ration ×2 in Backpack" in layout(ada)
    tab.act("undo")
    tab.act("undo")
    assert layout(ada)[:3] == PACKED
    assert goods(ada)["Ration"] == 2


def test_removing_a_container_spills_it_and_undo_packs_it_again(tab, ada):
    tab.act("remove", f"inventory.{row_of(ada, 'Backpack')}")
    assert layout(ada)[:2] == ["Rope carried", "Ration ×2 carried"]
    tab.act("undo")
    assert layout(ada)[:3] == PACKED


def test_a_one_off_is_written_in_with_a_note_and_joins_no_list(tab, ada):
    before, listed = now(ada).sheet.load.number, Gear.objects.count()
    assert "error" in tab.post(act="write_in", write_in=" ", mass="")
    assert "Mass" in tab.post(act="write_in", write_in="Idol", mass="heavy")["error"]
    tab.post(act="write_in", write_in="Idol", mass="2000 g")
    tab.set(f"inventory.{row_of(ada, 'Idol')}.note", "It hums")
    assert tab.text(f"inventory.{row_of(ada, 'Idol')}.remark") == "It hums"
    assert (now(ada).sheet.load.number, Gear.objects.count()) == (before + 2, listed)


def test_coins_are_gained_and_spent_but_never_owed(tab, ada):
    tab.act("coins", "gain", amount="10")
    tab.act("coins", "spend", amount="2,5")
    assert tab.act("coins", "spend", amount="8")["error"] == "There are only 7.5 coins to be had."
    assert "error" in tab.act("coins", "gain", amount="-3")
    assert tab.text("coins.total") == "7.5 coins"


def test_what_stops_being_a_container_lets_its_contents_go(tab, ada, table):
    amend(Gear.objects.get(game=table.game, name="Backpack"), table.master, {"holds": None})
    tab.catch_up()
    assert tab.value(f"inventory.{row_of(ada, 'Rope')}.state") == "carried"
    assert "error" not in tab.set(f"inventory.{row_of(ada, 'Rope')}.quantity", "2")


def test_shots_are_counted_beside_the_weapon_whatever_its_ammunition_is_called(ada, table):
    amend(Gear.objects.get(game=table.game, name="Arrow"), table.master, {"name": "Shaft"})
    tab, facts = tab_of(ada, part="play/"), f"inventory.{row_of(ada, 'Short Bow')}.facts"
    for left in ("Shaft ×1", "no Shaft"):
        tab.act("attack", "draw and shoot:Short Bow")
        assert tab.text(facts) == left
    assert "no Shaft" in tab.text("tiles.attacks")
    tab.act("undo")
    assert goods(ada)["Shaft"] == 1


def test_a_second_container_is_a_row_of_its_own(ada, table):
    tab_of(ada).act("take", id_of(table.game, "items", "Backpack"))
    assert layout(ada).count("Backpack carried") == 2
