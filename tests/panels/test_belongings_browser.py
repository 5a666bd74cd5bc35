"""Journeys with belongings, on phones. Every press is written out, so they can be counted."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Game
from characters.storage.record import amend
from tests.accessibility import faults
from tests.factories import CharacterFactory, StashFactory
from tests.fixtures import open_row, saved, step
from tests.holders import PACK, give, goods, layout, row_of, tab_of


@pytest.fixture
def ada(table):
    inventory = [*PACK, ("Short Bow", "primary"), ("Arrow", "carried", 3)]
    return CharacterFactory(
        game=table.game, owner=table.owner, name="Ada", inventory=inventory, coins=10
    )


@pytest.fixture
def play(visit):
    return lambda who: visit(reverse("play:character", args=[who.pk]), who.owner, phone=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def offer(page, name):
    open_row(page, "Purse" if name == "coins" else name)
    press(page, f"Give {name}")


def test_a_gift_takes_three_presses_and_handing_it_back_one(play, ada, bo):
    giver, receiver = play(ada), play(bo)
    offer(giver, "Rope")
    assert faults(giver) == []
    press(giver, "Bo")
    told = receiver.get_by_role("region", name="Since you last looked")
    expect(told).to_contain_text("Ada gave Rope to Bo")
    assert faults(receiver) == []
    told.get_by_role("button", name="Hand back").click()
    expect(giver.get_by_role("region", name="Since you last looked")).to_contain_text("back")
    expect(told).to_be_hidden()
    assert (goods(bo), goods(ada)["Rope"]) == ({}, 1)


def test_a_gift_is_read_out_to_one_who_has_scrolled_past_the_notices(play, ada, bo):
    receiver = play(bo)
    receiver.get_by_label("Weighs").scroll_into_view_if_needed()
    give(tab_of(ada), "coins", bo, "2")
    expect(receiver.locator("#toast")).to_have_text("Ada gave 2 coins to Bo")


def test_a_refused_gift_keeps_what_was_typed_and_a_double_click_gives_once(play, ada, bo):
    page = play(ada)
    offer(page, "coins")
    page.keyboard.type("12")
    press(page, "Bo")
    expect(page.get_by_role("dialog")).to_contain_text("There are only 10 coins")
    amount = page.get_by_role("dialog").get_by_label("How many")
    expect(amount).to_have_value("12")
    amount.fill("4")
    page.get_by_role("button", name="Bo", exact=True).dblclick()
    saved(page)
    assert (goods(ada)["coins"], goods(bo)) == (6, {"coins": 4})
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_an_open_dialog_follows_the_stack_that_it_gives_from(play, ada, bo):
    page, elsewhere, arrows = play(ada), tab_of(ada), row_of(ada, "Arrow")
    offer(page, "Arrow")
    expect(page.get_by_role("dialog")).to_contain_text("of 3")
    give(elsewhere, arrows, bo, "1")
    page.evaluate("document.dispatchEvent(new Event('live:behind'))")
    expect(page.get_by_role("dialog")).to_contain_text("of 2")
    give(elsewhere, arrows, bo, "2")
    page.evaluate("document.dispatchEvent(new Event('live:behind'))")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#toast")).to_have_text("That is no longer here.")


def test_gifts_that_wait_for_a_slow_server_each_land_once(play, ada, bo):
    page, held = play(ada), []

    def hold(route):
        return held.append(route) if route.request.method == "POST" else route.continue_()

    page.route("**/play/", hold)
    for thing in ("Rope", "Arrow", "Rope"):
        offer(page, thing)
        press(page, "Bo")
    expect(page.locator("#save-status")).not_to_have_attribute("data-state", "saved")
    page.unroute_all()
    expect(page.get_by_role("button", name="Give Rope")).to_have_count(0)
    expect(page.get_by_text("That is no longer here").last).to_be_visible()
    assert goods(bo) == {"Rope": 1, "Arrow": 3}


def test_giving_says_that_it_needs_the_server(play, ada, bo):
    page = play(ada)
    page.wait_for_load_state()
    page.context.set_offline(True)
    expect(page.locator("html")).to_have_attribute("data-away", "")
    offer(page, "Rope")
    expect(page.locator("#toast")).to_contain_text("needs the server")
    expect(page.get_by_role("button", name="Bo", exact=True)).to_be_hidden()


def test_someone_who_has_just_joined_can_be_given_to_without_a_reload(play, ada, table):
    page = play(ada)
    cy = CharacterFactory(game=table.game, owner=table.fellow, name="Cy")
    offer(page, "Rope")
    press(page, "Cy")
    saved(page)
    assert goods(cy) == {"Rope": 1}


def test_a_player_writes_in_packs_splits_and_drops(visit, ada):
    page = visit(ada.get_absolute_url(), ada.owner, phone=True)
    step(page, "Equipment")
    page.get_by_text("Add equipment").click()
    page.get_by_label("Search equipment").fill("Jade idol")
    page.get_by_label("Weighs").fill("2 kg")
    press(page, "Write in")
    open_row(page, "Jade idol").get_by_label("In Backpack").check()
    expect(open_row(page, "Backpack").locator(".reading")).to_contain_text("4.7 kg of 15 kg")
    open_row(page, "Arrow").get_by_text("Note, split and more").click()
    page.get_by_label("Note", exact=True).fill("Barbed")  # It is fetched as the row opens.
    expect(page.get_by_text("Barbed")).to_be_visible()
    press(page, "Split off")
    expect(page.get_by_label("Arrow quantity", exact=True)).to_have_count(2)
    press(page, "Drop Backpack")
    expect(page.get_by_role("button", name="Pick up Backpack")).to_be_visible()
    assert layout(ada)[0] == "Backpack stored"
    assert layout(ada)[4:] == ["Arrow ×2 carried", "Jade idol in Backpack", "Arrow carried"]
    assert faults(page) == []


def test_a_row_that_changes_its_use_stays_open_focused_and_under_the_finger(visit, table):
    things = [("Leather Cap", "worn"), "Dagger", "Rope", ("Mace", "stored")]
    cy = CharacterFactory(game=table.game, owner=table.owner, inventory=things)
    page = visit(cy.get_absolute_url(), table.owner, phone=True)
    step(page, "Equipment")
    row = open_row(page, "Dagger")
    page.evaluate("scrollTo(0, 0)")  # From here the page cannot follow it upward.
    # Where it is as each answer is painted, since the list closes up a moment later.
    page.evaluate("""document.addEventListener("live:changed", ({ detail }) => detail.edit &&
        requestAnimationFrame(() => (window.at = document.activeElement.getBoundingClientRect().y)))
    """)
    for place, order in [
        (
            "In hand",
            ["In hand", "Dagger", "Worn", "Leather Cap", "Carried", "Rope", "Stored", "Mace"],
        ),
        ("Stored", ["Worn", "Leather Cap", "Carried", "Rope", "Stored", "Dagger", "Mace"]),
    ]:
        choice = row.get_by_label(place)
        page.wait_for_function("() => !document.getAnimations().length")
        before = choice.bounding_box()["y"]
        choice.check()
        expect(page.locator(".inventory :is(h3, .title > b)")).to_have_text(order)
        expect(choice).to_be_focused()
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.evaluate("at") == pytest.approx(before, abs=1)


def test_words_about_money_are_in_the_purse_of_those_who_have_some(play, ada, bo):
    amend(ada, ada.owner, {"money": "A ruby"})
    purse = open_row(play(ada), "Purse")
    purse.get_by_label("Also in the purse").fill("Half a ruby")
    expect(purse.locator(".reading")).to_contain_text("10 coins Half a ruby")
    expect(open_row(play(bo), "Purse").get_by_label("Also in the purse")).to_be_hidden()


def test_rolling_a_bow_uses_an_arrow(play, ada):
    page = play(ada)
    bow = page.locator("[data-act=attack]").first
    bow.click()
    expect(bow).to_contain_text("Arrow ×2")
    assert goods(ada)["Arrow"] == 2


def test_mounting_and_dismounting_take_a_press_each_and_the_mount_follows(play, ada, table):
    horse = CharacterFactory(
        game=table.game, owner=table.master, name="Dapple", template="Horse", npc=True
    )
    amend(horse, table.master, {"shown": True})
    rider, mount = play(ada), play(horse)
    press(rider, "Mount Dapple")
    expect(mount.get_by_role("button", name="Set down Ada")).to_be_visible()
    press(rider, "Dismount")
    expect(mount.get_by_role("button", name="Set down Ada")).to_be_hidden()
    expect(rider.get_by_role("button", name="Mount Dapple")).to_be_visible()


def test_a_foe_is_looted_in_one_press_and_the_party_shares_it_out(visit, bo, table):
    CharacterFactory(game=table.game, owner=table.master, npc=True, inventory=["Mace"], coins=7)
    master = visit(table.game.get_absolute_url(), table.master, phone=True)
    press(master, "Empty into stash")
    press(master, "Split the coins among")
    expect(master.get_by_text("Each of 2 gets 3 coins, which leaves 1 coin.")).to_be_visible()
    player = visit(table.game.get_absolute_url(), table.fellow, phone=True)
    player.get_by_role("link", name="Party stash").click()
    press(player, "Take Mace")
    press(player, "Bo")
    expect(master.get_by_text("Bo took Mace from Party stash")).to_be_visible()
    assert goods(bo) == {"Mace": 1, "coins": 3}


def test_a_hoard_appears_on_the_party_page_when_it_is_shown(visit, table):
    hoard = StashFactory(game=table.game, shown=False, inventory=PACK)
    player = visit(table.game.get_absolute_url(), table.owner, phone=True)
    master = visit(hoard.get_absolute_url(), table.master)
    master.get_by_label("Shown to the players").check()
    player.get_by_role("link", name="The barrow").click()
    expect(player.get_by_role("button", name="Take Backpack")).to_be_visible()
    assert faults(player) == []


def test_a_visitor_joins_by_name_is_handed_a_horse_and_writes_it_down(visit, table):
    CharacterFactory(game=table.game, owner=table.master, name="Dapple", template="Horse", npc=True)
    Game.objects.filter(pk=table.game.pk).update(invite="come")
    player = visit(reverse("games:join", args=["come"]), phone=True)
    player.get_by_label("What should the table call you?").fill("Robin")
    press(player, "Join the game")
    master = visit(table.game.get_absolute_url(), table.master, phone=True)
    master.get_by_role("link", name="Hand over").click()
    master.get_by_label("Robin").check()
    press(master, "Hand it over")
    player.reload()
    player.get_by_role("link", name="Notes").click()
    player.get_by_role("button", name="Write a").click()
    player.get_by_label("Text").fill("Dapple bites.")
    saved(player)
    player.get_by_role("link", name="Done").click()
    expect(player.get_by_text("Dapple bites.")).to_be_visible()
    player.get_by_role("link", name="Open Dapple").click()
    expect(player.get_by_role("heading", level=1)).to_have_text("Dapple")
