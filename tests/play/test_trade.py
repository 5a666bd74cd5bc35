"""Ada is in play with 10 coins. Rope costs 2, a ration 1, a backpack 5 and a sword 14."""

from fractions import Fraction

import pytest
from django.urls import reverse
from lxml import html
from playwright.sync_api import expect

from characters.storage.record import amend
from rules.character import InventoryEntry
from tests.accessibility import faults
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of, open_row, saved
from tests.holders import PACK, goods, layout, now, row_of, tab_of
from tests.shop import buy, open_shop, sell, set_item


@pytest.fixture
def game(table):
    open_shop(table.game)
    return table.game


@pytest.fixture
def ada(table, game):
    rows = [("Sword", "primary"), *PACK, InventoryEntry(write_in="Idol")]
    return CharacterFactory(
        game=game, owner=table.owner, name="Ada", inventory=rows, coins=10, in_play=True
    )


@pytest.fixture(params=["", "play/"], ids=["builder", "play"])
def tab(ada, request):
    return tab_of(ada, part=request.param)


def offer(ada, name):
    reply = client_for(ada.owner).get(reverse("builder:items", args=[ada.pk]), {"q": name})
    return " ".join(html.fromstring(reply.text).xpath("//li")[0].text_content().split())


def test_buying_takes_the_cost_and_adds_it_as_found(ada, game, tab):
    told = buy(tab, game, "Rope", "2")
    assert told["message"] == "Bought Rope ×2 for 4 coins. That leaves 6 coins."
    buy(tab, game, "Rope")
    row = now(ada).frozen.inventory[-1]
    assert (row.title, row.found, row.state) == ("Rope ×3", True, "carried")
    assert tab.text("picker.purse") == "4 coins to spend"
    tab.assert_fresh()
    history = tab.client.get(reverse("history:character", args=[ada.pk])).text
    assert "<p>Bought Rope ×2 for 4 coins</p>" in history


def test_a_press_that_is_sent_twice_buys_once(ada, game, tab):
    buy(tab, game, "Rope")
    tab.post(**tab.sent)
    assert goods(ada)["coins"] == 8


@pytest.mark.parametrize(
    ("name", "posted", "error"),
    [
        ("Rope", {"amount": "7"}, "Rope ×7 costs 14 coins. You are 4 coins short."),
        ("Rope", {"amount": "0"}, "How many: "),
        ("Rope", {"amount": "1.5"}, "How many: "),
        ("Lantern", {}, "Lantern has no set cost. Type the price of each."),
        ("Lantern", {"price": "-1"}, "Price of each: "),
    ],
)
def test_what_cannot_be_bought_says_why(ada, game, name, posted, error):
    before = goods(ada)
    assert buy(tab_of(ada), game, name, **posted)["error"].startswith(error)
    assert goods(ada) == before


def test_a_typed_price_and_getting_something_free(ada, game, tab):
    assert "×2 for 3 coins." in buy(tab, game, "Lantern", "2", price="1.5")["message"]
    assert buy(tab, game, "Lantern", price="0")["message"] == "Got Lantern for nothing."
    assert buy(tab, game, "Sword", free="yes")["message"] == "Got Sword for nothing."
    assert goods(ada).items() >= {"Lantern": 3, "Sword": 2, "coins": 7}.items()


def test_the_picker_shows_coins_in_play_and_points_before(ada):
    assert "14 coins" in offer(ada, "Sword")
    assert "4 coins short" in offer(ada, "Sword")
    assert "No set cost" in offer(ada, "Lantern")
    assert "CP" not in offer(ada, "Sword")
    amend(ada, None, {"in_play": False})
    assert "CP" in offer(ada, "Sword")
    assert "coins" not in offer(ada, "Sword")


def test_rows_can_be_sold_from_when_play_begins_until_it_is_taken_back(ada, game):
    tab = tab_of(ada)
    assert tab.text("equipment.equip") == ""
    amend(ada, None, {"in_play": False})
    assert "has not begun play" in sell(tab, ada, "Rope")["error"]
    assert "has not begun play" in buy(tab, game, "Rope")["error"]
    assert not tab.page.xpath("//form[@data-act='sell']")
    assert tab.text("equipment.equip") == "Equip me"


