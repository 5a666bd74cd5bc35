"""The backups that nobody asks for."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from characters.hosting import backups, routine
from tests.factories import UserFactory
from tests.hosting.clients import Client, new_character
from tests.hosting.sites import ROOT

DAY = 24 * 60 * 60


def kept(site):
    return sorted((site.data / "backups").glob("*.sqlite3"))


def rows(backup, query):
    with closing(sqlite3.connect(backup)) as database:
        return [value for (value,) in database.execute(query)]


@pytest.mark.database
def test_a_server_in_use_makes_the_day_s_backup(site):
    with site.serving() as server, Client(server.port) as client:
        new_character(client)
    soon = "import django; django.setup(); from characters.hosting import routine; "
    soon += "routine._next_look = 0; "
    site.command = [*site.command[:2], soon + site.command[2]]
    serving = site.serving(DJANGO_SETTINGS_MODULE="config.settings")
    with serving as server, Client(server.port) as client:
        client.get("/")
        deadline = time.monotonic() + 300
        while not kept(site) and time.monotonic() < deadline:
            time.sleep(0.1)
    (backup,) = kept(site)
    assert backup.name.startswith("daily-")
    assert "New Human" in rows(backup, "SELECT name FROM characters_character")


def test_it_is_made_once_a_day_and_not_if_turned_off(folder, settings, monkeypatch):
    runs = []
    monkeypatch.setattr(routine, "threading", SimpleNamespace(Thread=lambda **_: thread))
    thread = SimpleNamespace(start=lambda: runs.append(1))

    def an_hour_later():
        monkeypatch.setattr(routine, "_next_look", 0)
        routine.on_request()
        routine.on_request()
        return len(runs)

    assert an_hour_later() == 1
    routine.todays().touch()
    assert an_hour_later() == 1
    routine.todays().unlink()
    settings.BACKUP_MEGABYTES = 0
    assert an_hour_later() == 1


@pytest.mark.database
def test_any_way_of_migrating_backs_up_first_and_only_if_there_is_something_to_do(site):
    applied = "SELECT app FROM django_migrations"
    mano, site.command = site.command, [sys.executable, ROOT / "manage.py"]
    site.output("migrate")
    assert kept(site) == []
    told = site.run("migrate", "sessions", "zero").stderr
    (first,) = kept(site)
    assert (str(first) in told, "sessions" in rows(first, applied)) == (True, True)

    site.output("migrate", "--plan")
    site.command = mano
    with site.serving() as server:
        (second,) = {*kept(site)} - {first}
    assert (str(second) in server.console, "sessions" in rows(second, applied)) == (True, False)


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backups.folder().mkdir()
    return backups.folder()


def lay(folder, **days_old):
    """Files of 1 MB."""
    for name, days in days_old.items():
        path = folder / f"{name.replace('_', '-')}.sqlite3"
        path.write_bytes(bytes(1_000_000))
        os.utime(path, (time.time() - days * DAY,) * 2)


def left(folder):
    routine.thin_out()
    return sorted(path.stem for path in folder.iterdir())


def test_seven_daily_backups_stay_however_old(folder):
    lay(folder, **{f"daily_{n}": n * 30 for n in range(1, 10)})
    assert left(folder) == [f"daily-{n}" for n in range(1, 8)]


def test_the_oldest_go_to_make_room_but_not_the_newest_of_a_kind_nor_any_asked_for(
    folder, settings
):
    lay(folder, daily_1=1, daily_2=2, daily_3=3, before_upgrade_a=90, before_upgrade_b=60)
    lay(folder, mano_x=400, before_restore_y=400)
    asked_for = {"mano-x", "before-restore-y"}
    settings.BACKUP_MEGABYTES = 3
    assert {*left(folder)} == asked_for | {"daily-1", "daily-2", "before-upgrade-b"}
    settings.BACKUP_MEGABYTES = 1
    assert {*left(folder)} == asked_for | {"daily-1", "before-upgrade-b"}


def test_what_a_power_cut_left_is_cleared_away(folder):
    for name, days in (("old", 2), ("under-way", 0)):
        (draft := folder / f"unfinished-{name}").mkdir()
        os.utime(draft, (time.time() - days * DAY,) * 2)
    assert left(folder) == ["unfinished-under-way"]


@pytest.mark.database
def test_without_room_nothing_is_migrated_or_removed_and_the_admin_is_told(db, folder, monkeypatch):
    admin = UserFactory(is_superuser=True)
    lay(folder, daily_1=1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(CommandError, match="Make room"):
        call_command("backup", "--daily")
    with pytest.raises(CommandError, match="Nothing was migrated"):
        call_command("migrate", "sessions", "zero")
    assert [path.stem for path in folder.iterdir()] == ["daily-1"]
    assert "daily backup failed" in admin.notices.get().words
