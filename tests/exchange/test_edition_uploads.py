"""Between sites, an edition's file comes through Upload."""

from dataclasses import replace

import pytest
from django.urls import reverse
from lxml import html

from characters.exchange import uploads
from characters.models import Game
from characters.storage.copier import add_game
from characters.web import held
from rules.game import Imprint
from rules.gamefile.writer import write_game
from tests.accessibility import faults
from tests.exchange.pages import confirm, upload, words
from tests.fixtures import client_for
from tests.publishing.worlds import FIRST, edited, now, numbered

URL = reverse("exchange:upload")
ID = "../dust? #1"  # A file may give any.
THIRD = replace(FIRST, setting=Imprint(id=ID, edition=3))
FOURTH = numbered(edited(THIRD, "gear:g2", mass=3), 4)


@pytest.fixture(autouse=True)
def _folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    yield
    if held._timer:
        held._timer.cancel()


@pytest.fixture
def ours(table, starter):
    return add_game(THIRD, table.master)


def primary(page):
    return html.fromstring(page.text).xpath("//main//button[@class='primary']/text()")


def test_it_becomes_a_new_game_that_follows_it(starter):
    client = client_for(None)
    preview = upload(client, URL, write_game(THIRD))
    assert primary(preview) == ["Make a new game"]
    assert "It follows Dust (edition 3)." in words(
        client.get(confirm(client, preview, do="new").url)
    )
    assert Game.objects.get(name="Dust").followings.get().identity == ID


@pytest.mark.parametrize("most", [10, 10**6], ids=["held at once", "carried"])
def test_each_game_of_ones_own_that_is_behind_is_offered_it(table, ours, monkeypatch, most):
    monkeypatch.setattr(uploads, "MOST_BYTES", most)
    add_game(replace(THIRD, name="Second"), table.master)
    add_game(replace(FOURTH, name="Level"), table.master)
    theirs = add_game(replace(THIRD, name="Theirs"), table.stranger)
    theirs.memberships.create(user=table.master)
    client = client_for(table.master)
    page = upload(client, URL, write_game(FOURTH))
    assert primary(page) == ["Update Dust", "Update Second"]
    assert "Level already has this edition" in words(page)
    assert confirm(client, page, update=theirs.pk).status_code == 404

    address = confirm(client, page, update=ours.pk).url
    assert "Rope" in words(client.get(address))
    assert now(ours).item["Rope"].mass == 2
    ours.memberships.create(user=table.fellow, role="master")
    assert "has expired" in words(client_for(table.fellow).get(address))


def test_it_can_be_added_to_a_game_that_does_not_follow_it(table, ours):
    client = client_for(table.master)
    page = upload(client, URL, write_game(FOURTH))
    offered = html.fromstring(page.text).xpath("//select[@name='follower']/option/@value")
    assert offered == [str(table.game.pk)]
    assert "Rifle" in words(client.get(confirm(client, page, do="follow").url))
    from_the_game = upload(client, URL, write_game(THIRD), game=table.game.pk)
    assert primary(from_the_game) == ["Preview the changes"]


def test_an_older_edition_is_offered_to_no_game_that_is_past_it(table, ours):
    page = upload(client_for(table.master), URL, write_game(numbered(THIRD, 2)))
    assert "Dust already has edition 3, and cannot go back to edition 2" in words(page)
    assert "Update Dust" not in words(page)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (numbered(THIRD, 2), "already has edition 3"),
        (numbered(FIRST, 9), "another setting"),
        (replace(FOURTH, setting=None), "not an edition"),
    ],
)
def test_where_one_settings_edition_is_expected_any_other_file_is_refused(table, ours, file, cause):
    client, asked = client_for(table.master), {"game": ours.pk, "setting": ID}
    assert "Upload an edition of Dust" in words(client.get(URL, asked))
    refusal = upload(client, URL, write_game(file), **asked)
    assert cause in words(refusal)
    assert ours.followings.get().number == 3
    fields = dict(html.fromstring(refusal.text).xpath("//main//form")[0].form_values())
    assert "?held=" in upload(client, URL, write_game(FOURTH), **fields).url


def test_a_game_master_uploads_a_newer_edition_and_takes_it(visit, table, ours, tmp_path):
    (file := tmp_path / "dust.json").write_text(write_game(FOURTH))
    page = visit(URL, table.master, phone=True)
    page.get_by_label("Game file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Update Dust").wait_for()
    assert faults(page) == []
    page.get_by_role("button", name="Update Dust").click()
    with page.expect_navigation(url=lambda address: "held" not in address):
        page.get_by_role("button", name="Take edition 4").click()
    assert now(ours).item["Rope"].mass == 3
