import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Character, Template
from rules.ruleset import PRESET_NAMES
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.fixtures import client_for

STARTER = reverse("reference:primer")


def test_a_stranger_rolls_with_a_ready_made_and_nothing_is_written(starter, client):
    with CaptureQueriesContext(connection) as queries:
        first = client.get(STARTER, {"roll": 1}).context
        last = client.get(STARTER, {"roll": 1, "dice": "16"})
    assert first["own"].sheet.name == "Dame Isaude of Thornmere"
    assert len(first["dice"]) == 2
    assert last.context["dice"].startswith("16")
    assert "Build a character" in last.text
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert not client.cookies


def test_a_player_rolls_with_their_own_character_and_never_with_a_hidden_one(table):
    villain = CharacterFactory(game=table.game, owner=table.master, npc=True, name="Secret Duke")
    url = reverse("reference:game_primer", args=[table.game.pk])
    page = client_for(table.owner).get(url, {"character": villain.pk})
    assert page.context["own"].pk == table.character.pk
    assert "Secret Duke" not in page.text
    assert "Secret Duke" in client_for(table.master).get(url, {"character": villain.pk}).text


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_a_game_without_ready_mades_lends_an_armed_fighter(db, preset):
    master = UserFactory()
    game = GameFactory(master=master, rules={"preset": preset})
    url = reverse("reference:game_primer", args=[game.pk])
    page = client_for(master).get(url, {"dice": "1661"})
    assert page.context["own"].sheet.name == "Human fighter"
    assert page.context["own"].sheet.holdings
    assert page.context["over"]


def test_a_game_without_species_uses_the_published_human(db):
    master = UserFactory()
    game = GameFactory(master=master)
    Template.objects.filter(game=game).update(retired=True)
    page = client_for(master).get(reverse("reference:game_primer", args=[game.pk]))
    assert page.context["foe"].name == "Human"


def test_a_share_link_rolls_with_its_character_and_names_nothing_of_its_game(table, client):
    Template.objects.filter(game=table.game, playable=False).update(description="Secret")
    Character.objects.filter(pk=table.character.pk).update(share="token")
    page = client.get(reverse("reference:shared_character_primer", args=["token"]))
    assert page.context["own"].sheet.name == table.character.name
    assert page.context["foe"].template.description != "Secret"
    assert table.game.name not in page.text
    assert table.game.get_absolute_url() not in page.text


@pytest.mark.parametrize("junk", ["0", "9" * 500, "1", "x\0", "123456123456"])
def test_a_garbled_address_still_gives_the_page(starter, client, junk):
    assert client.get(STARTER, {"dice": junk, "character": junk, "roll": 1}).status_code == 200
