"""What an edition's public pages must not show, and must not cost."""

from dataclasses import replace
from sys import getsizeof

from characters.operations import publishing
from characters.operations.removal import delete_unused
from characters.storage import cache
from characters.storage.copier import add_entries
from characters.storage.editions import unpacked
from characters.web import heavy
from rules.character import Character, InventoryEntry
from rules.equipment import Gear
from rules.gamefile.reader import read_edition
from tests.factories import UserFactory
from tests.publishing.test_reading import ADDRESSES, DUST, pictured, publish


def test_what_staff_take_out_of_the_starter_is_in_no_earlier_edition(starter, client):
    (slip,) = add_entries(starter, [Gear(name="The mayor’s address")], None)
    address = publishing.starter_setting().get_absolute_url()
    assert "The mayor" in client.get(f"{address}1/setting.json").text
    delete_unused([slip], UserFactory(is_staff=True))
    assert client.get(f"{address}1/setting.json").url == address
    assert "The mayor" not in client.get(f"{address}2/setting.json").text


def test_the_cache_counts_the_rows_of_an_editions_ready_mades(db):
    laden = Character(name="Mule", template="Human", inventory=(InventoryEntry(item="Rope"),) * 999)
    edition, before = publish(replace(DUST, characters=(laden,))), cache._store.size
    rows = unpacked(edition).characters[0].inventory
    assert cache._store.size - before > sum(getsizeof(row) for row in rows)


def test_no_address_unpacks_it_without_waiting_among_the_large_jobs(db, client, monkeypatch):
    """A portrait takes no turn as a request, so a stranger could hold every thread with one."""
    publish(pictured())
    in_line = []

    def reading(file):
        in_line.append(bool(heavy.LINE.places))
        return read_edition(file)

    monkeypatch.setattr("characters.storage.editions.read_edition", reading)
    for address in ADDRESSES:
        if not address.endswith(".pdf"):
            monkeypatch.setattr(cache, "_store", cache._Store())
            client.get(address)
    assert set(in_line) == {True}
