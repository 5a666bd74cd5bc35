"""What each release stored must open, whole, in this one."""

import gzip
import json
from pathlib import Path

import pytest

from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.report import game_report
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


@each_release
def test_its_database_opens_whole_with_its_history_and_notices(release, tmp_path):
    site = Site(tmp_path / "site")
    site.data.mkdir()
    database = gzip.decompress((release / "mano.sqlite3.gz").read_bytes())
    (site.data / "mano.sqlite3").write_bytes(database)
    site.output("migrate")
    exported = json.loads(site.output("export_game", "The Salt Road"))
    assert _holds(exported, _json(release, "game.json"))
    assert site.python(USE_IT) == "[200, 200, 200] True Undid: Running 0 → 1, +1 CP"
