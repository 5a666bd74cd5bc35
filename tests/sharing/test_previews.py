from io import BytesIO
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html
from PIL import Image

from characters.printing import previews
from characters.sharing.links import set_shared, shared_path
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for


@pytest.fixture
def shared(table, subject):
    set_shared(subject, table.master, shared=True)
    return subject


@pytest.fixture
def drawn(monkeypatch):
    """The data of each picture that is drawn."""
    parts, jpeg = [], previews.jpeg
    monkeypatch.setattr(previews, "jpeg", lambda *given: parts.append(given[1]) or jpeg(*given))
    return parts


def tags(subject, user=None):
    page = html.fromstring(client_for(user).get(shared_path(subject)).text)
    found = page.xpath("//head/meta[@property or starts-with(@name, 'twitter:')]")
    return {each.get("property") or each.get("name"): each.get("content") for each in found}


def picture_path(subject):
    address = urlsplit(tags(subject)["og:image"])
    return f"{address.path}?{address.query}"


def test_a_link_has_a_title_a_summary_and_a_picture(client, table, shared, settings):
    settings.SITE_URL = "https://mano.example.org"
    amend(shared, table.master, {"description": "Tall\n\nand grey. " * 50})
    told = tags(shared)
    assert told["og:title"].startswith(f"{shared.name} · ")
    assert told["og:description"].startswith("Tall and grey. Tall")
    assert len(told["og:description"]) < 240
    assert told["og:url"] == f"https://mano.example.org{shared_path(shared)}"
    assert told["og:image"] == told["twitter:image"]
    assert told["og:image"].startswith(told["og:url"])
    assert told["twitter:card"] == "summary_large_image"
    response = client.get(picture_path(shared))
    with Image.open(BytesIO(response.content)) as picture:
        assert (picture.size, picture.format) == ((1200, 630), "JPEG")
    assert response["Content-Type"] == "image/jpeg"
    assert "no-store" in response["Cache-Control"]


def test_without_a_description_the_summary_is_the_figures(table):
    set_shared(table.character, table.owner, shared=True)
    told = tags(table.character)
    assert told["og:description"].startswith("Speed 2, Agility 4, Absorption 6, Power 8, Health")
    assert told["og:image"].startswith("http://testserver/s/")


def test_nothing_private_is_told_or_drawn_even_for_the_owner(table, drawn):
    wren = table.character
    amend(wren, table.owner, {"notes": "A spy"})
    set_shared(wren, table.owner, shared=True)
    assert tags(wren, table.owner) == tags(wren)
    client_for(table.owner).get(picture_path(wren))
    everything = repr((tags(wren), drawn))
    assert "Wren" in repr(drawn)
    for secret in ("A spy", table.owner.username, table.master.username, table.game.name):
        assert secret not in everything


def test_a_revoked_link_has_no_picture_though_one_was_kept(client, table, shared):
    path = picture_path(shared)
    assert client.get(path).status_code == 200
    set_shared(shared, table.master, shared=False)
    assert client.get(path).status_code == 404


def test_a_picture_is_drawn_once_and_a_change_gives_it_a_new_address(client, table, shared, drawn):
    path = picture_path(shared)
    first = client.get(path).content
    assert client.get(f"{path}0").content == first
    assert len(drawn) == 1
    amend(shared, table.master, {"name": "Ash"})
    assert picture_path(shared) != path
    assert client.get(picture_path(shared)).content != first


def test_a_private_edit_does_not_show_in_the_address(table):
    set_shared(table.character, table.owner, shared=True)
    path = picture_path(table.character)
    amend(table.character, table.owner, {"notes": "A spy"})
    assert picture_path(table.character) == path


def test_a_crawler_writes_nothing(client, shared):
    with CaptureQueriesContext(connection) as queries:
        path = picture_path(shared)
        assert client.head(path).status_code == client.get(path).status_code == 200
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}
    assert not client.cookies


def test_a_picture_that_is_kept_is_given_without_reading_the_equipment(client, table):
    set_shared(table.character, table.owner, shared=True)
    path = picture_path(table.character)
    client.get(path)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    inventory = table.character.inventory.model._meta.db_table
    # Only the rows of items that give a trait, which could move a figure.
    (asked,) = (each["sql"] for each in queries if inventory in each["sql"])
    assert "traits" in asked.partition("WHERE")[2]


def test_a_name_stays_text(client, table, shared):
    name = '"><script>#panic("no") & $x$ שלום'
    amend(shared, table.master, {"name": name, "description": name})
    told = tags(shared)
    assert told["og:title"].startswith(name)
    assert told["og:description"].startswith(name)
    assert client.get(picture_path(shared)).status_code == 200


def test_a_portrait_takes_the_silhouettes_place(client, table, picture):
    wren = CharacterFactory(game=table.game, owner=table.owner, portrait=picture)
    set_shared(wren, table.owner, shared=True)
    with Image.open(BytesIO(client.get(picture_path(wren)).content)) as drawn:
        assert drawn.getpixel((270, 315)) == pytest.approx((0, 128, 128), abs=6)


def test_a_newcomer_is_told_what_the_game_is_and_where_to_learn_it(client, shared):
    page = html.fromstring(client.get(shared_path(shared)).text)
    [link] = page.xpath("//main//p[contains(., 'role-playing game')]/a[.='How to play']/@href")
    assert "You tell a story together" in client.get(link).text
