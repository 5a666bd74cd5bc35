import errno
import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from playwright.sync_api import expect

from characters.hosting import disk
from characters.models import Change, Character, Game, Setting
from characters.storage.batch import Batch
from tests.fixtures import saved

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="It needs SQLite's file.")


@pytest.fixture(autouse=True)
def _forgotten_after(monkeypatch):
    monkeypatch.setattr(disk, "_failed_until", 0.0)


@contextmanager
def no_room(monkeypatch):
    def write(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Batch, "write", write)  # as a new game is stored
        patch.setattr(Change.objects, "bulk_create", write)  # as an edit is
        yield


@sqlite_only
def test_health_tells_of_a_full_disk_before_anything_fails(client, db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    reply = client.get("/health")
    assert (reply.status_code, reply.text) == (507, "The disk is full.\n")


@sqlite_only
def test_sqlites_own_error_is_known(transactional_db):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")  # It stays at the pages that it has.
    try:
        with pytest.raises(Exception, match="disk is full") as failure:
            Setting.objects.create(key="large", value="x" * 50_000_000)
    finally:
        connection.close()
    assert disk.ran_out(failure.value)
    assert not disk.ran_out(ValueError())


def test_a_page_says_that_the_disk_is_full_and_stores_nothing(table, monkeypatch):
    client, games = Client(raise_request_exception=False), Game.objects.filter(name="Overflow")
    client.force_login(table.master)
    with no_room(monkeypatch):
        reply = client.post("/games/new/", {"name": "Overflow", "preset": "basic"})
    assert reply.status_code == 507
    assert "disk is full" in reply.text
    assert not games.exists()
    assert client.get("/health").status_code == 507


def test_an_edit_waits_until_there_is_room(table, visit, monkeypatch):
    page = visit(table.character.get_absolute_url(), table.owner)
    with no_room(monkeypatch):
        page.locator("[data-field=name]").fill("Wrenna")
        expect(page.get_by_text("disk is full").first).to_be_visible()
    saved(page)
    assert Character.objects.get(pk=table.character.pk).name == "Wrenna"
