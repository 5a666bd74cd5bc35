"""Copies from before there were encounters, and encounters in game files."""

import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from django.urls import reverse

from characters.exchange.gathering import game_file
from characters.models import Change, Encounter
from characters.storage.copier import add_game
from characters.storage.record import Edit, amend
from rules.character import Copy
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game
from tests.fixtures import client_for, id_of
from tests.holders import now, tab_of
from tests.hosting.sites import Site
from tests.play.encounters.seats import Seat
from tests.released.test_released import RELEASES

AT_THE_OLD_ADDRESS = """
from django.test.utils import setup_test_environment
from characters.models import Character, Encounter
from tests.play.encounters.seats import Seat
setup_test_environment()
stored, encounter = Character.objects.get(share="sheet-token"), Encounter.objects.get()
master = stored.game.memberships.get(role="master").user
seat = Seat(encounter, master, f"/characters/{stored.pk}/play/3/")
seat.act("wound", "take lasting")
print(stored.play, len(seat.names()))
print(seat.row(f"{stored} 3").partition("of the party")[2])
print("error" in seat.press("Start the fight"), seat.text("turn").startswith("Round 1"))
"""


def test_the_copies_of_release_1_become_an_encounter_that_their_addresses_lead_to(tmp_path):
    site = Site(tmp_path / "site")
    site.data.mkdir()
    path = site.data / "mano.sqlite3"
    path.write_bytes(gzip.decompress((RELEASES[0] / "mano.sqlite3.gz").read_bytes()))
    play = {"turn": 4, "2.present": True, "3.present": True, "3.stun": 1, "3.position": "clinch"}
    with closing(sqlite3.connect(path)) as database, database:
        sql = "UPDATE characters_character SET play = ? WHERE share = 'sheet-token'"
        database.execute(sql, [json.dumps(play)])
    site.output("migrate")
    own, row, started = site.python(AT_THE_OLD_ADDRESS).splitlines()
    assert (own, started) == ("{'turn': 4} 3", "False True")
    assert "1 lasting, 1 stun" in row
    assert row.endswith("Clinch")


def test_at_an_old_address_a_press_for_one_who_has_left_does_not_fall_on_the_copy(ambush, table):
    ambush.encounter.combatants.filter(name="Thug 2").update(number=2)
    seat = Seat(ambush.encounter, table.master, reverse("play:copy", args=[ambush.thug.pk, 2]))
    key = seat.key("Thug 1")
    assert ["error" in seat.act("dismiss", key) for _ in range(2)] == [False, True]
    assert seat.names() == ["Wren", "Thug 2"]


def test_the_other_old_addresses_lead_to_the_character(table):
    play = reverse("play:character", args=[table.character.pk])
    for part in ("2/", "1/act/"):
        assert client_for(table.owner).get(play + part).url == play


def test_old_history_cannot_bring_a_copy_back_into_its_character(table):
    amend(table.character, table.owner, {"age": "30"})
    gone = {"field": "play.2.present", "old": True, "new": None, "label": "copy 2"}
    Change.objects.bulk_create([Edit(table.owner).change(table.character, **gone)])
    tab = tab_of(table.character)
    assert "Age" in tab.act("undo")["message"]
    tab.act("restore", "0")
    assert now(table.character).doc["play"] == {}


def test_an_encounter_goes_through_a_game_file_and_its_copies_come_once(fight, table):
    fight.master.act("add", f"t{id_of(table.game, 'templates', 'Wolf')}", hidden="on")
    fight.master.on("Thug 2", "wound", "take stun")
    file, warnings = read_game(write_game(game_file(table.game, table.master)))
    assert (warnings, file.characters[1].copies) == ([], (Copy(), Copy(stun=1)))
    moved = add_game(file, table.stranger)
    assert game_file(moved, table.stranger).encounters == file.encounters
    seat = Seat(moved.encounters.get(), table.stranger)
    assert sorted(seat.names()) == ["Thug 1", "Thug 2", "Wolf", "Wren"]
    assert ("1 stun" in seat.row("Thug 2"), "Hidden" in seat.row("Wolf")) == (True, True)


def test_the_copies_in_an_older_file_come_as_an_encounter(fight, table):
    fight.master.on("Thug 1", "wound", "take lasting", amount="2")
    moved = add_game(replace(game_file(table.game, None), encounters=()), table.stranger)
    seat = Seat(Encounter.objects.get(game=moved), table.stranger)
    assert (seat.names(), "2 lasting" in seat.row("Thug 2")) == (["Thug", "Thug 2", "Thug 3"], True)


@pytest.mark.parametrize(
    ("entrants", "message"),
    [
        ([{"character": "x"}], r'combatants\[0\].character: no character has the id "x"'),
        ([{}], 'Give either "character" or "template"'),
        ([{"template": "Wolff"}], 'did you mean "Wolf"'),
        ([{"character": "0"}] * 2, "is there already"),
    ],
)
def test_a_bad_encounter_in_a_file_is_refused_with_its_place(ambush, table, entrants, message):
    document = json.loads(write_game(game_file(table.game, None)))
    document["encounters"][0]["combatants"] = entrants
    with pytest.raises(BadFile, match=message.replace('"x"', ".x.")):
        read_game(json.dumps(document))
