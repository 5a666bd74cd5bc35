"""A game's notes, and the entries written in a journal."""

import re

import pytest
from django.urls import reverse
from lxml import html

from characters.history import journal as journal_page
from characters.models import Note
from characters.storage.copier import add_notes
from rules import campaign
from tests.exchange.pages import words
from tests.fixtures import client_for
from tests.tabs import Tab


def notes_url(table):
    return reverse("notes:list", args=[table.game.pk])


def write(user, table, text, **data):
    client = client_for(user)
    tab = Tab(client, client.post(notes_url(table), data).url)
    tab.set("description", text)
    return tab


def read_by(user, table, **query):
    return words(client_for(user).get(notes_url(table), query))


@pytest.fixture
def journal(table):
    return reverse("history:journal", args=[table.character.pk])


def test_a_game_masters_note_is_secret_until_shared_and_no_undo_shares_it_again(table):
    tab = write(table.master, table, "The miller did it.")
    assert "miller" not in read_by(table.owner, table)
    tab.set("shared", "on")
    assert "The miller did it." in read_by(table.owner, table)
    assert client_for(table.owner).get(tab.url).status_code == 404
    tab.set("shared", "")
    tab.act("undo")
    assert not Note.objects.get().shared


def test_a_players_note_is_shared_and_only_they_and_the_game_master_edit_it(table):
    tab = write(table.owner, table, "We owe the ferryman.")
    assert "ferryman" in read_by(table.fellow, table)
    assert "error" in tab.set("shared", "")
    users = table.master, table.fellow, table.stranger
    assert [client_for(user).get(tab.url).status_code for user in users] == [200, 404, 404]


def test_a_deleted_note_can_be_had_back(table):
    tab = write(table.owner, table, "We owe the ferryman.")
    tab.act("trash")
    assert "ferryman" not in read_by(table.fellow, table)
    tab.act("untrash")
    assert "ferryman" in read_by(table.fellow, table)


def test_notes_are_searched_and_limited(table):
    many = [campaign.Note(name=f"Day {n}", shared=True) for n in range(499)]
    add_notes(table.game, many, table.master)
    write(table.master, table, "A heron at the ford", shared="")
    found = read_by(table.owner, table, q="HERON")
    assert ("A heron" in found, "Day 1" in found) == (True, False)
    refused = client_for(table.master).post(notes_url(table), follow=True)
    assert "at most 500 notes" in words(refused)


def test_a_journal_has_written_entries_among_its_events(table, tab, journal):
    tab.client.post(journal, {"text": "We crossed the ford."})
    tab.post(act="earn", amount="2", reason="The troll")
    page = words(client_for(table.master).get(journal))
    assert page.index("The troll") < page.index("We crossed the ford.")
    entry = Tab(tab.client, Note.objects.get().get_absolute_url())
    entry.set("description", "We swam the ford.")
    assert "We swam the ford." in words(tab.client.get(journal))
    assert "ford" not in read_by(table.master, table)
    assert client_for(table.fellow).get(entry.url).status_code == 404


def test_an_entry_that_is_too_long_is_refused_and_kept_in_its_field(tab, journal):
    page = html.fromstring(tab.client.post(journal, {"text": "a" * 10_001}).text)
    assert page.xpath("string(//textarea)").strip() == "a" * 10_001
    assert ("10,000" in page.text_content(), Note.objects.count()) == (True, 0)


def test_older_pages_of_a_journal_skip_and_repeat_nothing(tab, journal, monkeypatch):
    monkeypatch.setattr(journal_page, "CHANGES_A_PAGE", 3)
    for day in range(5):
        tab.client.post(journal, {"text": f"Day{day}"})
        tab.post(act="earn", amount="1", reason=f"Deed{day}")
    read, query = [], [""]
    while query:
        page = html.fromstring(tab.client.get(journal + query[0]).text)
        read += re.findall(r"Day\d|Deed\d", page.text_content())
        query = page.xpath("//a[.='Older']/@href")
    assert read == [f"{word}{day}" for day in range(4, -1, -1) for word in ("Deed", "Day")]
