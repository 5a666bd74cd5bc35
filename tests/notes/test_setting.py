"""A game's setting: its description, its cover and its chapters."""

import io
from dataclasses import replace

import pytest
from django.urls import reverse
from lxml import html
from PIL import Image

from characters.exchange.gathering import game_file
from characters.models import Game, Note
from characters.operations.starter import load_starter
from characters.storage.book import setting_of
from characters.storage.copier import add_game, add_notes
from characters.storage.record import amend
from characters.workers.portraits import size_of
from rules import campaign
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game
from tests.exchange.pages import words
from tests.factories import UserFactory
from tests.fixtures import client_for
from tests.notes.test_notes import read_by, write
from tests.tabs import Tab


def url(name, game, *more):
    return reverse(f"notes:{name}", args=[game.pk, *more])


def chapter(name, **more):
    return campaign.Note(**{"name": name, "shared": True, "chapter": True} | more)


def add_chapters(table, *names):
    return add_notes(table.game, map(chapter, names), table.master)


def contents(table, user=None):
    page = html.fromstring(client_for(user or table.owner).get(url("setting", table.game)).text)
    return page.xpath("//ol[@class='chapters']//a/text()")


def through_a_file(game, user):
    file, warnings = read_game(write_game(game_file(Game.objects.get(pk=game.pk), user)).encode())
    assert not warnings
    return add_game(file, user)


def swap(table, above, below):
    pair = {"pair": f"{above.pk} {below.pk}"}
    return words(client_for(table.master).post(url("swap", table.game), pair, follow=True))


def test_a_description_is_formatted_on_pages_and_has_no_marks_in_the_list(table):
    tab = Tab(client_for(table.master), url("edit_setting", table.game))
    tab.set("description", "## Factions\nThe **Guild** rules.")
    client = client_for(table.owner)
    for address in (table.game.get_absolute_url(), url("setting", table.game)):
        page = html.fromstring(client.get(address).text)
        assert page.xpath("//div[@class='book-text']/h3/text()") == ["Factions"]
    assert "The Guild rules." in words(client.get(reverse("games:list")))


def test_an_old_text_is_as_typed_in_files_and_copies_until_one_press_formats_it(table):
    amend(table.game, table.master, {"description": "*sigh*", "as_typed": True})
    old = chapter("Tolls", description="# of carts: 4", as_typed=True)
    add_notes(table.game, [old], table.master)
    client = client_for(table.master)
    for game in (
        through_a_file(table.game, table.master),
        add_game(setting_of(table.game), table.master),
    ):
        note = game.notes.get()
        for reader, editor, typed in (
            (url("setting", game), url("edit_setting", game), "*sigh*"),
            (url("chapter", game, note.pk), note.get_absolute_url(), "# of carts: 4"),
        ):
            assert typed in words(client.get(reader))
            tab = Tab(client, editor)
            tab.act("format")
            assert typed not in words(client.get(reader))
            tab.act("undo")
            assert typed in words(client.get(reader))


def test_a_journal_stays_plain_text(table, tab):
    journal = reverse("history:journal", args=[table.character.pk])
    assert "## Day *one*" in words(tab.client.post(journal, {"text": "## Day *one*"}, follow=True))


def test_a_secret_or_deleted_chapter_and_other_notes_are_in_no_book_or_copy(table):
    notes = [chapter("Open"), chapter("Secret", shared=False), chapter("Gone")]
    notes.append(chapter("Aside", chapter=False))
    _, *kept_out = made = add_notes(table.game, notes, table.master)
    amend(made[2], table.master, {"trashed": True})
    assert contents(table) == [each.name for each in setting_of(table.game).notes] == ["Open"]
    assert contents(table, table.master) == ["Open", "Secret"]
    for each in kept_out:
        assert client_for(table.owner).get(url("chapter", table.game, each.pk)).status_code == 404


def test_a_player_neither_makes_a_chapter_nor_changes_one_that_was_their_note(table):
    tab = write(table.owner, table, "We owe the ferryman.")
    assert "error" in tab.set("chapter", "on")
    add_chapters(table, "Earlier")
    Tab(client_for(table.master), tab.url).set("chapter", "on")
    assert contents(table) == ["Earlier", "New note"]
    late = {"id": "late-1", "field": "description", "value": "Paid."}
    assert tab.client.post(tab.url, late).status_code == 404
    assert "ferryman" in read_by(table.fellow, table)


def test_a_swap_is_safe_twice_or_late_and_the_file_carries_the_order(table):
    a, b, c = add_chapters(table, "A", "B", "C")
    for _ in range(2):
        assert "nothing was moved" not in swap(table, a, b)
        assert contents(table) == ["B", "A", "C"]
    assert "nothing was moved" in swap(table, b, c)
    swap(table, a, c)
    copy = through_a_file(table.game, table.master)
    assert [each.name for each in copy.notes.chapters()] == contents(table) == ["B", "C", "A"]
    amend(c, table.master, {"trashed": True})
    assert "nothing was moved" in swap(table, c, a)


def test_only_a_chapter_can_be_long(table):
    tab = write(table.master, table, "")
    assert "10,000" in tab.set("description", "a" * 10_001)["error"]
    tab.set("chapter", "on")
    assert "error" not in tab.set("description", "a" * 40_000)
    assert "40,000" in tab.set("description", "a" * 40_001)["error"]
    assert "Only a chapter" in tab.set("chapter", "")["error"]
    assert (Note.objects.get().chapter, len(Note.objects.get().description)) == (True, 40_000)


def test_no_way_in_passes_forty_chapters(table):
    first, *_ = add_chapters(table, *map(str, range(40)))
    client = client_for(table.master)
    assert "at most 40" in words(client.post(url("setting", table.game), follow=True))
    other = write(table.master, table, "")
    assert "at most 40" in other.set("chapter", "on")["error"]
    deleted = Tab(client, first.get_absolute_url())
    deleted.act("trash")
    other.set("chapter", "on")
    assert "at most 40" in deleted.act("untrash")["error"]
    file = setting_of(table.game)
    with pytest.raises(BadFile, match="notes: A game has at most 40 chapters"):
        read_game(write_game(replace(file, notes=(chapter("More"),) * 41)).encode())


def test_a_cover_and_an_author_travel_and_a_removed_cover_can_be_had_back(table):
    picture = io.BytesIO()
    Image.new("RGB", (2000, 1000), "teal").save(picture, "PNG")
    picture.seek(0)
    client = client_for(table.master)
    client.post(url("upload_portrait", table.game), {"portrait": picture})
    tab = Tab(client, url("edit_setting", table.game))
    tab.set("author", "The Ferryman")
    tab.act("remove_portrait")
    assert client.get(url("portrait", table.game)).status_code == 404
    tab.act("undo")
    table.game.refresh_from_db()
    file = game_file(table.game, table.owner)
    assert size_of(file.portrait) == (1600, 800)
    for copy in (through_a_file(table.game, table.master), add_game(setting_of(table.game), None)):
        assert copy.portrait.game == copy
        again = game_file(copy, None)
        assert (again.author, again.portrait) == ("The Ferryman", file.portrait)


def test_staff_write_the_starter_games_chapters_and_anyone_reads_them(db, client):
    starter, staff = load_starter(), client_for(UserFactory(is_staff=True))
    assert client.post(url("setting", starter)).status_code == 404
    Tab(staff, staff.post(url("setting", starter)).url).set("name", "The old roads")
    assert "The old roads" in words(client.get(url("setting", starter)))
