from django.urls import reverse
from lxml import html

from characters.models import Template
from characters.sharing.links import noun_for, set_shared, shared_path
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.tabs import Tab


def link_page(subject):
    return reverse(f"sharing:{noun_for(subject)}", args=[subject.pk])


def switch(user, subject, share):
    response = client_for(user).post(link_page(subject), {"share": share})
    subject.refresh_from_db()
    return response


def test_a_link_is_off_until_turned_on_and_dead_once_revoked(client, table, subject):
    assert "The link is off" in client_for(table.master).get(link_page(subject)).text
    assert subject.share is None

    switch(table.master, subject, "on")
    path = shared_path(subject)
    switch(table.master, subject, "on")
    assert subject.name in client.get(path).text

    switch(table.master, subject, "off")
    assert client.get(path).status_code == 404
    switch(table.master, subject, "on")
    assert client.get(path).status_code == client.post(f"{path}copy/").status_code == 404
    assert client.get(shared_path(subject)).status_code == 200

    told = subject.changes.filter(author=table.master, label__startswith="Share").order_by("pk")
    assert [each.label.removeprefix("Share link ") for each in told] == [
        "turned on",
        "revoked",
        "turned on",
    ]


def test_only_those_who_may_edit_see_or_switch_the_link(table, subject):
    amend(table.game, table.master, {"open_sheets": True})
    for user in (table.fellow, table.stranger, None):
        assert client_for(user).get(link_page(subject)).status_code == 404
        assert switch(user, subject, "on").status_code == 404
    assert switch(table.master, subject, "perhaps").status_code == 400
    assert subject.share is None

    switch(table.master, subject, "on")
    page = client_for(table.fellow).get(subject.get_absolute_url(), follow=True)
    assert page.status_code == 200
    assert subject.share not in page.text


def test_the_link_has_the_site_s_address_when_there_is_one(table, subject, settings):
    switch(table.master, subject, "on")
    master = client_for(table.master)
    master.defaults["HTTP_HOST"] = "localhost"
    assert "only on this computer" in master.get(link_page(subject)).text
    settings.SITE_URL = "https://mano.example.org"
    page = master.get(link_page(subject)).text
    assert f"https://mano.example.org{shared_path(subject)}" in page
    assert "only on this computer" not in page


def test_a_shared_page_is_unlisted_and_read_only(client, table, subject):
    set_shared(subject, table.master, shared=True)
    page = client.get(shared_path(subject))
    assert "noindex" in page["X-Robots-Tag"]
    assert page["Referrer-Policy"] == "same-origin"
    assert "no-store" in page["Cache-Control"]
    edit = {"field": "name", "value": "Changed", "id": "1"}
    assert client_for(table.master).post(shared_path(subject), edit).status_code == 405


def test_every_link_on_a_shared_page_works_for_a_stranger(client, table, subject):
    set_shared(subject, table.master, shared=True)
    path = shared_path(subject)
    page = html.fromstring(client.get(path).text)
    (figure, *_) = page.xpath("//*[@data-explain]/@data-explain")
    explanation = html.fromstring(client.get(path, {"explain": figure}).text)
    for href in page.xpath("//main//a/@href") + explanation.xpath("//a/@href"):
        assert href.startswith(path)
        assert client.get(href).status_code == 200, href


def test_a_link_does_not_work_from_the_trash(client, table, subject):
    set_shared(subject, table.master, shared=True)
    field = "retired" if isinstance(subject, Template) else "trashed"
    amend(subject, table.master, {field: True})
    assert client.get(shared_path(subject)).status_code == 404
    amend(subject, table.master, {field: False})
    assert client.get(shared_path(subject)).status_code == 200


def test_not_even_its_owner_sees_notes_or_history_through_a_link(table):
    wren = table.character
    amend(wren, table.owner, {"notes": "A spy", "description": "Was a miller"})
    amend(wren, table.owner, {"description": "Tall and grey"})
    set_shared(wren, table.owner, shared=True)
    for user in (None, table.owner):
        for query in ({}, {"seen": ""}):
            page = client_for(user).get(shared_path(wren), query).text
            assert "Tall and grey" in page
            assert not any(secret in page for secret in ("A spy", "miller", "History"))


def test_an_open_shared_page_follows_the_character(client, table):
    set_shared(table.character, table.owner, shared=True)
    tab = Tab(client, shared_path(table.character))
    amend(table.character, table.owner, {"name": "Ash"})
    tab.catch_up()
    assert tab.text("sheet.name") == "Ash"


def test_the_portrait_is_reached_through_the_link_alone(client, table, picture):
    wren = CharacterFactory(game=table.game, owner=table.owner, portrait=picture)
    set_shared(wren, table.owner, shared=True)
    (source,) = html.fromstring(client.get(shared_path(wren)).text).xpath("//main//img/@src")
    assert client.get(source)["Content-Type"] == "image/jpeg"
    set_shared(wren, table.owner, shared=False)
    assert client.get(source).status_code == 404
