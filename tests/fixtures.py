from types import SimpleNamespace

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from characters.models import User
from characters.operations.starter import load_starter
from characters.storage.catalogue import catalogue_of
from tests import prebuilt
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.tabs import Tab

DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}
AT_THE_TABLE = ("master", "owner", "fellow", "stranger")
expect.set_options(timeout=15_000)


def client_for(user):
    """A client that is signed in as `user`, or as nobody."""
    client = Client()
    if user:
        client.force_login(user)
    return client


def id_of(game, shelf, name, owner=None):
    """`shelf` is abilities, templates, occupations or items."""
    game.refresh_from_db()
    return catalogue_of(game, owner).ids(shelf)[name]


def saved(page):
    """Waits until a live page has nothing left to send."""
    expect(page.locator("#save-status")).to_have_attribute("data-state", "saved")


def start_blank(page):
    """From the choice of a species to a blank Human."""
    page.get_by_role("button", name="Choose Human").click()
    page.get_by_role("button", name="Start blank").click()
    saved(page)


def step(page, name):
    """Opens a step of the builder or the designer."""
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=name).click()


def open_row(page, name):
    """Opens a row of belongings, and returns it."""
    row = page.locator("details.thing").filter(has=page.locator(f".title > b:text-is('{name}')"))
    if row.get_attribute("open") is None:
        row.locator("summary").first.click()
    return row


@pytest.fixture
def starter(db):
    prebuilt.store(load_starter)
    return load_starter()


def _set_the_table():
    master, owner, fellow, _ = (UserFactory(username=name) for name in AT_THE_TABLE)
    game = GameFactory(master=master, players=[owner, fellow])
    CharacterFactory(game=game, owner=owner, inventory=[("Sword", "primary")])


@pytest.fixture
def table(db):
    """A game with its master, a player who owns Wren, a fellow player, and a stranger."""
    prebuilt.store(_set_the_table)
    people = User.objects.in_bulk(AT_THE_TABLE, field_name="username")
    character = people["owner"].characters.get()
    return SimpleNamespace(game=character.game, character=character, **people)


@pytest.fixture
def open_tab(table):
    """Opens Wren's builder, as her owner unless told."""
    return lambda user=table.owner: Tab(client_for(user), table.character.get_absolute_url())


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture
def master(open_tab, table):
    """The game master's tab of Wren's builder."""
    return open_tab(table.master)


@pytest.fixture
def running(table):
    """The path of the levels of Running."""
    return f"abilities.{id_of(table.game, 'abilities', 'Running')}"


@pytest.fixture
def visit(browser, live_server):
    """visit(path, user) opens a page in a new browser. A script error or a breach of the
    Content-Security-Policy fails the test."""
    contexts, errors = [], []

    def note(message):
        text = message.text
        failed_request = text.startswith(("Failed to load", "Response Status", "htmx:"))
        if message.type == "error" and (not failed_request or "oobError" in text):
            errors.append(text)

    def open_page(
        path="/", user=None, *, phone=False, dark=False, url=live_server.url, worker=False
    ):
        context = browser.new_context(
            base_url=url,
            viewport=PHONE if phone else DESKTOP,
            color_scheme="dark" if dark else "light",
            service_workers="allow" if worker else "block",  # `page.route` misses its requests.
        )
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", note)
        if user:
            cookie = client_for(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
