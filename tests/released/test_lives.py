"""Kits, deals, plans and erasures that a release stored carry on, as do presses made offline.

In `1.0.0-lives`, a Soldier is issued a Rope, 2 Rations and 10 coins. Cam is one, and has not begun
play. He rides Dobbin, whose player has deleted their account, as has The Far Shore's game master.

Ada is a Soldier in play, with 3 Arrows, who is saving for Running 2. She bought 2 Sacks for
6 coins, and then sold the Rope for 1. In `browser.json` wait two wounds, and a shot for which she
rolled 2.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.fixtures import saved
from tests.released.test_released import _json, _upgraded

RELEASE = Path(__file__).parent / "1.0.0-lives"
CAST = """
import json
from django.test.utils import setup_test_environment
from characters.models import Character, Game, User
from tests.fixtures import client_for, id_of
from tests.holders import goods, now, tab_of
setup_test_environment()
ada, cam = (Character.objects.get(name=name) for name in ("Ada", "Cam"))
"""
GROW = """
tab = tab_of(ada)
tab.act("undo")
tab.act("undo")
tab.act("buy_plan", tab.page.xpath("//*[@data-act='buy_plan']/@value")[0])
tab_of(cam).set(f"occupations.{id_of(cam.game, 'occupations', 'Soldier')}", "")
print(json.dumps([goods(ada), now(ada).frozen.abilities["Running"], goods(cam)]))
"""
LEFT = """
from characters.operations.roles import appoint, calls_for_master
shore, admin = Game.objects.get(name="The Far Shore"), User.objects.get(username="admin")
call = calls_for_master(shore).get()
page = client_for(admin).get(call.link)
print(call.words, page.status_code)
print(tab_of(cam.rides, *cam.game.game_masters()).value("name"))
appoint(shore.memberships.get(), admin)
print(tab_of(shore.characters.get(npc=True), User.objects.get(username="guest")).value("name"))
"""
PASSWORD = "nine red herrings"
LET_IN = f"""
ada.owner.set_password({PASSWORD!r})
ada.owner.save()
print(ada.get_absolute_url())
"""
SHOT = """
print(goods(ada)["Arrow"], ada.changes.get(field="inventory.1.quantity").note)
"""


@pytest.fixture
def site(tmp_path):
    return _upgraded(RELEASE, tmp_path)


def test_deals_are_undone_a_plan_is_bought_and_a_kit_is_handed_back(site):
    ada, running, cam = json.loads(site.python(CAST + GROW))
    assert ada == {"coins": 10, "Short Bow": 1, "Arrow": 3, "Rope": 1, "Ration": 2}
    assert (running, cam) == (2, {})


def test_what_leavers_left_is_still_looked_after(site):
    assert site.python(CAST + LEFT).splitlines() == [
        "The Far Shore is waiting for a game master. 200",
        "Dobbin",
        "Toll thug",
    ]


def test_presses_and_dice_that_waited_land(site, browser):
    play = f"{site.python(CAST + LET_IN)}play/"
    with site.serving() as server:
        origin = f"http://127.0.0.1:{server.port}"
        state = {"origins": [{"origin": origin, **_json(RELEASE, "browser.json")}]}
        with browser.new_context(storage_state=state) as context:
            page = context.new_page()
            page.goto(f"{origin}/account/sign-in/?next={play}")
            page.get_by_label("Name").fill("buyer")
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Sign in").click()
            expect(page.locator("#o-lasting")).to_have_text("2")
            saved(page)
    arrows, shot = site.python(CAST + SHOT).split(maxsplit=1)
    assert (arrows, shot.partition("rolled ")[2][0]) == ("2", "2")
