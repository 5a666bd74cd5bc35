"""Searching, filtering and sorting, in each list that has them."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from characters.builder import listing
from characters.models import Item
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_characters
from characters.storage.record import amend
from characters.web.searchable import item_words, words_of
from rules.character import Character
from tests.accessibility import EVERY_RULE, faults
from tests.factories import CharacterFactory, GameFactory, UserFactory, starter_file
from tests.fixtures import client_for
from tests.tabs import Tab

pytestmark = pytest.mark.database

GOBLIN = Character(name="Raider", template="Goblin", npc=True, tags=("goblins", "Act 2"))


def page(user, url="/", **query):
    return BeautifulSoup(client_for(user).get(url, query).text, "html.parser")


def names(user, url="/", **query):
    return [each.text for each in page(user, url, **query).select("#results .title")]


def listed(table, listed_in, **query):
    return names(table.owner, reverse("catalogue:list", args=[table.game.pk, listed_in]), **query)


def raiders(table, numbers):
    band = [replace(GOBLIN, name=f"Raider {number}") for number in numbers]
    return add_characters(table.game, band, table.master)


@pytest.fixture
def cast(table, starter):
    """The game master's own characters, in the order of their making."""
    raiders(table, [10, 9])
    mine = {"game": table.game, "owner": table.master}
    CharacterFactory(**mine, name="Jäger", template="Elf", occupations=("Hunter",), tags=("act 2",))
    CharacterFactory(game=starter, owner=table.master, name="Émile", occupations=("Knight",))
    return table.master


def test_ones_own_characters_are_found_by_name_species_occupation_and_tag(cast):
    for query in ("jager", "elf", "hunter", "act 2 huntre"):
        assert names(cast, q=query) == ["Jäger"]
    assert names(cast, q="goblins") == ["Raider 9", "Raider 10"]
    assert names(cast, q="wren") == []


def test_filters_narrow_together_and_with_the_search(cast, starter):
    assert names(cast, tag="ACT 2") == ["Jäger", "Raider 9", "Raider 10"]
    assert names(cast, tag="act 2", kind="player") == ["Jäger"]
    assert names(cast, species="goblin", q="10") == ["Raider 10"]
    assert names(cast, game=starter.pk) == ["Émile"]
    assert page(cast, kind="master").select_one("#tally").text == "2 of 4"


def test_an_address_that_names_nothing_shows_everything(cast):
    assert names(cast, tag="gone", game="\0", sort="-", page="x") == names(cast)


def test_a_filter_is_offered_only_if_it_would_leave_something_out(table, cast):
    def menus(user):
        return [each["name"] for each in page(user).select("#finder select")]

    assert menus(cast) == ["game", "tag", "species", "kind", "sort"]
    assert menus(table.owner) == ["sort"]


def test_names_sort_as_people_expect_and_blanks_come_last(cast):
    assert names(cast, sort="name") == ["Émile", "Jäger", "Raider 9", "Raider 10"]
    assert names(cast, sort="occupation")[:2] == ["Jäger", "Émile"]
    assert names(cast, sort="-occupation")[:2] == ["Émile", "Jäger"]


def test_a_figure_sorts_across_pages_unless_the_list_is_too_long(table, monkeypatch):
    CharacterFactory(game=table.game, owner=table.master, name="Tusk", template="Elephant")
    raiders(table, range(50))
    assert names(table.master, page="2") == names(table.master, sort="-cp")[:1] == ["Tusk"]
    monkeypatch.setattr(listing, "MOST_COMPARED", 50)
    assert "narrow the list to 50 or fewer" in page(table.master, sort="-cp").text
    assert "narrow the list" not in page(table.master, sort="-cp", tag="goblins").text


def test_more_characters_take_no_more_queries(table, cast):
    def queries():
        client, asked = client_for(cast), {"q": "raider", "tag": "goblins", "sort": "-cp"}
        client.get("/", asked)
        with CaptureQueriesContext(connection) as made:
            client.get("/", asked)
        return len(made)

    few = queries()
    raiders(table, range(20, 40))
    assert queries() == few


def test_tags_are_read_and_searched_only_by_those_who_may_edit(table):
    (spy,) = raiders(table, [1])
    amend(spy, table.master, {"shown": True, "tags": ("traitor",)})
    for user, reads in ((table.master, True), (table.owner, False)):
        client, url = client_for(user), table.game.get_absolute_url()
        assert ("traitor" in client.get(url).text) == reads
        assert ("No character" not in Tab(client, url, q="traitor").text("empty")) == reads


