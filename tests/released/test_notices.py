"""What a release had yet to tell its players is still told.

In `1.0.0-notices`, Ada gave Bo 1 coin, which he saw; 2 coins, whose line on other pages he
dismissed; and a Sword, which then got heavier. The game master awarded Bo 2 CP for the reason
"Finish for me". Ada's player pressed Finish for me, and had a template declined.
"""

import gzip
import json
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "1.0.0-notices" / "mano.sqlite3.gz"
LOOK = """
import json
from django.test.utils import setup_test_environment
from characters.models import Change, Character, Template
from characters.catalogue.offers import offer_standing
from tests.holders import goods, tab_of
setup_test_environment()
ada, bo = (Character.objects.get(name=name) for name in ("Ada", "Bo"))
tab = tab_of(bo)
gifts = tab.page.xpath("//*[@id='notices']//button[@data-act='hand_back']/@value")
print(json.dumps({
    "told": tab.text("notices"),
    "handed_back": [tab.act("hand_back", each)["message"] for each in gifts],
    "presses": [[*{*each.changes.values_list("press", flat=True)} - {""}] for each in (ada, bo)],
    "offer": offer_standing(Template.objects.get(name="Mothfolk"), ada.owner),
    "declined": tab_of(ada).text("notices"),
}))
"""


@pytest.mark.parametrize("restored", [False, True])
def test_gifts_edits_and_answers_wait_in_the_one_panel(sqlite_site, restored):
    site = sqlite_site
    stored = site.folder / "backup.sqlite3" if restored else site.data / "mano.sqlite3"
    stored.parent.mkdir(parents=True, exist_ok=True)
    stored.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    site.output(*(["restore", stored] if restored else ["migrate"]))
    found = json.loads(site.python(LOOK))
    for words in ("gave 2 coins", "gave Sword", "Sword mass 1 kg → 4 kg", "→ 2 CP by master"):
        assert found["told"].count(words) == 1
    assert "gave 1 coin" not in found["told"]
    assert sorted(found["handed_back"]) == [
        "Bo gave 2 coins back to Ada.",
        "Bo gave Sword back to Ada.",
    ]
    assert found["presses"] == [["finish"], []]
    assert found["offer"] == "declined"
    assert "master declined Mothfolk" in found["declined"]
