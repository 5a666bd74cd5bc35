import pytest
from playwright.sync_api import expect

from characters.hosting import addresses
from tests.accounts.people import build
from tests.factories import UserFactory
from tests.hosting.clients import Client, new_character

OWN, OLD, NEW = "http://127.0.0.1:8000", "http://192.168.1.20:8000", "http://192.168.1.31:8000"


def test_a_new_address_is_announced_once_and_a_new_port_is_no_news(db):
    UserFactory(is_visitor=True)
    assert addresses.note(OWN, [OLD]) == []
    assert addresses.note("http://127.0.0.1:8001", ["http://192.168.1.20:8001"]) == []
    assert addresses.note(OWN, []) == []
    (warning,) = addresses.note(OWN, [NEW])
    assert f"from http://192.168.1.20:8001/ to {NEW}/" in warning
    assert addresses.note(OWN, [NEW]) == []


def test_a_machine_that_gains_an_address_hands_out_the_one_that_players_know(db):
    addresses.note(OWN, [OLD])
    assert addresses.familiar_first([NEW, OLD]) == [OLD, NEW]


def test_start_says_that_the_address_has_changed_and_sends_localhost_to_the_number(site):
    with site.serving() as server, Client(server.port) as client:
        by_name = {"Host": f"localhost:{server.port}"}
        there = client.get("/games/", {"q": "localhost"}, by_name).headers["Location"]
        assert there == f"http://127.0.0.1:{server.port}/games/?q=localhost"
        new_character(client)
    assert "has changed" not in server.console
    with site.serving(MANO_URL="http://mano.test") as later:
        assert f"from http://127.0.0.1:{server.port}/ to http://mano.test/" in later.console


@pytest.fixture
def by_name(client, settings):
    settings.ONE_LOOPBACK_NAME = True
    client.defaults["HTTP_HOST"] = "localhost:8000"
    return client


def test_a_cookie_on_localhost_still_reaches_its_work(by_name, starter):
    assert by_name.get(build(by_name, starter)).status_code == 200


def test_programs_are_not_sent_on(by_name, db):
    assert [by_name.get(path).status_code for path in ("/health", "/files/schema.json")] == [
        200
    ] * 2


def test_a_browser_that_is_signed_out_stays_only_while_edits_wait(visit, settings, starter):
    page = visit("/account/sign-in/")
    assert page.url.startswith("http://localhost")
    settings.ONE_LOOPBACK_NAME = True
    page.evaluate("localStorage.setItem('mano 3 /characters/9/ a-1', '{}')")
    page.reload()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.url.startswith("http://localhost")

    page.evaluate("localStorage.clear(); document.cookie = 'mano_stays=; path=/; max-age=0'")
    page.reload()
    page.wait_for_url("http://127.0.0.1:*/account/sign-in/")
