"""rules.md, section 14. A Farmer's allowance is 25 points, and three swords cost more."""

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.operations.awards import award_all
from characters.operations.copies import copy_character
from characters.storage.record import Edit, amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of, saved
from tests.holders import now, tab_of
from tests.play.encounters.seats import Ambush
from tests.tabs import Tab

FARMER = {"abilities": {"Agriculture": 2}, "occupations": ("Farmer",)}
SWORDS = [("Sword", "carried", 3)]


def in_play(character):
    return Character.objects.get(pk=character.pk).in_play


def problems(character):
    return [each.code for each in now(character).sheet.problems]


@pytest.fixture
def laden(table):
    return CharacterFactory(game=table.game, owner=table.owner, inventory=SWORDS, **FARMER)


def test_a_player_begins_and_is_led_to_the_play_page(table, tab):
    play = f"/characters/{table.character.pk}/play/"
    assert tab.act("begin")["go"] == play
    assert in_play(table.character)
    for url in ("/", table.game.get_absolute_url()):
        assert f'href="{play}"' in client_for(table.owner).get(url).text


def test_the_play_page_offers_it_too(table):
    play = Tab(client_for(table.owner), f"/characters/{table.character.pk}/play/")
    assert "Begin play" in play.text("begin")
    play.act("begin")
    assert (in_play(table.character), play.text("begin")) == (True, "")
    assert "error" in play.set("in_play", "")
    play.act("restore", "0")
    assert in_play(table.character)


def test_the_page_that_it_leads_to_can_undo_it(table, tab):
    play = Tab(client_for(table.owner), tab.act("begin")["go"])
    play.act("undo")
    assert not in_play(table.character)
    play.act("redo")
    assert in_play(table.character)


def test_in_play_there_is_no_more_talk_of_found_things_or_allowances(table, tab):
    tab.set(f"occupations.{id_of(table.game, 'occupations', 'Farmer')}", "on")

    def talk():
        page = client_for(table.owner).get(table.character.get_absolute_url()).text
        return [words in page for words in (">found<", "<dt>Allowance")]

    assert talk() == [True, True]
    amend(Character.objects.get(pk=table.character.pk), table.master, {"in_play": True})
    assert talk() == [False, False]


def test_a_second_press_adds_nothing_to_the_history(table, tab):
    tab.act("begin"), tab.act("begin")
    assert [each.label for each in table.character.changes.filter(field="in_play")] == [
        "Began play"
    ]


def test_a_problem_stops_the_player_and_the_game_master_is_asked(table, laden):
    assert "has 1 problem" in tab_of(laden, table.owner).act("begin")["error"]
    master = tab_of(laden, table.master)
    held = master.act("begin")
    assert not in_play(laden)
    master.agree(held)
    assert (in_play(laden), problems(laden)) == (True, [])


def test_an_untouched_allowance_is_not_closed_unasked(table):
    bare = CharacterFactory(game=table.game, owner=table.owner, **FARMER)
    assert "closes for good" in tab_of(bare, table.owner).act("begin")["question"]["words"]
    assert not in_play(bare)


def test_only_undo_or_the_game_master_takes_it_back(table, tab, master):
    tab.act("begin")
    assert "error" in tab.set("in_play", "")
    tab.act("restore", "0")
    assert in_play(table.character)
    tab.act("undo")
    assert not in_play(table.character)
    tab.act("redo")
    master.catch_up()
    master.set("in_play", "")
    assert not in_play(table.character)


@pytest.mark.parametrize(("earned", "offered"), [(0, False), (2, True)])
def test_one_who_has_earned_cp_is_offered_it_as_a_remedy(table, earned, offered):
    old = CharacterFactory(
        game=table.game, owner=table.owner, inventory=SWORDS, earned=earned, **FARMER
    )
    assert problems(old) == ["equipment_allowance"]
    tab = tab_of(old, table.owner)
    keys = tab.page.xpath("//button[@data-act='remedy'][starts-with(., 'Begin play')]/@value")
    assert bool(keys) == offered
    for key in keys:
        tab.act("remedy", key)
        assert (problems(old), now(old).frozen.inventory[0].quantity) == ([], 3)


def test_an_award_begins_play_where_no_problem_stands(table, laden):
    told = award_all(table.game, [table.character, laden], 2, Edit(table.master))
    assert (in_play(table.character), in_play(laden)) == (True, False)
    assert told.endswith("Play has begun for 1 of them")
    assert "Began play" in tab_of(table.character, table.owner).text("notices")


def test_taking_cp_back_begins_nothing(table):
    old = CharacterFactory(game=table.game, owner=table.owner, earned=3)
    award_all(table.game, [old], -1, Edit(table.master))
    assert not in_play(old)


def test_a_players_own_award_begins_play_and_is_undone_with_it(table, tab):
    assert "Play has begun" in tab.act("earn", amount="2", reason="The ford")["message"]
    tab.act("undo")
    assert (now(table.character).frozen.earned, in_play(table.character)) == (0, False)


def test_the_start_of_an_encounter_begins_play_and_its_undo_takes_that_back(table, laden):
    ambush = Ambush(table)
    assert not in_play(table.character)
    ambush.start()
    assert [in_play(each) for each in (table.character, laden, ambush.thug)] == [True, False, False]
    assert "Began play" in tab_of(table.character, table.owner).text("notices")
    ambush.master.undo()
    assert not in_play(table.character)


@pytest.mark.parametrize(("earned", "stays"), [(0, False), (2, True)])
def test_a_copy_is_no_way_round_the_allowance(table, earned, stays):
    shown = CharacterFactory(
        game=table.game, owner=table.master, shown=True, in_play=True, earned=earned
    )
    assert copy_character(shown, table.owner).in_play == stays


def test_from_the_builder_to_the_table_in_one_press(table, visit):
    page = visit(table.character.get_absolute_url(), table.owner, phone=True)
    saved(page)
    page.get_by_role("button", name="Begin play").click()
    expect(page.locator(".callout", has_text="Play has begun")).to_be_visible()
    page.goto("/")
    page.get_by_role("link", name="Open Wren").click()
    expect(page.get_by_role("heading", name="Attack and defend")).to_be_visible()
