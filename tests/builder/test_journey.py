import pytest
from playwright.sync_api import expect

from tests.fixtures import saved


@pytest.mark.parametrize("phone", [False, True])
def test_a_newcomer_builds_a_knight_has_it_explained_and_finds_it_again(visit, phone):
    page = visit(phone=phone)
    page.get_by_role("link", name="Build a character").click()
    page.get_by_role("button", name="Choose Human").click()
    page.get_by_label("Name", exact=True).fill("Dame Quill")
    page.get_by_label("Knight").check()
    expect(page.locator("#occupations")).to_contain_text("Knight needs Law 3")
    page.get_by_label("Law", exact=True).fill("3")
    page.get_by_role("button", name="Raise One-handed Weapons").click(click_count=2)
    page.get_by_text("Add equipment").click()
    page.get_by_label("Search equipment").fill("sword")
    page.get_by_role("button", name="Wield Sword", exact=True).click()
    saved(page)
    # Human 3, Law T(3) = 6, and a weapon ability T(2) = 3.
    expect(page.locator("#cp")).to_have_text("13 CP left, 12 CP spent")
    expect(page.locator("#cp")).to_have_attribute("aria-live", "polite")

    page.locator("#o-melee-defense").click()
    expect(page.get_by_role("dialog")).to_contain_text("One-handed Weapons")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Read the rule").click()
    expect(page.locator("#defense")).to_be_in_viewport()

    page.get_by_role("link", name="Characters", exact=True).click()
    page.get_by_role("link", name="Open Dame Quill").click()
    expect(page.get_by_label("Sword state")).to_have_value("primary")


def _tab_to(page, locator):
    for _ in range(400):
        page.keyboard.press("Tab")
        if locator.evaluate("e => e === document.activeElement"):
            return
    pytest.fail("The keyboard never got there.")


def test_a_character_can_be_built_by_keyboard_alone(visit):
    page = visit()
    for target in (
        page.get_by_role("link", name="Build a character"),
        page.get_by_role("button", name="Choose Human"),
    ):
        _tab_to(page, target)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    _tab_to(page, page.locator("#f-name"))
    page.keyboard.type("Keys")
    _tab_to(page, page.get_by_role("button", name="Raise Running"))
    page.keyboard.press("Space")
    page.keyboard.press("Tab")
    saved(page)
    total = page.locator(":focus").get_attribute("id")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Running +3")
    page.keyboard.press("Escape")
    expect(page.locator(f"#{total}")).to_be_focused()
    _tab_to(page, page.locator("#item-picker > summary"))
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("dagger")
    expect(page.locator("#item-offers .pages")).to_have_count(0)
    _tab_to(page, page.get_by_role("button", name="Wield Dagger"))
    page.keyboard.press("Enter")
    expect(page.locator("#sheet")).to_contain_text("Dagger")
    expect(page.locator("#o-sheet-name")).to_have_text("Keys")
    expect(page.locator("[aria-live=polite]#cp")).to_contain_text("21 CP left")
