"""The outbox belongs to the person, and not to the page."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Character, Encounter
from characters.storage.record import amend
from tests import accessibility
from tests.factories import PASSWORD
from tests.fixtures import saved, start_blank
from tests.holders import now
from tests.play.encounters.seats import Ambush

NOTE = "Ask the miller about the key, and why his son was seen at the ford after dark."


def leave_waiting(page, label, text):
    """Types with the link down, and leaves the page."""
    saved(page)
    page.context.set_offline(True)
    page.get_by_label(label, exact=True).fill(text)
    expect(page.locator("#trouble")).to_contain_text("1 edit waits")
    # A page that is being left can slip past the browser's offline mode.
    page.evaluate("() => { navigator.sendBeacon = XMLHttpRequest.prototype.send = () => true }")
    page.goto("about:blank")
    page.context.set_offline(False)
    return page


@pytest.fixture
def page(visit, table):
    return visit(table.character.get_absolute_url(), table.owner)


def test_any_page_shows_both_texts_and_their_author_chooses(page, table):
    page = leave_waiting(page, "Description", NOTE)
    amend(table.character, table.owner, {"description": "The miller is dead."})
    page.goto(reverse("games:list"))
    expect(page.locator("#version-saved")).to_have_text("“The miller is dead.”")
    expect(page.locator("#version-yours")).to_have_text(f"“{NOTE}”")
    assert accessibility.faults(page) == []
    page.get_by_role("button", name="Keep what is saved").click()
    expect(page.locator("#question")).to_be_hidden()
    assert page.evaluate("localStorage.length") == 0
    assert now(table.character).frozen.description == "The miller is dead."


def test_an_edit_whose_page_is_gone_is_shown_with_its_text(page, table):
    page = leave_waiting(page, "Description", NOTE)
    Character.objects.update(owner=table.fellow)
    page.goto("/")
    expect(page.locator("#refused")).to_contain_text(NOTE)


def test_a_visitors_waiting_edit_follows_them_into_their_account(visit, table, starter):
    page = visit(reverse("builder:new"))
    start_blank(page)
    page = leave_waiting(page, "Age", "31")
    page.route("**/characters/*/", lambda route: route.abort())
    page.goto(reverse("accounts:sign_in"))
    page.get_by_label("This is mine").check()
    page.get_by_label("Name").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.locator("main form").evaluate("form => form.submit()")  # ahead of the edit
    expect(page.get_by_role("link", name="Open Wren")).to_be_visible()
    page.unroute("**/characters/*/")
    page.reload()
    page.wait_for_function("() => !localStorage.length")
    assert table.owner.characters.get(game=starter).age == "31"


def test_duplicate_waits_for_the_edits_before_it(page, table):
    saved(page)
    page.route(page.url, lambda route: route.abort())
    page.get_by_label("Age", exact=True).fill("31")
    page.get_by_label("Running", exact=True).fill("2")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Duplicate").click()
    expect(page.locator("#trouble")).to_contain_text("once the edits before it are saved")
    with page.expect_navigation():
        page.unroute(page.url)
    copy = now(Character.objects.latest("pk")).frozen
    assert (Character.objects.count(), copy.age, dict(copy.abilities)) == (2, "31", {"Running": 2})


def test_discarding_the_8_of_18_takes_the_1_back_too(page, table):
    power = page.locator("#f-build-power")
    power.fill("1")
    saved(page)
    page.context.set_offline(True)
    power.press_sequentially("8")
    page.get_by_role("button", name="See what waits").click()
    page.get_by_role("button", name="Discard all").click()
    page.context.set_offline(False)
    expect(power).to_have_value("0")
    assert now(table.character).frozen.build.power == 0


@pytest.mark.parametrize("how", ["tap", "enter"])
def test_two_presses_half_a_second_apart_pass_one_turn(visit, table, how):
    ambush = Ambush(table)
    ambush.start()
    page = visit(ambush.master.url, table.master)
    saved(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    page.locator("#next").focus()
    box = page.locator("#next").bounding_box()
    for _ in range(2):
        if how == "tap":
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        else:
            page.keyboard.press("Enter")
        saved(page)
        page.clock.run_for(550)
    assert Encounter.objects.get().state["active"] == ambush.master.key("Thug 1")
    page.clock.resume()
    page.locator("#next").click()
    saved(page)
    assert Encounter.objects.get().state["active"] == ambush.master.key("Thug 2")
