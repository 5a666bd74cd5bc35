"""Undo takes back my last action, or says why not. Goods that have left stay where they are."""

from fractions import Fraction

import pytest

from characters.models import Notice, Template
from characters.storage.record import amend
from tests.factories import CharacterFactory, StashFactory
from tests.holders import give, goods, layout, now, row_of, tab_of
from tests.play.encounters.seats import MISS, Ambush


def test_undo_takes_a_gift_back_tells_its_receiver_and_touches_nothing_else(ada, bo, table):
    tab, before = tab_of(ada), layout(ada)
    tab.set("age", "40")
    give(tab, row_of(ada, "Backpack"), bo)
    assert tab.act("undo")["message"] == "Undid: Ada gave Backpack to Bo"
    assert (layout(ada), goods(bo), tab.value("age")) == (before, {}, "40")
    assert Notice.objects.get(user=table.fellow).words == "Bo gave Backpack back to Ada."
    tab.assert_fresh()
    tab.post(**tab.sent)
    assert tab.value("age") == "40"
    tab.act("undo")
    assert tab.value("age") == ""


@pytest.mark.parametrize("what", ["coins", "Backpack"])
def test_a_gift_that_is_partly_used_stays_and_undo_says_why(ada, bo, what):
    tab = tab_of(ada)
    tab.set("age", "40")
    if what == "coins":
        give(tab, "coins", bo, "4")
        tab_of(bo).act("coins", "spend", amount="1")
    else:
        give(tab, row_of(ada, what), bo)
        tab_of(bo).act("use", row_of(bo, "Ration"))
    before = goods(ada), goods(bo)
    assert "Bo no longer has" in tab.act("undo")["message"]
    assert (goods(ada), goods(bo), tab.value("age")) == (*before, "40")
    tab.act("undo")
    assert (goods(ada), goods(bo), tab.value("age")) == (*before, "")


def test_a_split_is_undone_whole(ada, bo, table):
    hoard = StashFactory(game=table.game, coins=100)
    tab = tab_of(hoard, table.master)
    tab.act("split_coins", **{f"to-{each.pk}": "on" for each in (ada, bo, table.character)})
    assert goods(bo) == {"coins": 33}
    tab.act("undo")
    assert [now(each).frozen.coins for each in (hoard, ada, bo)] == [100, 10, 0]


def test_undo_does_not_reach_into_a_hoard_that_has_been_hidden(ada, table):
    hoard = StashFactory(game=table.game)
    tab = tab_of(ada)
    give(tab, "coins", hoard, "4")
    amend(hoard, table.master, {"shown": False})
    assert "no longer open to you" in tab.act("undo")["message"]
    assert goods(hoard) == {"coins": 4}


def test_a_restore_past_coins_that_were_gained_and_given_leaves_the_purse(ada, bo):
    amend(ada, ada.owner, {"coins": Fraction(57, 2)})
    tab = tab_of(ada)
    revision = tab.revision
    tab.act("coins", "gain", amount="100")
    give(tab, "coins", bo, "120")
    give(tab, row_of(ada, "Sword"), bo)
    told = tab.act("restore", revision)["message"]
    assert "stays as it is: Sword and coins." in told
    assert "is kept" not in told
    assert (goods(ada)["coins"], goods(bo)) == (Fraction(17, 2), {"Sword": 1, "coins": 120})


def test_a_name_that_is_taken_does_not_bar_the_way_to_earlier_changes(table):
    elf, human = (Template.objects.get(game=table.game, name=name) for name in ("Elf", "Human"))
    tab = tab_of(elf, table.master)
    power = tab.value("power")
    tab.set("power", "3")
    tab.set("name", "Sidhe")
    amend(human, table.master, {"name": "Elf"})
    assert "There is already a “Elf”" in tab.act("undo")["message"]
    tab.act("undo")
    assert (tab.value("name"), tab.value("power")) == ("Sidhe", power)


def test_undo_in_play_does_not_reach_past_a_change_in_the_builder(ada):
    play = tab_of(ada, part="play/")
    play.act("wound", "take lasting")
    tab_of(ada).set("age", "40")
    play.catch_up()
    assert "Undo that in the builder" in play.act("undo")["error"]
    assert now(ada).frozen.lasting == 1


@pytest.fixture
def shots(table):
    """Wren had 24 arrows, and has shot two in a fight that is still running."""
    amend(table.character, None, {"trashed": True})
    kit = [("Short Bow", "primary"), ("Arrow", "carried", 24)]
    table.character = CharacterFactory(game=table.game, owner=table.owner, inventory=kit)
    tab_of(table.character).set("age", "40")
    ambush = Ambush(table)
    ambush.start()
    for _ in range(2):
        ambush.master.open("Wren").press("Short Bow, draw and shoot", "Thug 1", overrule=1, **MISS)
    return ambush


def test_a_restore_does_not_refill_a_quiver_and_the_fight_still_counts_right(shots, table):
    tab, arrows = tab_of(shots.wren), []
    for press in (lambda: tab.act("restore", 0), shots.master.undo, lambda: tab.act("undo")):
        press()
        arrows.append(goods(shots.wren)["Arrow"])
    assert arrows == [22, 23, 23]


def test_undo_says_that_a_fight_is_beyond_it_once_for_all_its_steps(shots, table):
    tab = tab_of(shots.wren, table.master)
    assert "Only its encounter can undo" in tab.act("undo")["message"]
    assert "nothing of yours" in tab.act("undo")["error"]
