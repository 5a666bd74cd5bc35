"""What earlier releases kept in a state of play, and this one keeps elsewhere or not at all."""

import gzip
import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.hosting.sites import Site

PRELUDE = """
import json
from django.test.utils import setup_test_environment
from characters.models import Character, Combatant, Encounter, Step
from tests.holders import layout, now, tab_of
from tests.play.encounters.seats import Seat
setup_test_environment()
seen = {}
"""


@contextmanager
def database_of(release, path):
    stored = Path(__file__).parent / release / "mano.sqlite3.gz"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress(stored.read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        database.row_factory = sqlite3.Row
        yield database


def insert(database, table, like, **values):
    row = {**dict(like), "id": None, **values}
    columns = ", ".join(f'"{name}"' for name in row)
    marks = ", ".join("?" * len(row))
    database.execute(
        f"INSERT INTO characters_{table} ({columns}) VALUES ({marks})", [*row.values()]
    )


def seen_in(site, code):
    return json.loads(site.python(f"{PRELUDE}{code}\nprint(json.dumps(seen))"))


ALONE = """
wrenna = Character.objects.get(pk=6)
tab = tab_of(wrenna, part="play/")
history = tab.client.get(wrenna.get_absolute_url() + "history/").text
seen["play"], seen["dropped"] = wrenna.play, layout(wrenna)
seen["told"] = tab.text("notices")
seen["history"] = [each in history for each in ("Pack dropped no → yes", "Dropped with the pack")]
seen["undone"] = [tab.act("undo")["message"] for _ in range(2)]
seen["next"] = tab.act("undo")["error"]
seen["picked up"] = layout(wrenna)
seen["restored"] = tab_of(wrenna).act("restore", "0").get("error"), now(wrenna).doc["play"]
"""


def test_a_lone_pack_stays_down_until_undo_and_a_paid_for_aim_is_kept(tmp_path):
    site = Site(tmp_path / "site")
    with database_of("1.0.0-encounters", site.data / "mano.sqlite3") as database:
        play = {"aimed": True, "foe": "outside", "pack_dropped": True}
        database.execute(
            "UPDATE characters_character SET play = ? WHERE id = 6", [json.dumps(play)]
        )
        sql = "SELECT * FROM characters_change WHERE field = 'play.position'"
        change = database.execute(sql).fetchone()
        for key, label in (("aimed", "Aimed or flanking"), ("pack_dropped", "Pack dropped")):
            words = {"label": label, "was": "no", "now": "yes", "edit": key, "run": key}
            insert(database, "change", change, field=f"play.{key}", new="true", **words)
        sql = "SELECT * FROM characters_inventoryentry WHERE character_id = 6"
        row = database.execute(sql).fetchone()
        anvil = {"item_id": None, "write_in": "Anvil", "state": "carried", "inside": None}
        insert(database, "inventoryentry", row, number=900, quantity=1, **anvil)
    site.output("migrate")
    seen = seen_in(site, ALONE)
    assert seen["play"] == {"position": "flanking"}
    assert "Anvil stored" in seen["dropped"]
    assert not [row for row in seen["dropped"] if row.endswith("carried")]
    assert seen["history"] == [True, True]
    assert "Load" in seen["told"]
    assert "Anvil carried" in seen["picked up"]
    assert "Carried → Stored" in seen["undone"][0]
    assert "Position Standing → Aimed or flanking attack" in seen["undone"][1]
    assert "“Running 0 → 1”" in seen["next"]  # It goes past the fields that are no more.
    assert seen["restored"] == [None, {}]


AT_THE_TABLE = """
encounter = Encounter.objects.get(phase="running")
seat = Seat(encounter, encounter.game.memberships.get(role="master").user)
archer = encounter.game.characters.get(name="Fen archer")

def look():
    goods = Combatant.objects.get(name="Toll thug 1").goods
    return layout(archer)[1].split()[-1], goods["inventory"]["1"]["state"]

stored = [*Combatant.objects.values_list("play"), *Step.objects.values_list("before")]
seen["left"], seen["dropped"] = "pack_dropped" in repr(stored), look()
seat.press("End the fight")
seen["ended"] = look()[0]
seat.undo()
seen["undone"] = [(seat.undo().get("error"), *look()) for _ in range(3)]
"""


def test_packs_in_a_running_fight_stay_down_until_its_end_or_their_steps_are_undone(tmp_path):
    site = Site(tmp_path / "site")
    with database_of("1.0.0-encounters", site.data / "mano.sqlite3") as database:
        archer = database.execute("SELECT * FROM characters_combatant WHERE engaged").fetchone()
        sql = "SELECT * FROM characters_combatant WHERE name = 'Toll thug 1'"
        thug = database.execute(sql).fetchone()
        sql = "SELECT * FROM characters_step WHERE encounter_id = ? ORDER BY number DESC"
        last = database.execute(sql, [archer["encounter_id"]]).fetchone()
        sql = "SELECT state FROM characters_encounter WHERE id = ?"
        state = json.loads(database.execute(sql, [archer["encounter_id"]]).fetchone()[0])
        goods = json.loads(archer["goods"])  # a bow in hand, and arrows
        # The archer drops its pack, then the thug does, and then the thug lies down.
        dropped, lying = {"pack_dropped": True}, {"pack_dropped": True, "position": "ground"}
        presses = [(archer, {}, dropped), (thug, {}, dropped), (thug, dropped, lying)]
        for number, (row, was, play) in enumerate(presses, last["number"] + 1):
            rows = {row["key"]: {"play": was, "goods": goods}}
            before = {"phase": "running", "state": state, "rows": rows, "characters": []}
            insert(database, "step", last, number=number, key=number, before=json.dumps(before))
            sql = "UPDATE characters_combatant SET play = ?, goods = ? WHERE id = ?"
            database.execute(sql, [json.dumps(play), json.dumps(goods), row["id"]])
    site.output("migrate")
    seen = seen_in(site, AT_THE_TABLE)
    assert (seen["left"], seen["dropped"], seen["ended"]) == (False, ["stored"] * 2, "carried")
    assert seen["undone"] == [
        [None, "stored", "stored"],
        [None, "stored", "carried"],
        [None, "carried", "carried"],
    ]


COPIES = """
keeper, encounter = Character.objects.get(pk=5), Encounter.objects.get(name="Copies in play")
seat, tab = Seat(encounter, keeper.owner), tab_of(keeper)
seen["names"], seen["copy"] = seat.names(), seat.row(f"{keeper} 3")
seen["history"] = "Added copy 2" in tab.client.get(tab.url + "history/").text
seen["undone"] = tab.act("undo").get("message", "")
tab.act("restore", "0")
seen["play"] = now(keeper).doc["play"]
seen["started"] = "error" not in seat.press("Start the fight")
"""


@pytest.mark.parametrize(
    ("release", "number"),
    # The later one left its copies in a backup that it restored.
    [("1.0.0-belongings", 2), ("1.0.0-encounters", 4)],
)
def test_copies_become_an_encounter_and_their_history_is_read_but_never_undone(
    tmp_path, release, number
):
    site = Site(tmp_path / "site")
    play = {f"{number}.present": True, "3.present": True, "3.stun": 1, "3.position": "clinch"}
    with database_of(release, site.data / "mano.sqlite3") as database:
        database.execute(
            "UPDATE characters_character SET play = ? WHERE id = 5", [json.dumps(play)]
        )
    site.output("migrate")
    seen = seen_in(site, COPIES)
    for name in ("The Tollkeeper", f"The Tollkeeper {number}", "The Tollkeeper 3"):
        assert seen["names"].count(name) == 1
    assert "1 stun" in seen["copy"]
    assert seen["copy"].endswith("Clinch")
    assert "copy" not in seen["undone"]
    assert (seen["history"], seen["play"], seen["started"]) == (True, {}, True)
