"""Release 1.0.0 was stopped in the middle of an evening. Everyone carries on in this one.

`1.0.0-in-use` holds that release's backup and a visitor's browser.
"""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.fixtures import saved

RELEASE = Path(__file__).parent / "1.0.0-in-use"

# Each preset has a Moth, with many problems and an ability named Reach, and nothing to be told.
# Wren's row 1001 came and went. Her Sword went from 1 kg to 30, she made an edit, and it became 40.
LOOK = """
import json
from django.test.utils import setup_test_environment
from characters.models import Character
from characters.storage.drafts import draft_of
from characters.storage.snapshots import snapshot_of
from tests.fixtures import client_for, id_of
from tests.tabs import Tab
setup_test_environment()
moths = Character.objects.filter(name="Moth")
wren = Character.objects.get(name="Wren")
tab = Tab(client_for(wren.owner), wren.get_absolute_url())
told = tab.text("notices")
tab.act("take", id_of(wren.game, "items", "Lantern"))
print(json.dumps({
    "stored": [moth.snapshot for moth in moths],
    "fresh": [snapshot_of(draft_of(moth)) for moth in moths],
    "told": told,
    "rows": [row.number for row in wren.inventory.all()],
    "occupations": draft_of(wren).frozen.occupations,
}))
"""


@pytest.fixture
def restored(site):
    backup = site.folder / "backup.sqlite3"
    backup.write_bytes(gzip.decompress((RELEASE / "backup.sqlite3.gz").read_bytes()))
    site.output("restore", backup)
    # A cookie lasts a year, and this test must last longer.
    site.python(
        "from django.contrib.sessions.models import Session; "
        "Session.objects.update(expire_date='2999-01-01T00:00Z')"
    )
    return site


def test_its_backup_is_restored_with_its_snapshots_notices_and_row_numbers(restored):
    found = json.loads(restored.python(LOOK))
    assert len(found["stored"]) == 3
    for stored, fresh in zip(found["stored"], found["fresh"], strict=True):
        assert stored == fresh
    assert found["told"].count("Sword mass") == found["told"].count("Load") == 1
    assert "Sword mass 1 kg → 40 kg" in found["told"]
    assert "Load 1 kg → 40 kg" in found["told"]
    assert found["rows"] == [0, 1002]
    assert found["occupations"] == ["Farmer"]


def test_a_visitors_cookie_and_waiting_edits_land(restored, browser):
    kept = json.loads((RELEASE / "browser.json").read_text())
    with restored.serving() as server:
        origin = f"http://127.0.0.1:{server.port}"
        state = {"origins": [{"origin": origin, "localStorage": kept["localStorage"]}]}
        with browser.new_context(storage_state=state) as context:
            cookies = kept["cookies"].items()
            context.add_cookies([{"name": n, "value": v, "url": origin} for n, v in cookies])
            page = context.new_page()
            page.goto(f"{origin}/characters/9/")
            # Waiting were: Running typed as 2, then raised, and an age.
            expect(page.get_by_label("Running", exact=True)).to_have_value("3")
            saved(page)
            page.reload()
            for label, value in {"Name": "Tansy", "Running": "3", "Age": "31"}.items():
                expect(page.get_by_label(label, exact=True)).to_have_value(value)
            assert page.evaluate("localStorage.length") == 0
