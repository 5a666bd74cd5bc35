import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.accessibility import faults, overflow
from tests.fixtures import client_for, open_row, saved
from tests.tabs import Tab


@pytest.fixture
def play(visit, table, ada):
    def start(phone=True):
        page = visit(reverse("play:character", args=[ada.pk]), table.owner, phone=phone)
        page.locator(".lessons").wait_for(state="attached")
        return page

    return start


def turn_to(page, name):
    page.get_by_role("navigation", name="This character").get_by_role("link", name=name).click()


def explains(figure, words):
    figure.click()
    expect(figure.page.locator("#explanation")).to_contain_text(words)
    figure.page.keyboard.press("Escape")


def test_all_can_be_read_without_the_server(play):
    page = play()
    page.context.set_offline(True)
    explains(page.locator("#o-limits-health"), "last saved")
    rope = open_row(page, "Rope")
    expect(rope.get_by_text("Fifteen metres of hemp.")).to_be_visible()
    rope.get_by_text("Note, split and more").click()
    explains(rope.locator("[data-explain]").first, "1.5 kg")

    turn_to(page, "Sheet")
    expect(page.get_by_role("heading", name="Attack and defend")).to_be_hidden()
    explains(page.locator("#o-agility"), "Agility 4")
    assert (faults(page), overflow(page)) == ([], [])

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("navigation", name="Main").get_by_role("link", name="How to play").click()
    expect(page.locator("#site-menu")).to_be_hidden()
    expect(page.get_by_role("heading", name="A blow")).to_be_visible()
    assert (faults(page), overflow(page)) == ([], [])
    page.go_back()
    expect(page.locator("#o-agility")).to_be_visible()
    page.get_by_role("link", name="Back to play").click()
    expect(page.get_by_role("heading", name="Attack and defend")).to_be_visible()
    expect(page.locator("#toast")).to_be_empty()


def test_what_is_kept_follows_play(play):
    page = play()
    open_row(page, "Ration").get_by_role("button", name="Use one").click()
    saved(page)
    expect(page.locator("#o-sheet-equipment")).not_to_contain_text("×2", timeout=10_000)
    page.context.set_offline(True)
    # A sword, a pack, a rope and one ration: 1 + 0.8 + 1.5 + 0.6.
    explains(page.locator("#o-now-load"), "3.9 kg")


def test_an_open_sheet_follows_the_game_master(play, table, ada):
    page = play(phone=False)
    turn_to(page, "Sheet")
    builder = reverse("builder:character", args=[ada.pk])
    Tab(client_for(table.master), builder).set("description", "Afraid of geese.")
    expect(page.locator("#o-sheet-description")).to_have_text("Afraid of geese.", timeout=10_000)
    explains(page.locator("#o-agility"), "Read the rule")
