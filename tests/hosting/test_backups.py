import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.factories import starter_file
from tests.hosting.clients import Client, new_character
from tests.hosting.sites import ROOT
from tests.tabs import Tab

EXAMPLE = ROOT / "tests" / "examples" / "game.json"


def everything(site):
    return site.output("dumpdata", "--all")


def test_a_restore_brings_back_every_row_and_can_itself_be_undone(site, backup):
    before = everything(site)
    site.output("import_game", EXAMPLE)

    kept = site.output("restore", backup).rpartition("kept as ")[2]
    assert everything(site) == before

    site.output("restore", kept)
    assert len(site.game_names()) == 2


@pytest.mark.database
def test_a_running_server_is_backed_up_and_restored_under_an_open_tab(site):
    with site.serving() as server, Client(server.port) as client:
        tab = Tab(client, new_character(client))
        tab.set("name", "Before")
        backup = site.output("backup")
        tab.set("name", "After")
        tab.set("speed_bonus", "1")
        later = new_character(client)

        assert site.run("restore", backup).stderr == ""
        tab.catch_up()
        assert (tab.value("name"), tab.value("speed_bonus")) == ("Before", "0")
        assert new_character(client) != later  # Or the old tab would edit this one.
        assert client.get(later).status_code == 404
        tab.set("name", "Again")
        tab.assert_fresh()
    assert "Traceback" not in server.console


@pytest.mark.database
def test_no_id_is_given_again_however_often_a_backup_is_restored(site, backup):
    make = "from characters.models import Game; print(Game.objects.create(name='Later').pk)"
    site.output("restore", backup)
    first = int(site.python(make))
    for _ in range(2):
        site.output("restore", backup)
    assert int(site.python(make)) > first > 10_000


FOLLOW = """
from characters.operations import publishing, updates
from characters.models import Game
from characters.storage.editions import unpacked
edition = unpacked(publishing.latest(publishing.starter_setting()))
print(updates.take(updates.plan(Game.objects.create(name="Later"), edition), None).following.pk)
"""
UNDO = """
from characters.models import Edition, Following, TakenUpdate
from characters.operations import updates
from characters.storage.editions import unpacked
for each in (*Edition.objects.all(), *Following.objects.all()):
    print(len(unpacked(each).weapons))
updates.undo(TakenUpdate.objects.first(), None)
"""


@pytest.mark.database
def test_editions_outlast_a_restore_and_an_old_tab_stops_no_other_following(site):
    site.python(FOLLOW)
    backup = site.output("backup")
    lost = int(site.python(FOLLOW))
    site.output("restore", backup)
    (weapons,) = set(site.python(UNDO).split())
    assert int(weapons) == len(starter_file().weapons)
    assert int(site.python(FOLLOW)) > lost


def test_a_visitors_cookie_opens_their_work_on_the_machine_that_a_backup_moved_to(site, new_site):
    with site.serving() as server, Client(server.port) as client:
        path = new_character(client)
    new_site.output("restore", site.output("backup"))
    with new_site.serving() as server, Client(server.port, client.cookies) as returning:
        assert Tab(returning, path).value("name") == "New Human"


@pytest.mark.database
def test_a_backup_moves_a_site_to_sqlite_and_back_with_its_secret_key(site, sqlite_site, new_site):
    site.output("import_game", EXAMPLE)
    moved = sqlite_site.run("restore", site.output("backup"))
    assert "restart" in moved.stderr
    new_site.output("restore", sqlite_site.output("backup"))

    assert everything(new_site) == everything(site)
    assert (new_site.data / "secret_key").read_text() == (site.data / "secret_key").read_text()
    new_site.python("from characters.models import Game; Game.objects.create(name='Next id')")


def test_a_backup_is_one_private_file_and_never_overwrites(site):
    (site.folder / "safe").mkdir()
    backup = site.folder / site.output("backup", "safe")
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0
    assert "already exists" in site.refusal("backup", backup)
    assert "no folder" in site.refusal("backup", "nowhere/today.sqlite3")


@pytest.mark.database
def test_a_site_that_never_ran_has_nothing_to_back_up(new_site):
    assert "nothing to back up" in new_site.refusal("backup")


def test_a_backup_is_restored_from_a_network_share(site, backup):
    # On Windows a share's file has an address with a host in it, which SQLite refuses.
    pretend = "import pathlib; pathlib.Path.as_uri = lambda path: f'file://nas{path}'; "
    site.command = [*site.command[:2], pretend + site.command[2]]
    assert site.output("restore", backup).startswith("Restored")


def test_a_copied_database_keeps_its_latest_changes_and_is_left_untouched(site, backup):
    copies = site.folder / "copies #1"
    copies.mkdir()
    with closing(sqlite3.connect(backup, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("UPDATE characters_game SET name = 'Latest'")
        for suffix in ("", "-wal"):
            shutil.copy(f"{backup}{suffix}", copies)
    before = {path: path.read_bytes() for path in copies.iterdir()}

    site.output("restore", copies / backup.name)
    assert site.game_names() == ["Latest"]
    assert {path: path.read_bytes() for path in copies.iterdir()} == before


def cut_short(backup):
    backup.write_bytes(backup.read_bytes()[:100_000])


def from_a_later_release(backup):
    with closing(sqlite3.connect(backup, isolation_level=None)) as database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) "
            "VALUES ('characters', '9999_later', '2099-01-01 00:00:00')"
        )


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "No such file"),
        (lambda backup: backup.write_bytes(b""), "not a Mano a Mano backup"),
        (lambda backup: backup.write_bytes(EXAMPLE.read_bytes()), "import_game"),
        (cut_short, "damaged"),
        (from_a_later_release, "later release"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(site, backup, spoil, message):
    spoil(backup)
    assert message in site.refusal("restore", backup)
    assert len(site.game_names()) == 1


def test_a_backup_replaces_a_database_that_is_damaged(backup, sqlite_site):
    sqlite_site.data.mkdir()
    (sqlite_site.data / "mano.sqlite3").write_bytes(b"not a database" * 100)
    assert "cannot be used" in sqlite_site.refusal("--no-browser", "--port=0")

    kept = sqlite_site.output("restore", backup).rpartition("kept as ")[2]
    assert Path(kept).read_bytes().startswith(b"not a database")
    assert len(sqlite_site.game_names()) == 1
