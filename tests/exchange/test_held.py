"""A large upload waits on disk for its hour, and no longer."""

import json
import os
import threading

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client
from django.urls import reverse

from characters.exchange import uploads
from characters.models import User
from characters.web import held
from tests.exchange.pages import confirm, upload, words
from tests.exchange.samples import document
from tests.fixtures import client_for

UPLOAD = reverse("exchange:upload")
FILE = json.dumps(document())


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(uploads, "MOST_BYTES", 10)
    yield tmp_path / "uploads"
    if held._timer:
        held._timer.cancel()


def test_it_goes_after_its_hour_though_nobody_comes_back(folder, monkeypatch):
    monkeypatch.setattr(held, "KEPT_FOR", 0.05)
    held.hold(b"large", User(pk=1))
    while timers := [each for each in threading.enumerate() if each is held._timer]:
        timers[0].join()
    assert list(folder.iterdir()) == []


def test_what_an_earlier_run_left_is_swept(folder):
    key = held.hold(b"large", User(pk=1))
    (folder / "old.djcache").write_bytes(b"large")
    os.utime(folder / "old.djcache", (0, 0))
    held.sweep()
    assert [each.name for each in folder.iterdir()] == [key]


def test_a_person_holds_one_and_the_site_so_many(folder, monkeypatch):
    monkeypatch.setattr(held, "MOST_HELD", 4)
    first = held.hold(b"mine", User(pk=1))
    for number in range(6):
        held.hold(b"%d" % number, User(pk=11))
    assert (held.fetch(first, User(pk=1)), len(list(folder.iterdir()))) == (b"mine", 2)
    for pk in range(2, 7):
        held.hold(b"large", User(pk=pk))
    assert len(list(folder.iterdir())) == 4
    monkeypatch.setattr(held, "MOST_BYTES_HELD", 2 * len(b"large"))
    held.sweep()
    assert len(list(folder.iterdir())) == 2


def test_only_whoever_uploaded_it_gets_it():
    key = held.hold(b"mine", User(pk=11))
    for other in User(pk=1), AnonymousUser():
        with pytest.raises(held.Expired):
            held.fetch(key, other)


def test_it_goes_once_imported_and_a_late_press_is_told(table, folder):
    client = client_for(table.stranger)
    preview = upload(client, UPLOAD, FILE)
    assert len(list(folder.iterdir())) == 1
    assert confirm(client, preview, do="new").status_code == 302
    assert list(folder.iterdir()) == []
    assert "has expired" in words(confirm(client, preview, do="bring"))


def test_a_stranger_stores_nothing_on_a_site_closed_to_visitors(starter, settings, folder):
    settings.VISITORS = False
    response = upload(Client(), UPLOAD, FILE)
    assert response.url.startswith(reverse(settings.LOGIN_URL))
    assert not folder.exists()


def test_a_list_that_is_too_large_is_not_stored(table, folder):
    url = reverse("exchange:import_list", args=[table.game.pk, "gear"])
    refusal = upload(client_for(table.master), url, b"x" * (10 * 2**20 + 1))
    assert "10 MB" in words(refusal)
    assert len(refusal.content) < 100_000  # Nor is it sent back.
    assert not folder.exists()
