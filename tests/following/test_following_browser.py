from playwright.sync_api import expect

from characters.models import Template
from characters.storage.record import amend
from tests.accessibility import faults
from tests.publishing.worlds import FIRST, edited, now


def test_a_game_master_is_offered_an_edition_chooses_takes_it_and_stops_following(dust, visit):
    amend(Template.objects.get(game=dust.game), dust.master, {"power": 9})
    dust.publish(edited(FIRST, "templates:t1", power=10), "Humans are stronger.")
    page = visit("/", dust.master, phone=True)
    waiting = []
    page.route("**/offer/", lambda route: waiting.append(route))
    with page.expect_request("**/offer/"):
        page.goto(dust.game.get_absolute_url())
    wren = page.get_by_role("link", name="Wren")
    offer = page.get_by_role("link", name="1 change in edition 2")
    place = wren.first.bounding_box()
    waiting[0].continue_()
    expect(offer).to_be_visible()
    assert wren.first.bounding_box() == place

    offer.click()
    expect(page.locator("#outcome")).to_contain_text("No character changes")
    page.wait_for_load_state()  # The text shows before the script that hears a choice has run.
    page.get_by_role("radio", name="Take the author’s").check()
    expect(page.locator("#outcome")).to_contain_text("1 character changes")
    expect(page.locator("#impact")).to_contain_text("Power 9 → 10")
    assert faults(page) == []
    page.get_by_role("button", name="Take edition 2").click()
    expect(page.get_by_text("Edition 2, by The Surveyor")).to_be_visible()
    expect(page.get_by_role("link", name="Undo edition 2")).to_be_visible()

    page.get_by_role("button", name="Stop following Dust").click()
    page.get_by_role("button", name="Stop following", exact=True).click()
    expect(page.get_by_text("This game follows none.")).to_be_visible()
    assert now(dust.game).templates[0].power == 10
