"""What one person may store in a day."""

from types import SimpleNamespace

import pytest
from django.urls import reverse

from characters.models import Character
from characters.web import allowances
from characters.web.allowances import Allowance
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.tabs import Tab

pytestmark = pytest.mark.database


@pytest.fixture
def clock(monkeypatch):
    """It stands still, and each allowance is a tenth of a megabyte."""
    clock = SimpleNamespace(now=1e9)
    monkeypatch.setattr(allowances, "time", SimpleNamespace(time=lambda: clock.now))
    monkeypatch.setattr(allowances, "CHANGES", Allowance("changes", 0.1))
    monkeypatch.setattr(allowances, "NEW_THINGS", Allowance("new things", 0.1))
    return clock


def rewrite_until_refused(tab):
    """Returns how many notes of 10,000 letters were saved, and the refusal."""
    for saved, letter in enumerate("abcdefghijklmnopqrstuvwxyz"):
        edit = {"id": f"{letter}-1", "field": "notes", "value": letter * 10_000}
        reply = tab.client.post(tab.url, edit | {"base": tab.revision + saved})
        if reply.status_code != 200:
            return saved, reply
    raise AssertionError("It was never refused.")


def test_rewriting_a_note_is_refused_until_the_allowance_has_filled_again(table, tab, clock):
    saved, refusal = rewrite_until_refused(tab)
    assert 2 <= saved <= 10
    assert refusal.status_code == 429
    assert "You have saved 0.1 MB of changes, which is a day's limit." in refusal["Mano-Refusal"]
    clock.now += int(refusal["Retry-After"])
    assert "error" not in Tab(tab.client, tab.url).set("notes", "")


def test_one_who_is_refused_can_read_export_and_leave_and_others_go_on(table, tab, clock):
    rewrite_until_refused(tab)
    assert tab.client.get(tab.url).status_code == 200
    assert (
        tab.client.get(reverse("exchange:character", args=[table.character.pk])).status_code == 200
    )
    assert tab.client.post(reverse("accounts:sign_out")).status_code == 302
    assert "error" not in Tab(client_for(table.master), tab.url).set("age", "30")


def test_an_address_has_the_allowances_of_ten(table, clock, monkeypatch):
    monkeypatch.setattr(allowances, "PEOPLE_AT_AN_ADDRESS", 1)
    url = table.character.get_absolute_url()
    rewrite_until_refused(Tab(client_for(table.owner), url))
    master, edit = client_for(table.master), {"id": "m-1", "field": "age", "value": "30"}
    assert "Your network has saved" in master.post(url, edit)["Mano-Refusal"]
    assert master.post(url, edit, REMOTE_ADDR="192.0.2.2").status_code == 200


def test_a_new_thing_counts_by_its_size_and_one_larger_than_the_allowance_is_taken(table, clock):
    rows = ["Rope"] * 1000
    hoarder = CharacterFactory(game=table.game, owner=table.owner, inventory=rows)
    client, url = client_for(table.owner), reverse("builder:duplicate", args=[hoarder.pk])
    assert client.post(url).status_code == 302
    assert "0.1 MB of new things" in client.post(url).text
    assert Character.objects.filter(name="Wren (copy)").count() == 1
    assert "error" not in Tab(client, table.character.get_absolute_url()).set("age", "30")


def test_the_sites_admin_has_no_allowance(table, clock):
    admin = UserFactory(is_staff=True)
    own = CharacterFactory(game=table.game, owner=admin)
    with pytest.raises(AssertionError, match="never refused"):
        rewrite_until_refused(Tab(client_for(admin), own.get_absolute_url()))
