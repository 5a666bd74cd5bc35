"""What a device keeps, and when it lets go."""

import time

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Character, User
from characters.play import views
from scripts.chromium import HOME_NETWORK_NAME
from tests.factories import PASSWORD, CharacterFactory
from tests.fixtures import saved, start_blank
from tests.offline.devices import EVERYTHING, forgets, keeps, versions

SECRET = "I mean to rob the abbot"


@pytest.fixture
def page(visit, table):
    page = visit(f"{table.character.get_absolute_url()}play/", table.owner, worker=True)
    keeps(page, "Wren")
    return page


def sign_in(page, name):
    page.goto("/account/sign-in/")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


def leave_a_note_waiting(page):
    """In storage, as if a tab had been closed without a signal."""
    page.evaluate(
        """(value) => {
            const { user, live, revision } = document.querySelector("[data-live]").dataset;
            const values = { field: "notes", value };
            const edit = { id: "a-1", run: "a-1", base: revision, order: Date.now(), values };
            localStorage.setItem(`mano ${user} ${live} a-1`, JSON.stringify(edit));
        }""",
        SECRET,
    )


def notes(table):
    return Character.objects.get(pk=table.character.pk).notes


def test_signing_out_sends_what_waits_and_empties_every_tab(page, table):
    other = page.context.new_page()
    other.goto(page.url)
    leave_a_note_waiting(other)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_text("You are signed out")).to_be_visible()
    expect(other).to_have_url("/")
    forgets(page, "Wren", SECRET)
    assert notes(table) == SECRET


def test_signing_out_of_the_admin_empties_the_device_too(page, table):
    User.objects.filter(pk=table.owner.pk).update(is_staff=True, is_superuser=True)
    admin = page.context.new_page()
    admin.goto("/admin/")
    leave_a_note_waiting(page)
    admin.get_by_role("button", name="Log out").click()
    admin.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(admin.get_by_text("You are signed out")).to_be_visible()
    forgets(admin, "Wren", SECRET)
    assert notes(table) == SECRET


def test_the_next_person_gets_neither_the_copy_nor_what_waits(page, table):
    """The game master may read Wren, but not as her player saw her."""
    leave_a_note_waiting(page)
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    sign_in(page, "master")
    keeps(page)
    expect(page.locator("#left-edits")).to_contain_text("1 edit waits")
    assert SECRET not in page.content()
    assert notes(table) == ""

    sign_in(page, "owner")
    forgets(page, SECRET)
    assert notes(table) == SECRET


def test_the_next_person_empties_what_its_author_was_shown(page, table):
    leave_a_note_waiting(page)
    Character.objects.filter(pk=table.character.pk).update(owner=table.fellow)
    page.goto("/account/sign-in/")
    expect(page.locator("#refused")).to_contain_text(SECRET)
    sign_in(page, "master")
    forgets(page, "Wren", SECRET)


def test_deleting_the_account_takes_even_what_could_not_be_saved(page, table):
    leave_a_note_waiting(page)
    Character.objects.filter(pk=table.character.pk).update(owner=table.fellow)
    page.goto(reverse("accounts:leave"))
    expect(page.locator("#refused")).to_contain_text(SECRET)
    page.locator("[type=password]").fill(PASSWORD)
    page.locator("[type=password]").press("Enter")
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    forgets(page, "Wren", SECRET)


def test_a_visitor_who_signs_in_keeps_their_copy(visit, table, starter):
    page = visit("/characters/new/", worker=True)
    start_blank(page)
    keeps(page, "New Human")
    page.goto("/account/sign-in/")
    page.get_by_label("This is mine").check()
    page.get_by_label("Name").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Open Wren").click()
    keeps(page, "New Human", "Wren")


def test_a_character_that_is_handed_over_goes_at_any_page(page, table):
    page.goto(CharacterFactory(game=table.game, owner=table.owner, name="Ash").get_absolute_url())
    keeps(page, "Wren", "Ash")
    assert "Wren in play" in page.evaluate(EVERYTHING)
    Character.objects.filter(pk=table.character.pk).update(owner=table.fellow)
    page.goto("/games/")
    keeps(page, "Ash")
    forgets(page, "Wren in play")


def test_a_slow_page_is_waited_for(page, monkeypatch):
    live = views.live

    def slowly(request, *rest):
        if not request.GET:
            time.sleep(4)  # longer than the worker waits before it asks if the server is there
        return live(request, *rest)

    monkeypatch.setattr(views, "live", slowly)
    page.reload()
    assert page.locator("html").get_attribute("data-kept") is None
    assert list(versions(page)) == ["Wren"]


def test_plain_http_has_no_worker_and_keeps_its_open_page(visit, table, live_server, settings):
    settings.ALLOWED_HOSTS = [HOME_NETWORK_NAME]
    url = live_server.url.replace("localhost", HOME_NETWORK_NAME)
    page = visit(f"{table.character.get_absolute_url()}play/", table.owner, url=url, worker=True)
    saved(page)
    assert page.evaluate("'serviceWorker' in navigator") is False
    page.context.set_offline(True)
    expect(page.locator("#trouble")).to_contain_text("This page is from")
    page.get_by_role("link", name="Games").click()
    expect(page.locator("#toast")).to_contain_text("“Games” needs the server")
