"""Going back over purchases, sales and kits. Ada has 10 coins and 5 rations."""

import pytest

from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import id_of
from tests.holders import give, goods, now, row_of, tab_of
from tests.play.encounters.seats import MISS, Ambush
from tests.shop import buy, open_shop, sell, set_item

START = {"coins": 10, "Ration": 5}
WHOLE = "It goes whole or not at all"


@pytest.fixture
def game(table):
    open_shop(table.game)
    return table.game


@pytest.fixture
def ada(table, game):
    has = {"inventory": [("Ration", "carried", 5)], "coins": 10}
    return CharacterFactory(game=game, owner=table.owner, name="Ada", in_play=True, **has)


@pytest.fixture(params=["", "play/"], ids=["builder", "play"])
def tab(ada, request):
    return tab_of(ada, part=request.param)


def press(holder, user, act, value="", **more):
    return tab_of(holder, user).act(act, value, **more)


def test_a_purchase_and_a_sale_are_undone_and_redone(ada, game, tab):
    buy(tab, game, "Rope", "2")
    sell(tab, ada, "Ration", "4")
    assert tab.act("undo")["message"] == "Undid: Sold Ration ×4 for 2 coins"
    assert tab.act("undo")["message"] == "Undid: Bought Rope ×2 for 4 coins"
    assert goods(ada) == START
    assert tab.act("redo")["message"] == "Redid: Bought Rope ×2 for 4 coins"
    tab.act("redo")
    assert goods(ada) == {"coins": 8, "Ration": 1, "Rope": 2}


def test_the_play_page_undoes_what_the_builder_bought(ada, game):
    buy(tab_of(ada), game, "Rope")
    tab_of(ada, part="play/").act("undo")
    assert goods(ada) == START


@pytest.mark.parametrize("then", ["give", "use", "split", "sell"])
def test_no_refund_once_someone_else_has_moved_the_goods(ada, table, game, tab, then):
    buy(tab, game, "Rope", "2")
    row = row_of(ada, "Rope")
    more = {"what": row, "row": row, "to": "party", "amount": "1", "price": "1"}
    assert "error" not in press(ada, table.master, then, row, **more)
    before = now(ada).doc
    told = tab.act("undo")["message"]
    assert told.startswith(f"Left “Bought Rope ×2 for 4 coins” alone. {WHOLE}")
    assert now(ada).doc == before


def test_nothing_comes_back_while_its_coins_are_spent(ada, table, tab):
    sell(tab, ada, "Ration", "4")
    press(ada, table.master, "coins", "spend", amount="11")
    assert "the purse no longer has the money (Coins 12 → 1)" in tab.act("undo")["message"]
    assert goods(ada) == {"coins": 1, "Ration": 1}


def test_a_redo_is_paid_for(ada, table, game, tab):
    buy(tab, game, "Rope", "2")
    tab.act("undo")
    press(ada, table.master, "coins", "spend", amount="7")
    assert WHOLE in tab.act("redo")["message"]
    assert goods(ada) == {"coins": 3, "Ration": 5}


def test_a_purchase_that_stays_does_not_hold_up_the_one_before(ada, table, game, tab):
    buy(tab, game, "Sack")
    buy(tab, game, "Rope")
    give(tab_of(ada, table.master), row_of(ada, "Rope"), "party")
    tab.act("undo")
    assert tab.act("undo")["message"] == "Undid: Bought Sack for 3 coins"
    assert goods(ada) == {"coins": 8, "Ration": 5}


def test_a_grant_that_has_been_spent_cannot_be_undone(ada, table, game, tab):
    press(ada, table.master, "coins", "gain", amount="5")
    buy(tab, game, "Sword")
    assert press(ada, table.master, "undo")["message"].startswith("Left")
    tab.act("undo")
    assert goods(ada)["coins"] == 15


def test_a_restore_takes_deals_back_once(ada, table, game, tab):
    buy(tab, game, "Rope")
    sell(tab, ada, "Ration", "2")
    assert press(ada, table.master, "restore", 0)["message"] == "Restored."
    assert "a restore has changed part of it" in tab.act("undo")["message"]
    assert goods(ada) == START


def test_a_restore_leaves_deals_whose_goods_have_gone(ada, game):
    tab = tab_of(ada)
    tab.set("age", "30")
    buy(tab, game, "Rope")
    sell(tab, ada, "Ration", "2")
    give(tab, row_of(ada, "Rope"), "party")
    assert "all that was bought, sold or issued since, stay" in tab.act("restore", 0)["message"]
    assert (goods(ada), now(ada).frozen.age) == ({"coins": 9, "Ration": 3}, "")


def test_a_restore_leaves_a_sale_whose_coins_have_gone(ada):
    tab = tab_of(ada)
    sell(tab, ada, "Ration", "4")
    give(tab, "coins", "party", "11")
    tab.act("restore", 0)
    assert goods(ada) == {"coins": 1, "Ration": 1}


@pytest.mark.parametrize("back", ["restore", "undo_since"])
def test_going_back_over_deals_that_cancel_in_the_purse_is_still_one_deal(ada, table, game, back):
    tab = tab_of(ada)
    sell(tab, ada, "Ration", "4")
    buy(tab, game, "Rope")
    tab.act(back, 0)
    assert goods(ada) == START
    give(tab_of(ada, table.master), row_of(ada, "Ration"), "party")
    assert WHOLE in tab.act("undo")["message"]
    assert goods(ada) == {"coins": 10}


def test_undoing_since_is_refused_whole(ada, table, game):
    tab = tab_of(ada)
    buy(tab, game, "Rope")
    give(tab_of(ada, table.master), row_of(ada, "Rope"), "party")
    assert tab.act("undo_since", 0)["error"].startswith(f"Nothing was undone. {WHOLE}")
    assert goods(ada) == {"coins": 8, "Ration": 5}


@pytest.mark.parametrize("back", ["undo", "restore", "undo_since"])
@pytest.mark.parametrize("given", [False, True], ids=["whole", "partly given away"])
def test_a_kit_goes_back_with_its_mark_or_not_at_all(ada, table, game, back, given):
    tab = tab_of(ada)
    tab.set(f"occupations.{id_of(game, 'occupations', 'Soldier')}", "yes")
    assert goods(ada) == {"coins": 20, "Ration": 7, "Rope": 1}
    if given:
        give(tab_of(ada, table.master), row_of(ada, "Rope"), "party")
    tab.catch_up()
    tab.act(back, 0)
    expected = ({"coins": 20, "Ration": 7}, ("Soldier",)) if given else (START, ())
    assert (goods(ada), now(ada).frozen.kits) == expected


def test_undoing_a_shot_does_not_bring_back_an_arrow_after_the_rest_were_sold(table):
    amend(table.character, None, {"trashed": True})
    set_item(table.game, "Arrow", cost=2)
    rows = [("Short Bow", "primary"), ("Arrow", "carried", 3)]
    wren = CharacterFactory(game=table.game, owner=table.owner, inventory=rows, in_play=True)
    table.character = wren
    amend(wren, None, {"play.position": "aiming"})
    fight = Ambush(table)
    fight.start()
    fight.player.press("Short Bow, draw and shoot", "Thug 1", **MISS)
    assert sell(tab_of(wren), wren, "Arrow", all="2")["message"] == "Sold Arrow ×2 for 2 coins."
    assert "Wren stays as it is" in fight.master.undo()["message"]
    assert goods(wren) == {"Short Bow": 1, "coins": 2}
