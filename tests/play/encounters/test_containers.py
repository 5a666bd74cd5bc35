import pytest

from characters.models import Stash
from rules.character import InventoryEntry
from tests.factories import CharacterFactory
from tests.holders import goods, layout, now, tab_of
from tests.play.encounters.seats import Ambush

KIT = (InventoryEntry(item="Backpack", id="pack"), InventoryEntry(item="Rope", inside="pack"))
CARRIED, DROPPED = (["Backpack " + state, "Rope in Backpack"] for state in ("carried", "stored"))


@pytest.fixture
def fight(table):
    """Ada, and each of two copies of Thug, has a backpack."""
    ada = CharacterFactory(game=table.game, owner=table.owner, name="Ada", inventory=KIT)
    ambush = Ambush(table, KIT)
    ambush.ada = ada
    ambush.start()
    return ambush


def test_a_character_drops_its_own_container_until_undo_or_the_end(fight):
    before = fight.state()
    assert fight.player.open("Ada").press("Drop Backpack")["message"] == "Ada drops Backpack."
    assert layout(fight.ada) == DROPPED
    fight.master.undo()
    assert fight.state() == before
    fight.player.press("Drop Backpack")
    fight.master.press("End the fight")
    assert layout(fight.ada) == CARRIED


def test_one_that_was_dropped_on_its_row_is_picked_up_at_the_table(fight):
    tab_of(fight.ada, part="play/?gear").act("drop", "0 drop")
    fight.master.open("Ada").press("Pick up Backpack", overrule="yes")
    assert layout(fight.ada) == CARRIED


def test_a_copy_drops_only_its_own_and_it_is_still_among_the_spoils(fight, table):
    before = fight.state()
    fight.master.open("Thug 1").press("Drop Backpack")
    fight.master.undo()
    assert fight.state() == before
    fight.master.press("Drop Backpack")
    assert fight.master.button("Pick up Backpack") is not None
    assert fight.master.open("Thug 2").button("Drop Backpack") is not None
    assert layout(fight.thug) == CARRIED
    fight.master.press("End the fight")
    fight.master.on("Thug 1", "loot")
    assert layout(Stash.objects.get(game=table.game)) == CARRIED


ARMED = (KIT[0], InventoryEntry(item="Knife", quantity=2, inside="pack"))


def test_a_weapon_that_is_drawn_comes_out_of_its_container(table):
    ada = CharacterFactory(game=table.game, owner=table.owner, name="Ada", inventory=ARMED)
    fight = Ambush(table, ARMED)
    fight.start()
    for name in ("Ada", "Thug 1"):
        fight.master.open(name).press("Knife")
        fight.master.press("Drop Backpack")
        fight.master.press("Nothing")
        assert "takes Knife in hand" in fight.master.press("Knife")["message"]
    assert layout(ada) == ["Backpack stored", "Knife in Backpack", "Knife carried"]
    assert goods(ada)["Knife"] == goods(fight.thug)["Knife"] == 2


def test_in_play_a_row_in_a_dropped_container_cannot_be_wielded(table):
    ada = CharacterFactory(game=table.game, owner=table.owner, inventory=ARMED)
    tab = tab_of(ada, part="play/")
    tab.act("drop", "0 drop")
    assert "Pick that up first" in tab.set("inventory.1.state", "primary")["error"]


def test_alone_the_end_picks_up_what_was_dropped_in_play_and_not_what_was_left_at_home(table):
    at_home = InventoryEntry(item="Backpack", state="stored")
    ada = CharacterFactory(game=table.game, owner=table.owner, inventory=(*KIT, at_home))
    tab = tab_of(ada, part="play/")
    tab.act("drop", "0 drop")
    tab.act("wound", "take stun")
    tab.act("rest")
    assert (layout(ada), now(ada).doc["play"]) == ([*CARRIED, "Backpack stored"], {})
    tab.act("undo")
    assert layout(ada) == [*DROPPED, "Backpack stored"]
