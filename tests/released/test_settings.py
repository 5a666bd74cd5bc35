"""Settings that a release published and followed can still be read, taken and undone.

In `1.0.0-settings`, The Far Shore was started from edition 1 of The Salt Road, and also follows a
pack, Boats. It made its Tent 5 kg, renamed the Mace to Cudgel, and added a Net of 3 kg. Ida has
the Cudgel, the Rope and a Torch.

It took edition 2, in which the Tent is 7 kg, the Rope is a Hawser of 3 kg, the Torch is retired,
and a Net, a Salt Block and a chapter are new. Edition 3, which is `edition.json`, waits: the Mace
and the author's Net are 2 kg, and the Salt Block is a Salt Slab. `follower.json` is its own file.
"""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from rules.gamefile.reader import read_game
from tests.released.test_released import _holds, _json, _upgraded

RELEASE = Path(__file__).parent / "1.0.0-settings"
AT_FIRST = {"Tent": 5, "Cudgel": 1.4, "Net": 3, "Oar": 2, "Rope": 1.5, "Torch": 0.4}
AT_THIRD = {"Tent": 5, "Cudgel": 2, "Net": 3, "Oar": 2, "Hawser": 3, "Net (2)": 2, "Salt Slab": 10}
WATCHED = {*AT_FIRST, *AT_THIRD, "Mace", "Salt Block"}
CAST = """
import json
from django.test import Client
from django.test.utils import setup_test_environment
from django.urls import reverse
from characters.models import Character, Game, Publication
from tests.fixtures import client_for
from tests.following.pages import Preview, text_of
from tests.holders import tab_of
setup_test_environment()
shore = Game.objects.get(name="The Far Shore")
identity = Publication.objects.get(game__name="The Salt Road").identity
keeper = client_for(shore.game_masters()[0])
"""
READ_AND_TAKE = """
told = tab_of(Character.objects.get(name="Ida")).text("notices")
page = text_of(Client().get(reverse("publishing:setting", args=[identity]), follow=True))
file = Client().get(reverse("publishing:download", args=[identity, 3])).getvalue()
preview = Preview(keeper, shore, identity)
assert preview.take().status_code == 302
print(json.dumps([told, page, json.loads(file), preview.text]))
"""
UNDO = """
run = shore.followings.get(identity=identity).updates.get().run
assert keeper.post(reverse("history:undo_update", args=[shore.pk, run])).status_code == 302
"""
PUBLISH = """
from tests.publishing.authors import Desk
road = Game.objects.get(name="The Salt Road")
desk = Desk(road, road.game_masters()[0])
print(desk.changes, desk.ticked)
"""


@pytest.fixture
def site(tmp_path):
    return _upgraded(RELEASE, tmp_path)


def on_offer(file):
    items = (each for each in (*file["weapons"], *file["gear"]) if not each.get("retired"))
    return {each["name"]: each["mass"] for each in items if each["name"] in WATCHED}


def held(file):
    ida = next(each for each in file["characters"] if each["name"] == "Ida")
    return [row["item"] for row in ida["inventory"]]


def test_its_waiting_edition_is_read_and_taken(site):
    told, page, file, preview = json.loads(site.python(CAST + READ_AND_TAKE))
    assert "edition 2 of The Salt Road" in told
    assert "The Toll Keeper" in page
    assert _holds(file, _json(RELEASE, "edition.json"))
    assert "3 changes in edition 3" in preview
    after = json.loads(site.output("export_game", "The Far Shore"))
    assert (on_offer(after), held(after)) == (AT_THIRD, ["Cudgel", "Hawser", "Torch"])


def test_its_update_is_undone(site):
    site.python(CAST + UNDO)
    after = json.loads(site.output("export_game", "The Far Shore"))
    assert (on_offer(after), held(after)) == (AT_FIRST, ["Cudgel", "Rope", "Torch"])
    assert "The tolls" not in [each["name"] for each in after["notes"]]


def test_an_upgrade_gives_its_author_nothing_new_to_publish(site):
    assert site.python(CAST + PUBLISH) == "[] ['Toll thug']"


def test_its_followers_file_takes_its_editions_file_on_another_site(starter, capsys):
    follower, warnings = read_game((RELEASE / "follower.json").read_bytes())
    assert [each.last.name for each in follower.follows] == ["The Salt Road", "Boats"]
    assert warnings == read_game((RELEASE / "edition.json").read_bytes())[1] == []
    call_command("import_game", RELEASE / "follower.json")
    call_command("update_game", "The Far Shore", RELEASE / "edition.json")
    assert "3 changes, 0 clashes." in capsys.readouterr().out
    call_command("export_game", "The Far Shore")
    assert on_offer(json.loads(capsys.readouterr().out)) == AT_THIRD
