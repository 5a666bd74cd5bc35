"""A released site's games begin to follow, through the pages, and no sheet changes."""

import gzip
import json
from pathlib import Path

import pytest

from characters.operations.publishing import SHIPPED
from tests.released.test_released import _holds

RELEASED = Path(__file__).parents[1] / "released"
FOLLOW = """
import json
from django.test.utils import setup_test_environment
from django.urls import reverse
from lxml import html
from characters.hosting.database import prepare
from characters.models import Character, Game, Gear, KitItem, User, Weapon
from characters.operations.samples import starters_for
from characters.storage.drafts import draft_of
from rules.report import sheet_report
from tests.fixtures import client_for
from tests.holders import tab_of
setup_test_environment()
prepare()

def sheets():
    cast = Character.objects.filter(owner__isnull=False, trashed=False).order_by("pk")
    figures = "//*[@id='notices']//ul[@class='changes']/li[not(contains(., '’s kit'))]//text()"
    return [[sheet_report(draft_of(c).sheet), tab_of(c).page.xpath(figures)] for c in cast]

def accept(user, address):
    client = client_for(user)
    (form,) = html.fromstring(client.get(address).text).xpath("//form[.//button[@value='take']]")
    assert client.post(address, dict(form.form_values()) | {"do": "take"}).status_code == 302

before = sheets()
for staff in User.objects.filter(is_staff=True):
    accept(staff, staff.notices.get(link_words="Preview it").link)
games = Game.objects.filter(starter=False)
for game in games:
    wanted = starters_for(game)[-1].identity
    accept(game.game_masters()[0], reverse("following:update", args=[game.pk, wanted]))
packs = Gear.objects.filter(game__in=games, name="Backpack")
bows = Weapon.objects.filter(game__in=games, name="Short Bow")
kits = KitItem.objects.filter(occupation__game__in=games, occupation__name="Knight")
print(json.dumps({
    "priced": [*{int(each.cost) for each in packs}],
    "kit": sorted({each.item.name for each in kits}),
    "issued": [each.name for each in Character.objects.exclude(kits={})],
    "before": before,
    "after": sheets(),
    "follows": [each.name for game in games for each in game.followings.all()],
    "mended": [[*{int(each.holds) for each in packs}], [*{str(each.ammunition) for each in bows}]],
}))
"""


@pytest.mark.parametrize(
    ("database", "follows"),
    [
        ("1.0.0/mano.sqlite3.gz", ["Starter game"]),
        ("1.0.0-in-use/backup.sqlite3.gz", [SHIPPED] * 3),  # It has no staff to take them first.
    ],
)
def test_older_games_get_the_samples_and_keep_their_numbers(sqlite_site, database, follows):
    stored = sqlite_site.folder / "backup.sqlite3"
    stored.write_bytes(gzip.decompress((RELEASED / database).read_bytes()))
    sqlite_site.output("restore", stored)
    found = json.loads(sqlite_site.python(FOLLOW))
    assert (found["follows"], found["mended"]) == (follows, [[15], ["Arrow"]])
    assert (found["priced"], found["kit"], found["issued"]) == ([4], ["Lantern", "Rope"], [])
    assert found["before"]
    assert _holds(found["after"], found["before"])  # A game with traits has more keys.