def test_equipment_is_found_as_it_is_typed_and_by_its_kind(table):
    for query in ("Healer’s", "healers kit"):
        assert [name.lower() for name in listed(table, "gear", q=query)] == ["healer's kit"]
    armor = starter_file().armor
    for query in ("armor", "armour"):
        assert set(listed(table, "armor", q=query)) == {each.name for each in armor}
    shields = {each.name for each in armor if each.hands}
    assert set(listed(table, "armor", q="shield")) == shields
    assert set(listed(table, "armor", kind="shield")) == shields


def test_an_item_has_the_same_words_stored_or_frozen(table):
    frozen = catalogue_of(table.game).entries("items")
    stored = words_of(Item.objects.filter(game=table.game), table.owner)
    assert stored == {pk: item_words(item) for pk, item in frozen.items()}


def test_the_games_lists_filter_and_sort(table):
    file = starter_file()
    bows = sorted((each for each in file.weapons if each.kind == "bow"), key=lambda bow: bow.mass)
    assert listed(table, "weapons", kind="bow", sort="mass") == [bow.name for bow in bows]
    athletic = {each.name for each in file.abilities if each.athletic}
    assert set(listed(table, "abilities", kind="athletic")) == athletic
    law = catalogue_of(table.game).id_of("abilities", "Law")
    needing = listed(table, "occupations", ability=law)
    assert "Knight" in needing
    assert "Farmer" not in needing
    beasts = names(None, reverse("designer:list"), kind="unplayable", sort="mass")
    assert (beasts[0], beasts[-1], "Human" in beasts) == ("Mouse", "Elephant", False)


@pytest.mark.parametrize("shown", ["templates", "abilities", "occupations", "weapons", "armor"])
def test_every_order_that_is_offered_keeps_every_row(table, shown):
    url = reverse("designer:list")
    if shown != "templates":
        url = reverse("catalogue:list", args=[table.game.pk, shown])
    every = sorted(names(table.owner, url))
    for order in page(table.owner, url).select("[name=sort] option")[1::2]:
        assert sorted(names(table.owner, url, sort=order["value"])) == every


def test_games_the_trash_and_the_admin_forgive_as_much(table):
    GameFactory(master=table.owner, name="Château d’Or")
    games = page(table.owner, reverse("games:list"), q="chateau dor").select("#results h2")
    assert [each.text for each in games] == ["Château d’Or"]
    amend(table.character, table.owner, {"trashed": True})
    trash = page(table.owner, reverse("games:trash"), q="hmuan")
    assert "Wren" in trash.select_one("#results").text
    admin = UserFactory(username="Søren", is_staff=True, is_superuser=True)
    for query, found in (("soren", ["Søren"]), ("zzz", [])):
        users = page(admin, reverse("admin:characters_user_changelist"), q=query)
        assert [each.text for each in users.select("#result_list tbody th")] == found


def test_a_game_master_narrows_sorts_deletes_and_comes_back(visit, table, cast):
    home = visit("/", cast)
    rows = home.locator("#results .title")
    home.get_by_role("link", name="Show those tagged goblins").first.click()
    expect(home.get_by_role("status").first).to_have_text("2 of 4")
    heading = home.get_by_role("link", name="Name")
    heading.press("Enter")
    expect(home.locator("[aria-sort=ascending]")).to_have_text("Name")
    expect(heading).to_be_focused()
    heading.press("Enter")
    expect(rows).to_have_text(["Raider 10", "Raider 9"])
    expect(home).to_have_url("/?tag=goblins&sort=-name")
    assert faults(home, EVERY_RULE) == []
    rows.first.click()
    home.go_back()
    expect(home.get_by_label("Tag", exact=True)).to_have_value("goblins")
    home.get_by_role("button", name="Delete Raider 10").click()
    expect(rows).to_have_text(["Raider 9"])
    home.set_viewport_size({"width": 320, "height": 640})
    assert faults(home, EVERY_RULE) == []
    home.get_by_role("button", name="Show all").click()
    expect(rows).to_have_text(["Raider 9", "Jäger", "Émile"])
    home.get_by_label("Search your characters").fill("emile")
    expect(rows).to_have_text(["Émile"])
