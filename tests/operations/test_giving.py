"""Gifts between characters."""

import pytest
from django.urls import reverse

from characters.models import Character, Item, Notice, Transfer
from characters.operations.entries import make_entry
from characters.storage.record import amend
from rules.equipment import Gear
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.holders import give, goods, layout, now, row_of, tab_of
from tests.live.pages import dismiss, fragment

pytestmark = pytest.mark.database


def last_transfer():
    return Transfer.objects.latest("pk").pk


def test_a_gift_arrives_carried_and_found_and_its_receiver_is_told(ada, bo, table):
    giver, receiver = tab_of(ada), tab_of(bo)
    assert give(giver, row_of(ada, "Sword"), bo)["message"] == "Ada gave Sword to Bo."
    receiver.catch_up()
    assert "Ada gave Sword to Bo" in receiver.text("notices")
    assert "Load 0 kg → 1 kg" in receiver.text("notices")
    assert giver.text("notices") == ""
    assert receiver.text("notices").count("Load") == 1
    assert layout(bo) == ["Sword carried"]
    assert (now(bo).sheet.allowance_spent.number, "Sword" in goods(ada)) == (0, False)
    assert "Ada gave Sword to Bo." in client_for(table.fellow).get("/").text
    giver.assert_fresh()

    dismiss(receiver)
    assert (receiver.text("notices"), Notice.objects.count()) == ("", 0)
    receiver.assert_fresh()


def test_a_container_goes_with_what_it_holds_and_part_of_a_stack_joins_its_like(ada, bo):
    tab = tab_of(ada)
    give(tab, row_of(ada, "Ration"), bo, "1")
    give(tab, row_of(ada, "Ration"), bo, "1")
    give(tab, row_of(ada, "Backpack"), bo)
    assert layout(bo) == ["Ration ×2 carried", "Backpack carried", "Rope in Backpack"]
    assert layout(ada) == ["Sword primary"]


@pytest.mark.parametrize(
    ("what", "amount", "error"),
    [
        ("Ration", "3", "Ration: only 2 left."),
        ("Ration", "0", "How many"),
        ("Ration", "1½", "How many"),
        ("coins", "11", "only 10 coins"),
        ("coins", "-1", "above 0"),
        ("coins", "", "above 0"),
    ],
)
def test_a_bad_amount_is_named_and_moves_nothing(ada, bo, what, amount, error):
    before, row = goods(ada), what if what == "coins" else row_of(ada, what)
    assert error in give(tab_of(ada), row, bo, amount)["error"]
    assert (goods(ada), goods(bo)) == (before, {})


def test_a_gift_that_is_sent_twice_is_given_once_and_answered_alike(ada, bo):
    tab = tab_of(ada)
    first = {"id": "once", "seen": tab.seen, "base": tab.revision}
    answers = [give(tab, "coins", bo, "4", **first)["message"] for _ in range(2)]
    assert (answers, goods(bo)) == (["Ada gave 4 coins to Bo."] * 2, {"coins": 4})


def test_what_is_handed_back_is_as_it_was_and_goes_back_once(ada, bo):
    spent = now(ada).sheet.allowance_spent.number
    give(tab_of(ada), row_of(ada, "Backpack"), bo)
    gift, tab = last_transfer(), tab_of(bo)
    assert "not yours" in tab_of(ada).act("hand_back", gift)["error"]
    assert tab.act("hand_back", gift)["message"] == "Bo gave Backpack back to Ada."
    assert "already" in tab.act("hand_back", gift)["error"]
    assert layout(ada)[1:] == ["Backpack carried", "Rope in Backpack", "Ration ×2 in Backpack"]
    assert (goods(bo), now(ada).sheet.allowance_spent.number) == ({}, spent)


def test_what_has_been_used_cannot_be_handed_back(ada, bo):
    give(tab_of(ada), row_of(ada, "Ration"), bo)
    tab = tab_of(bo)
    tab.act("use", row_of(bo, "Ration"))
    assert tab.act("hand_back", last_transfer())["error"] == "Bo no longer has Ration ×2."
    assert goods(bo) == {"Ration": 1}


def test_a_quantity_typed_before_a_gift_arrived_does_not_overwrite_it(ada, bo):
    give(tab_of(ada), row_of(ada, "Ration"), bo, "1")
    slow = tab_of(bo)
    give(tab_of(ada), row_of(ada, "Ration"), bo, "1")
    told = slow.set(f"inventory.{row_of(bo, 'Ration')}.quantity", "5")
    assert (told["question"]["saved"], goods(bo)) == ("2", {"Ration": 2})


def test_the_party_is_known_by_name_and_nobody_else_can_be_given_to(ada, bo, table):
    villain = CharacterFactory(game=table.game, owner=table.master, name="Villain", npc=True)
    abroad = CharacterFactory(owner=table.owner, name="Abroad")
    gone = CharacterFactory(game=table.game, owner=table.fellow, name="Gone")
    amend(gone, table.fellow, {"trashed": True})
    tab = tab_of(ada)
    assert fragment(tab, "receivers").xpath("//button[@name='to']/text()") == [
        "Wren",
        "Bo",
        "Party stash",
    ]
    assert tab.client.get(reverse("builder:sheet", args=[bo.pk])).status_code == 404
    for nobody in (villain, abroad, gone, ada, "", "s99999", "c"):
        assert "Choose who gets it" in give(tab, "coins", nobody, "1")["error"]


def test_a_hidden_giver_is_not_named(bo, table):
    villain = CharacterFactory(
        game=table.game, owner=table.master, name="Villain", npc=True, coins=3
    )
    give(tab_of(villain), "coins", bo, "3")
    tab = tab_of(bo)
    assert "Someone gave 3 coins to Bo" in tab.text("notices")
    tab.act("hand_back", last_transfer())
    pages = [tab.client.get(tab.url + part).text for part in ("", "history/", "journal/")]
    assert not any("Villain" in text for text in [tab.response.text, *pages])
    assert goods(villain) == {"coins": 3}


def test_a_private_item_is_copied_for_its_receiver_once_and_for_nobody_else(bo, table):
    make_entry(table.game, Gear(name="Eel Pie", mass=2), table.owner, private=True)
    cook = CharacterFactory(
        game=table.game, owner=table.owner, inventory=[("Eel Pie", "carried", 2)]
    )
    for _ in range(2):
        give(tab_of(cook), row_of(cook, "Eel Pie"), bo, "1")
    assert now(bo).sheet.load.number == 4
    tab_of(bo).act("hand_back", last_transfer())
    owners = Item.objects.filter(name__startswith="Eel Pie").values_list("owner", flat=True)
    assert sorted(owners) == [table.owner.pk, table.fellow.pk]
    assert goods(cook) == goods(bo) == {"Eel Pie": 1}


def test_a_gift_for_which_there_is_no_room_stays_with_its_giver(ada, table):
    full = CharacterFactory(game=table.game, owner=table.fellow, inventory=["Dagger"] * 1000)
    before = goods(ada)
    assert "no room" in give(tab_of(ada), row_of(ada, "Sword"), full)["error"]
    assert goods(ada) == before


def test_in_the_starter_game_people_give_only_to_their_own(starter, table):
    one, two, theirs = (
        CharacterFactory(game=starter, owner=owner, coins=1)
        for owner in (table.owner, table.owner, table.fellow)
    )
    tab, sample = tab_of(one), Character.objects.filter(game=starter, owner=None).first()
    for nobody in (theirs, sample, "party"):
        assert "error" in give(tab, "coins", nobody, "1")
    give(tab, "coins", two, "1")
    assert goods(two) == {"coins": 2}
