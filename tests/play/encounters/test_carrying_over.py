"""Encounters in game files."""

import json
from dataclasses import replace

import pytest

from characters.exchange.gathering import game_file
from characters.models import Encounter
from characters.storage.copier import add_game
from rules.character import Copy
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game
from tests.fixtures import id_of
from tests.play.encounters.seats import Seat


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
