"""Every way of taking or giving up an occupation issues its kit once."""

from collections import Counter

import pytest

from characters.models import Character, Occupation
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.tabs import Tab

NOTHING = {}, 0, ()
ROBBERS = {"Lockpicks": 1, "Candle": 2}, 7, ("Robber",)


def issued(character):
    frozen = sheet_of(Character.objects.get(pk=character.pk)).character
    found = (row.item for row in frozen.inventory if row.found for _ in range(row.quantity))
    return Counter(found), frozen.coins, frozen.kits


@pytest.fixture
def robber(table):
    return id_of(table.game, "occupations", "Robber")


@pytest.fixture
def tick(robber):
    return f"occupations.{robber}"


def press(tab, label):
    (button,) = tab.page.xpath("//button[starts-with(normalize-space(), $words)]", words=label)
    return tab.act(button.get("data-act"), button.get("value"))


def test_a_tick_issues_the_kit_and_taking_the_tick_away_hands_it_back(table, tab, tick):
    assert tab.set(tick, "on")["message"] == "Robber’s kit: Lockpicks, Candle ×2 and 7 coins."
    assert issued(table.character) == ROBBERS
    tab.assert_fresh()
    assert tab.set(tick, "")["message"] == "Handed back Robber’s kit."
    assert issued(table.character) == NOTHING
    tab.assert_fresh()


def test_a_tick_that_is_sent_twice_or_from_two_tabs_issues_one(table, tab, open_tab, tick):
    other = open_tab()
    tab.set(tick, "on")
    tab.post(**tab.sent)
    other.set(tick, "on")
    assert issued(table.character) == ROBBERS


def test_undo_and_redo_take_the_kit_whole(table, tab, tick):
    tab.set(tick, "on")
    tab.set(tick, "")
    for act, expected in [("undo", ROBBERS), ("undo", NOTHING), ("redo", ROBBERS)]:
        tab.act(act)
        assert issued(table.character) == expected


def test_undo_never_clears_the_mark_of_a_kit_whose_coins_are_spent(table, tab, master, tick):
    tab.set(tick, "on")
    master.catch_up()
    master.act("coins", "spend", amount="7")
    tab.catch_up()
    tab.act("undo")
    tab.set(tick, "on")
    assert issued(table.character) == (ROBBERS[0], 0, ("Robber",))


def test_remedies_issue_and_hand_back(table, open_tab, tick):
    tab = open_tab()
    tab.set(tick, "on")
    assert press(tab, "Give up Robber")["message"] == "Handed back Robber’s kit."
    amend(table.game, table.master, {"rules.min_occupations": 1})
    assert "’s kit: " in press(open_tab(), "Take ")["message"]
    assert len(issued(table.character)[2]) == 1


def test_finishing_again_and_again_keeps_one_kit(table, open_tab):
    amend(table.game, table.master, {"rules.min_occupations": 1})
    tab = open_tab()
    for _ in range(4):
        tab.act("finish")
        goods, coins, (name,) = issued(table.character)
        occupation = Occupation.objects.get(game=table.game, name=name)
        assert goods == {row.item.name: row.quantity for row in occupation.kit.all()}
        assert coins == occupation.coins


def test_one_who_never_had_the_kit_takes_it_with_a_button(table, robber):
    old = CharacterFactory(game=table.game, owner=table.owner, occupations=("Robber",))
    tab = Tab(client_for(table.owner), old.get_absolute_url())
    assert issued(old) == NOTHING
    press(tab, "Take the kit")
    assert tab.act("take_kit", robber)["error"] == "That kit is no longer to be had."
    assert (issued(old), tab.page.xpath("//*[@data-act='take_kit']")) == (ROBBERS, [])


def test_a_kit_that_changes_later_changes_no_character_and_tells_no_player(table, open_tab, tick):
    open_tab().set(tick, "on")
    occupation = Occupation.objects.get(game=table.game, name="Robber")
    amend(occupation, table.master, {"coins": 70, "kit.0.quantity": 3})
    assert (issued(table.character), open_tab().text("notices")) == (ROBBERS, "")


def test_a_player_is_told_when_an_occupation_gains_a_kit_until_it_is_taken(table):
    robber = Occupation.objects.get(game=table.game, name="Robber")
    amend(robber, table.master, {"coins": 0, "kit.0": None, "kit.1": None})
    old = CharacterFactory(game=table.game, owner=table.owner, occupations=("Robber",))
    amend(Occupation.objects.get(pk=robber.pk), table.master, {"coins": 9})
    tab = Tab(client_for(table.owner), old.get_absolute_url())
    assert "Robber’s kit, to take in the builder" in tab.text("notices")
    assert "Take the kit of Robber." in tab.text("tasks")
    press(tab, "Take the kit")
    assert (tab.text("notices"), issued(old)) == ("", ({}, 9, ("Robber",)))


def test_finish_for_me_tells_of_the_kit_that_it_issues(table):
    old = CharacterFactory(game=table.game, owner=table.owner, occupations=("Robber",))
    told = Tab(client_for(table.owner), old.get_absolute_url()).act("finish")["message"]
    assert "Robber’s kit: Lockpicks, Candle ×2 and 7 coins." in told
