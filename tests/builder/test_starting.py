import pytest
from django.urls import reverse
from lxml import html

from characters.models import Character, Membership, Occupation
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from tests.factories import GameFactory
from tests.fixtures import client_for, id_of
from tests.tabs import Tab

NEW = "/characters/new/"


def choices(response, within="//main"):
    return html.fromstring(response.text).xpath(f"{within}//ul[@class='choices']/li/button/text()")


def start(game, user, species="Human", job=None, **more):
    asked = {"game": game.pk, "template": id_of(game, "templates", species), "name": ""}
    if job:
        asked["occupation"] = id_of(game, "occupations", job)
    return client_for(user).post(NEW, asked | more)


def test_a_species_and_an_occupation_make_a_legal_and_equipped_character(table):
    response = start(table.game, table.fellow, job="Knight")
    knight = Character.objects.get(owner=table.fellow)
    sheet = sheet_of(knight)
    assert response.url == knight.get_absolute_url()
    assert (knight.name, sheet.character.occupations) == ("Human Knight", ("Knight",))
    assert not sheet.problems
    assert sheet.cp.remaining.number == 0
    assert "primary" in {row.state for row in sheet.character.inventory}
    assert Tab(client_for(table.fellow), response.url).text("notices") == ""


def test_undo_leads_from_the_suggestion_to_the_bare_choices(table):
    tab = Tab(client_for(table.fellow), start(table.game, table.fellow, job="Smith").url)
    tab.act("undo")
    assert (tab.text("bar.points"), tab.text("group.inventory")) == ("22 CP", "")


def test_one_who_starts_blank_has_only_the_species(table):
    start(table.game, table.fellow, name="Pike")
    pike = sheet_of(Character.objects.get(name="Pike")).character
    assert (pike.abilities, pike.occupations, pike.inventory) == ({}, (), ())


@pytest.mark.parametrize("route", ["builder:new", "designer:new", "designer:list"])
def test_a_player_in_one_group_builds_and_designs_in_its_game(table, starter, route):
    client, url = client_for(table.owner), reverse(route)
    assert client.get(url).context["game"] == table.game
    assert client.get(url, {"game": starter.pk}).context["game"] == starter
    Membership.objects.create(game=GameFactory(name="Another"), user=table.owner)
    assert client.get(url).context["game"] == starter
    assert client_for(table.stranger).get(url).context["game"] == starter


def test_unplayable_species_are_folded_away_from_players_unless_searched_for(table):
    asked, player = {"game": table.game.pk}, client_for(table.owner)
    folded = choices(player.get(NEW, asked), "//details")
    assert ("Wolf" in folded, "Human" in folded) == (True, False)
    for page in (client_for(table.master).get(NEW, asked), player.get(NEW, asked | {"q": "wolf"})):
        assert ("Wolf" in choices(page), choices(page, "//details")) == (True, [])


def test_an_occupation_that_must_be_earned_is_not_offered(table):
    asked = {"game": table.game.pk, "template": id_of(table.game, "templates", "Human")}
    offered = choices(client_for(table.owner).get(NEW, asked))
    assert ("Knight" in offered, "Captain" in offered) == (True, False)


def test_only_a_game_master_can_make_a_game_masters_character(table):
    for user in (table.master, table.fellow):
        start(table.game, user, job="Robber", npc="on")
    assert Character.objects.get(owner=table.master).npc
    assert not Character.objects.get(owner=table.fellow).npc


def test_an_occupation_out_of_reach_says_the_least_it_takes_and_keeps_the_name(table):
    amend(table.game, table.master, {"rules.budget": 10})
    response = start(table.game, table.fellow, job="Knight", name="Dame Quill")
    # Human 3, Law T(3) = 6, and a weapon ability T(2) = 3.
    assert "The least it takes is 12 CP" in response.text
    assert 'value="Dame Quill"' in response.text
    assert not Character.objects.filter(owner=table.fellow).exists()


def test_an_occupation_retired_meanwhile_is_refused(table):
    amend(Occupation.objects.get(game=table.game, name="Knight"), table.master, {"retired": True})
    assert "no longer offered" in start(table.game, table.fellow, job="Knight").text