def test_selling_gives_the_resale_share_exactly(ada, game, tab):
    assert sell(tab, ada, "Ration")["message"] == "Sold Ration for 0.5 coins."
    amend(game, None, {"rules.resale": Fraction(1, 3)})
    tab.catch_up()
    assert "question" not in sell(tab, ada, "Sword")
    assert now(ada).frozen.coins == 10 + Fraction(1, 2) + Fraction(14, 3)
    assert "Sword" not in goods(ada)
    tab.assert_fresh()


def test_a_container_is_sold_empty(ada, tab):
    before = layout(ada)
    assert sell(tab, ada, "Backpack")["message"].endswith("2.5 coins. You keep what was in it.")
    assert layout(ada)[1:3] == ["Rope carried", "Ration ×2 carried"]
    tab.act("undo")
    assert layout(ada) == before


def test_a_write_in_is_sold_at_a_typed_price(ada, tab):
    assert sell(tab, ada, "Idol")["error"] == "Idol has no set cost. Type the price of each."
    assert sell(tab, ada, "Idol", price="30")["message"] == "Sold Idol for 30 coins."


def test_sell_all_means_those_that_were_seen(ada, table, tab):
    path = f"inventory.{row_of(ada, 'Ration')}.quantity"
    amend(ada, table.master, {path: 5})
    assert sell(tab, ada, "Ration", all="2")["message"] == "Sold Ration ×2 for 1 coin."
    assert sell(tab, ada, "Ration", "4")["error"] == "Ration: only 3 left."


def test_a_retired_item_is_sold_and_not_bought(ada, game, tab):
    set_item(game, "Rope", retired=True)
    assert buy(tab, game, "Rope")["error"] == "That is not on offer in this game."
    assert sell(tab, ada, "Rope")["message"] == "Sold Rope for 1 coin."


def test_a_price_that_has_changed_holds_the_press(ada, game, tab):
    set_item(game, "Rope", cost=3)
    told = buy(tab, game, "Rope", "2")
    assert told["question"]["yes"] == "Buy Rope ×2 for 6 coins"
    assert goods(ada)["coins"] == 10
    set_item(game, "Rope", cost=4)
    tab.agree(tab.agree(told))
    assert goods(ada)["coins"] == 2

    amend(game, None, {"rules.resale": 0})
    assert sell(tab, ada, "Sword")["question"]["yes"] == "Sell Sword for 0 coins"
    assert "Sword" in goods(ada)


def test_a_press_from_before_play_asks_before_it_adds_free(ada, game, tab):
    told = tab.act("take", f"{id_of(game, 'items', 'Sack')} carried")
    assert "Sack" not in goods(ada)
    tab.agree(told)
    assert now(ada).frozen.inventory[-1].found


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_shopping_on_the_play_page(visit, ada, phone):
    page = visit(f"{ada.get_absolute_url()}play/", ada.owner, phone=phone)
    page.wait_for_load_state()
    page.get_by_text("Buy or add equipment").click()
    page.get_by_label("Search equipment").fill("sack")
    amount, button = page.get_by_label("How many Sack", exact=True), page.get_by_label("Buy Sack")
    amount.fill("4")
    with page.expect_response(lambda reply: "shown=" in reply.url):
        button.click()
    expect(page.get_by_text("You are 2 coins short.")).to_be_visible()
    expect(amount).to_have_value("4")
    amount.fill("2")
    button.dblclick()
    expect(page.locator("#o-picker-purse")).to_have_text("4 coins to spend")
    open_row(page, "Sack")
    page.evaluate("scrollTo(0, 0)")  # The bar would cover part of what has scrolled under it.
    assert faults(page) == []
    page.get_by_role("button", name="Sell all Sack for 3 coins").click()
    saved(page)
    assert now(ada).frozen.coins == 7
    assert "Sack" not in goods(ada)
