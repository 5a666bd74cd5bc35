from dataclasses import replace

import jsonschema
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Character, Template
from characters.storage.copier import add_entries, add_game
from characters.storage.record import amend
from rules.abilities import Ability
from rules.equipment import Gear
from rules.gamefile.reader import read_game
from rules.report import game_report
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of


def get(user, name, *args):
    return client_for(user).get(reverse(f"exchange:{name}", args=args))


def download(user, name, *args):
    game, warnings = read_game(get(user, name, *args).content)
    assert warnings == []
    return game


@pytest.fixture
def secrets(table):
    """Two players, each with a private Charm and an unused private ability, and a hidden foe."""
    for user, mass in ((table.owner, 1), (table.fellow, 2)):
        own = [Gear(name="Charm", mass=mass), Ability(name=f"Secret of {user}")]
        add_entries(table.game, own, user, owner=user)
    table.charmed = [
        CharacterFactory(game=table.game, owner=user, name=name, inventory=["Charm"], notes="Shh")
        for user, name in ((table.owner, "Ash"), (table.fellow, "Birch"))
    ]
    CharacterFactory(game=table.game, owner=table.master, name="Foe", npc=True)
    return table


def notes(game):
    return {each.name: each.notes for each in game.characters}


def test_a_game_holds_only_what_its_requester_may_see(secrets):
    own = download(secrets.fellow, "game", secrets.game.pk)
    assert notes(own) == {"Birch": "Shh"}
    assert [each.mass for each in own.gear if "Charm" in each.name] == [2]
    amend(secrets.game, secrets.master, {"open_sheets": True})
    table = download(secrets.fellow, "game", secrets.game.pk)
    assert notes(table) == {"Wren": "", "Ash": "", "Birch": "Shh"}
    assert [name for name in table.ability if "Secret" in name] == ["Secret of fellow"]


def test_private_namesakes_get_a_suffix_and_the_file_round_trips(secrets):
    amend(secrets.character, secrets.owner, {"trashed": True})
    response = get(secrets.master, "game", secrets.game.pk)
    game = read_game(response.content)[0]
    assert list(notes(game)) == ["Ash", "Birch", "Foe"]
    assert game.characters[1].inventory[0].item == "Charm (2)"
    assert [each["load"] for each in game_report(game)["characters"]] == [1, 2, 0]
    assert (
        get(secrets.master, "game", add_game(game, secrets.master).pk).content == response.content
    )
    jsonschema.validate(response.json(), get(None, "schema").json())


def test_a_characters_file_gives_its_sheet_and_notes_only_to_its_editors(secrets):
    ash = secrets.charmed[0]
    amend(secrets.game, secrets.master, {"open_sheets": True})
    for user, note in ((secrets.owner, "Shh"), (secrets.fellow, "")):
        file = download(user, "character", ash.pk)
        assert (notes(file), list(file.item)) == ({"Ash": note}, ["Charm"])
        assert ("Secret of owner" in file.ability) == bool(note)
        assert game_report(file)["characters"] == [get(user, "sheet", ash.pk).json()]


def test_a_stranger_gets_nothing(table):
    human = id_of(table.game, "templates", "Human")
    routes = [
        ("game", table.game.pk),
        ("export_list", table.game.pk, "weapons", "csv"),
        *((name, table.character.pk) for name in ("character", "sheet", "character_stats")),
        *((name, human) for name in ("template", "template_stats")),
    ]
    for user, status in ((table.owner, 200), (table.stranger, 404), (None, 404)):
        assert {get(user, *route).status_code for route in routes} == {status}


def test_a_share_link_gives_the_sheet_and_stat_block_until_it_is_revoked(secrets):
    Character.objects.filter(pk=secrets.charmed[0].pk).update(share="ash")
    Template.objects.filter(pk=id_of(secrets.game, "templates", "Human")).update(share="human")
    assert get(None, "shared_sheet", "ash").json()["cp"]["total"] == 3
    assert list(download(None, "shared_template", "human").template) == ["Human"]
    assert "Running +2" in get(None, "shared_template_stats", "human").text
    for name in ("shared_sheet", "shared_character_stats"):
        text = get(None, name, "ash").text
        assert ("Ash" in text, "Shh" in text, "Secret" in text) == (True, False, False)
    Character.objects.update(share=None)
    assert get(None, "shared_sheet", "ash").status_code == 404


def test_a_name_stays_text_in_the_header_and_the_stat_block(table):
    amend(table.character, table.owner, {"name": '../É"</pre>'})
    disposition = get(table.owner, "character", table.character.pk)["Content-Disposition"]
    assert disposition == "attachment; filename*=utf-8''%C3%89%20pre.json"
    assert '"</pre>' not in get(table.owner, "character_stats", table.character.pk).text


def test_a_download_takes_no_more_queries_for_more_characters(table):
    game, counts = download(table.master, "game", table.game.pk), []
    for number in (1, 20):
        stored = add_game(replace(game, characters=game.characters * number), table.master)
        get(table.master, "game", stored.pk)
        with CaptureQueriesContext(connection) as queries:
            get(table.master, "game", stored.pk)
        counts.append(len(queries))
    assert counts[0] == counts[1]
