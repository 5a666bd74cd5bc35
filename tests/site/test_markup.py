"""Markup in every text field stays text on every page."""

from dataclasses import replace

import pytest
from lxml import html

from rules.kinds import Id, Text
from rules.parts import Rows, kinds_of
from rules.references import renamed
from tests.fixtures import client_for
from tests.site.routes import pages
from tests.site.world import make_world
from tests.tabs import Tab

MARKUP = "\"'></textarea></title><x-evil x-evil=1>{{7}}"


def _marked(part):
    changes = {}
    for name, kind in kinds_of(type(part)).items():
        if isinstance(kind, Id) or (name == "write_in" and part.item):
            continue
        if isinstance(kind, Text):
            changes[name] = getattr(part, name)[:40] + MARKUP
        elif isinstance(kind, Rows):
            changes[name] = tuple(map(_marked, getattr(part, name)))
    return replace(part, **changes)


def _dress(game):
    return _marked(renamed(game, lambda _, name: name + MARKUP))


def _assert_inert(text, where):
    assert not html.fromstring(f"<div>{text}</div>").xpath("//x-evil | //*[@x-evil]"), where
    assert "<x-evil" not in text, where


def test_markup_in_every_text_field_stays_text_on_every_page(db):
    world, carried = make_world(_dress), 0
    for url, role in pages(world):
        client = client_for(world.users[role])
        response = client.get(url, follow=True)
        assert response["X-Content-Type-Options"] == "nosniff"
        assert "\n" not in response.get("Content-Disposition", "")
        if not response["Content-Type"].startswith("text/html"):
            continue
        assert "unsafe" not in response["Content-Security-Policy"]
        _assert_inert(response.text, url)
        carried += "&lt;x-evil" in response.text
        if "data-live=" in response.text and not response.redirect_chain:
            tab = Tab(client, url)
            view = {"view-odds": "yes", "view-timing": "yes"}
            _assert_inert(client.get(url, {"seen": ""} | view).text, url)
            for key in tab.page.xpath("//@data-explain")[::7]:
                _assert_inert(client.get(url, {"explain": key}).text, key)
            for path in list(tab.controls())[:12]:
                tab.set(path, MARKUP + path)
                _assert_inert(tab.response.text, path)
    assert carried > 40


@pytest.mark.database
def test_a_search_for_markup_stays_text(db):
    world = make_world()
    for url, role in pages(world):
        if "?" not in url and not url.endswith(".pdf"):
            response = client_for(world.users[role]).get(url, {"q": MARKUP + "\0", "page": MARKUP})
            assert response.status_code < 500
            assert b"<x-evil" not in response.getvalue(), url
