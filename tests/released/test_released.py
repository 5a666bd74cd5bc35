"""What each release stored must open, whole, in this one."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.report import game_report
from tests.factories import starter_file
from tests.hosting.sites import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/game.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)

# The stored character's last edit raised Running from 0 to 1.
USE_IT = """
from characters.models import Character
from tests.fixtures import client_for
from tests.tabs import Tab
from django.test.utils import setup_test_environment
setup_test_environment()
stored = Character.objects.get(share="sheet-token")
tab = Tab(client_for(stored.owner), stored.get_absolute_url())
parts = ("history/", "play/", "portrait.jpg")
pages = [tab.client.get(tab.url + part).status_code for part in parts]
print(pages, "Sword mass 1 kg → 4 kg" in tab.text("notices"), tab.act("undo")["message"])
"""
RENAME = """
from characters.models import Ability, Character, Weapon
from characters.storage.drafts import draft_of
from characters.storage.play import combatant
from characters.storage.record import amend
from characters.storage.undo import as_of
stored = Character.objects.get(share="sheet-token")
hands = stored.template.natural_weapons.get(name="Weapon Hands").number
amend(stored.template, None, {f"natural_weapons.{hands}.name": "Fists"})
amend(Ability.objects.get(game=stored.game, name="Running"), None, {"name": "Pace"})
amend(Weapon.objects.get(game=stored.game, name="Sword"), None, {"name": "Blade"})
draft = draft_of(Character.objects.get(pk=stored.pk))
now, first = draft.frozen, as_of(draft, 0).frozen
print(now.lost, first.lost, now.waivers[0].about, combatant(draft).play.secondary)
"""


def _holds(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and _holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(_holds, new, old))
    return new == old


def _json(release, name):
    return json.loads((release / name).read_bytes())


def test_there_is_a_release_to_open():
    assert RELEASES


@each_release
def test_its_game_file_opens_whole_and_gives_the_same_sheets(release):
    game, warnings = read_game((release / "game.json").read_bytes())
    assert warnings == []
    assert _holds(json.loads(write_game(game)), _json(release, "game.json"))
    assert _holds(game_report(game), _json(release, "sheets.json"))


def _site_of(release, folder):
    site = Site(folder / "site")
    site.data.mkdir()
    database = gzip.decompress((release / "mano.sqlite3.gz").read_bytes())
    (site.data / "mano.sqlite3").write_bytes(database)
    return site


def _upgraded(release, folder):
    site = _site_of(release, folder)
    site.output("migrate")
    return site


@each_release
def test_its_database_opens_whole_with_its_history_and_notices(release, tmp_path):
    site = _upgraded(release, tmp_path)
    exported = json.loads(site.output("export_game", "The Salt Road"))
    assert _holds(exported, _json(release, "game.json"))
    assert site.python(USE_IT) == "[200, 200, 200] True Undid: Running 0 → 1, +1 CP"


def test_a_releases_starter_game_gets_the_emblems_that_a_new_site_has(tmp_path):
    site = _upgraded(Path(__file__).parent / "1.0.0-encounters", tmp_path)
    upgraded, _ = read_game(site.output("export_game", "Starter game"))
    old, new = _emblems(upgraded), _emblems(starter_file())
    assert (old["Elf"], old["Arrows"]) == ("elf", "arrows")
    assert [name for name in old.keys() & new.keys() if old[name] != new[name]] == []


def _emblems(game):
    entries = (*game.templates, *game.occupations, *game.item.values())
    return {entry.name: entry.emblem for entry in entries}


def test_what_1_0_0_stored_by_name_survives_a_renaming(tmp_path):
    site = _site_of(Path(__file__).parent / "1.0.0", tmp_path)
    waivers = {"0": {"problem": "level_limit", "about": "Running", "note": "Raised by hares"}}
    play = {"switched": True, "secondary": "Sword"}
    with closing(sqlite3.connect(site.data / "mano.sqlite3")) as database, database:
        sql = "UPDATE characters_character SET waivers = ?, play = ? WHERE share = 'sheet-token'"
        database.execute(sql, [json.dumps(waivers), json.dumps(play)])
    site.output("migrate")
    assert site.python(RENAME) == "{'Fists': 1} {} Pace Blade"


HAND_BACK = """
from characters.models import Character, Transfer
from tests.holders import goods, tab_of
from django.test.utils import setup_test_environment
setup_test_environment()
tab, taken = tab_of(Character.objects.get(name="Bo of the Fens")), Transfer.objects.latest("pk")
print(tab.act("hand_back", taken.pk)["message"], goods(taken.giver))
"""


FIGHT_ON = """
from characters.models import Encounter
from tests.holders import goods
from tests.play.encounters.seats import Seat
from django.test.utils import setup_test_environment
setup_test_environment()
encounter = Encounter.objects.get(phase="running")
seat = Seat(encounter, encounter.game.memberships.get(role="master").user)
archer = encounter.game.characters.get(name="Fen archer")
print(seat.text("latest"), goods(archer)["Arrow"], "Wolf 1" in seat.text("pending"))
print(seat.press("Make it a failure")["message"], goods(archer)["Arrow"])
print(seat.undo()["message"], goods(archer)["Arrow"])
"""


def test_a_fight_that_a_release_left_running_goes_on(tmp_path):
    site = _upgraded(Path(__file__).parent / "1.0.0-encounters", tmp_path)
    latest, overruled, undone = site.python(FIGHT_ON).splitlines()
    assert latest.startswith("Fen archer hits Wolf 1 with Short Bow")
    assert latest.endswith("2 True")
    assert overruled == "Fen archer misses Wolf 1 with Short Bow. 2"
    assert undone == "Undid: Fen archer: Short Bow, draw and shoot. 3"


def test_what_was_taken_under_a_release_can_be_put_back(tmp_path):
    site = _upgraded(Path(__file__).parent / "1.0.0-belongings", tmp_path)
    assert site.python(HAND_BACK) == (
        "Bo of the Fens put Backpack back in The barrow. "
        "{'coins': 90, 'Backpack': 1, 'Rope': 1, 'Ration': 2}"
    )


PLAY_ON = """
from characters.models import Character, Encounter, Weapon
from tests.holders import now, tab_of
from tests.play.encounters.seats import Seat
from django.test.utils import setup_test_environment
setup_test_environment()
bo, gaff = Character.objects.get(name="Bo of the Fens"), Weapon.objects.get(name="Eel Gaff")
master = bo.game.memberships.get(role="master").user
print(gaff.offered, gaff.owner == bo.owner, bo.game.portrait is not None)
seat = Seat(Encounter.objects.get(), master)
print(seat.on("Bo of the Fens", "trait", "use Deep Breath")["message"])
print(seat.on("Toll thug 1", "trait", "use Brine Edge")["message"])
tab_of(bo).act("restore", 0)
print(sorted(now(bo).frozen.traits))
"""


def test_a_releases_offer_spent_uses_and_merge_carry_on(tmp_path):
    site = _upgraded(Path(__file__).parent / "1.0.0-traits", tmp_path)
    assert site.python(PLAY_ON).splitlines() == [
        "True True True",
        "Bo of the Fens uses Deep Breath (0 left).",  # One was spent before a merge.
        "Toll thug 1 uses Brine Edge (1 left).",
        "['Deep Breath', 'Short Fuse']",
    ]
