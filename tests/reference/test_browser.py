from playwright.sync_api import expect

from tests.accessibility import faults


def test_a_newcomer_learns_the_game_on_a_phone(visit, starter):
    page = visit("/how-to-play/", phone=True)
    assert page.locator("#try").bounding_box()["y"] <= 2 * 844

    page.get_by_role("link", name="Robber").click()
    expect(page.locator(".versus")).to_contain_text("Pip Underbramble")
    page.get_by_role("button", name="Roll to hit").press("Enter")
    expect(page.locator(".blow").first).to_be_focused()
    page.get_by_role("button", name="Roll to defend").click()
    expect(page.get_by_role("img", name="A die showing")).to_have_count(4)
    expect(page.get_by_role("link", name="Build a character")).to_be_visible()
    assert faults(page) == []

    page.get_by_role("link", name="Harm", exact=True).click()
    expect(page.get_by_role("heading", name="Harm")).to_be_in_viewport()
    expect(page.locator("#movement")).to_be_hidden()
    page.get_by_role("link", name="Contents").click()
    page.get_by_label("Search the rules").fill("armour")
    page.locator(".matches a").first.click()
    expect(page.get_by_role("heading", name="Armor", exact=True)).to_be_in_viewport()
    assert faults(page) == []
