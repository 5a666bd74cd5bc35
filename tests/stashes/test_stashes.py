import pytest
from django.urls import reverse

from characters.models import Stash, Transfer
from characters.storage.copier import add_stashes
from rules import campaign
from tests.exchange.pages import words
from tests.factories import CharacterFactory, StashFactory
from tests.fixtures import client_for, id_of
from tests.games.helpers import post
from tests.holders import PACK, give, goods, layout, row_of, tab_of


@pytest.fixture
def hoard(table):
    return StashFactory(game=table.game, inventory=PACK, coins=100)


def press(user, name, subject, /, **data):
    return client_for(user).post(reverse(f"stashes:{name}", args=[subject.pk]), data, follow=True)


def seen_by(user, table):
    pages = reverse("stashes:list", args=[table.game.pk]), table.game.get_absolute_url()
    return " ".join(words(client_for(user).get(each)) for each in pages)


def test_a_hoard_is_prepared_in_secret_and_then_shown(table):
    press(table.master, "list", table.game, name="The barrow")
    hoard = Stash.objects.get()
    tab = tab_of(hoard, table.master)
    tab.act("take", id_of(table.game, "items", "Sword"))
    tab.post(act="write_in", write_in="Cursed ring")
    tab.act("remove", f"inventory.{row_of(hoard, 'Cursed ring')}")
    assert "barrow" not in seen_by(table.owner, table)
    assert client_for(table.owner).get(tab.url).status_code == 404

    tab.set("shown", "on")
    player = tab_of(hoard, table.owner)
    assert "The barrow" in seen_by(table.owner, table)
    assert player.client.get(reverse("history:stash", args=[hoard.pk])).status_code == 404
    told = give(player, row_of(hoard, "Sword"), table.character)
    assert told["message"] == "Wren took Sword from The barrow."
    tab.catch_up()
    for each in (tab, player):
        assert "Wren took Sword" in each.text("lately")
        each.assert_fresh()


def test_a_player_takes_from_a_hoard_and_cannot_otherwise_change_it(hoard, table):
    tab, before, rope = tab_of(hoard, table.owner), goods(hoard), row_of(hoard, "Rope")
    tries = [
        tab.act("coins", "gain", amount="5"),
        tab.act("take", id_of(table.game, "items", "Sword")),
        tab.act("remove", f"inventory.{rope}"),
        tab.act("restore", 0),
        tab.set(f"inventory.{rope}.quantity", "9"),
        tab.set("shown", ""),
    ]
    assert all("error" in told for told in tries)
    assert goods(hoard) == before


def test_the_partys_stash_is_made_when_first_needed_and_is_everyones(table, tab, bo):
    told = give(tab, row_of(table.character, "Sword"), "party")
    assert told["message"] == "Wren put Sword in Party stash."
    press(table.fellow, "start", table.game)
    theirs = tab_of(stash := Stash.objects.get(), table.fellow)
    theirs.act("coins", "gain", amount="3")
    assert "not yours" in theirs.act("hand_back", Transfer.objects.get().pk)["error"]
    give(theirs, row_of(stash, "Sword"), bo)
    assert (goods(bo), goods(stash)) == ({"Sword": 1}, {"coins": 3})
    assert press(table.master, "trash", stash).status_code == 404


def test_a_split_gives_each_a_whole_share_and_leaves_the_rest(hoard, table, bo):
    cy = CharacterFactory(game=table.game, owner=table.fellow)
    tab, ticked = (
        tab_of(hoard, table.owner),
        {f"to-{c.pk}": "on" for c in (table.character, bo, cy)},
    )
    assert tab.act("split_coins")["error"] == "Tick who gets a share."
    told = tab.act("split_coins", **ticked)
    assert told["message"] == "Each of 3 gets 33 coins, which leaves 1 coin."
    assert "will not go round 3" in tab.act("split_coins", **ticked)["error"]
    assert [goods(each)["coins"] for each in (table.character, bo, cy, hoard)] == [33, 33, 33, 1]


def test_a_split_is_for_all_or_for_none(hoard, table, bo):
    rich = CharacterFactory(game=table.game, owner=table.fellow, coins=10**9)
    ticked = {f"to-{each.pk}": "on" for each in (bo, rich, table.character)}
    assert "error" in tab_of(hoard, table.owner).act("split_coins", **ticked)
    assert (goods(bo), goods(hoard)["coins"]) == ({}, 100)


def test_a_fallen_foe_is_emptied_in_one_press_that_can_be_put_right(table):
    gear = [("Sword", "primary"), ("Chainmail Shirt", "worn"), *PACK]
    foe = CharacterFactory(
        game=table.game, owner=table.master, name="Villain", npc=True, inventory=gear, coins=6
    )
    had, worn = goods(foe), layout(foe)
    assert "All that Villain had is here." in words(press(table.master, "loot", foe))
    stash = Stash.objects.get(party=True)
    assert (goods(foe), goods(stash), layout(stash)[-1]) == ({}, had, "Ration ×2 in Backpack")
    assert "Villain" not in client_for(table.owner).get(stash.get_absolute_url()).text
    assert "Villain has nothing left." in words(press(table.master, "loot", foe))
    tab_of(stash, table.master).act("hand_back", Transfer.objects.get().pk)
    assert (layout(foe), goods(stash)) == (worn, {})


def test_a_deleted_hoard_is_out_of_reach_and_comes_back_whole(hoard, table):
    before, stale = goods(hoard), tab_of(hoard, table.owner)
    press(table.master, "trash", hoard)
    assert stale.client.post(stale.url, {"id": "late", "act": "give"}).status_code == 404
    assert "barrow" not in seen_by(table.owner, table)
    press(table.master, "restore", hoard)
    assert (goods(hoard), "barrow" in seen_by(table.owner, table)) == (before, True)


def test_stashes_outlast_the_game_master_who_made_them(hoard, table):
    post(table.master, "role", table.game, table.fellow, role="master")
    post(table.master, "leave", table.game)
    assert not table.game.is_run_by(table.master)
    assert tab_of(hoard, table.fellow).text("coins.total") == "100 coins"


def test_a_game_has_at_most_200_stashes_and_keeps_a_place_for_the_partys(table):
    many = [campaign.Stash(name=f"Hoard {n}") for n in range(199)]
    add_stashes(table.game, many, table.master, table.master)
    refused = press(table.master, "list", table.game, name="One more")
    assert "at most 200 stashes" in words(refused)
    assert 'value="One more"' in refused.text
    press(table.owner, "start", table.game)
    assert Stash.objects.count() == 200
