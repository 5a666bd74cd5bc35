from playwright.sync_api import expect

from tests.fixtures import saved


def test_a_newcomer_designs_a_griffin_and_builds_one(visit):
    page = visit()
    page.get_by_role("link", name="Design a template").click()
    page.get_by_label("Wings").check()
    page.get_by_label("Typical mass").fill("560 kg")
    page.get_by_label("Name").fill("Griffin")
    # Power 10 costs 6, absorption 7 costs 9, agility 3 gives 9 back and no hands 15. Flight 4
    # costs 10 + 5, and two claws of sharpness 3 that reach 1 m cost 4 + 2 + 1.
    expect(page.locator("#preview")).to_contain_text("Griffin13 CP")
    page.get_by_role("button", name="Start designing").click()
    saved(page)
    page.get_by_role("button", name="Add Bite +8 CP").click()
    expect(page.locator("#o-price")).to_have_text("21 CP")
    bite = page.locator(".body-part", has_text="sharpness 2")
    expect(bite.get_by_label("Name")).to_be_hidden()
    bite.locator("summary").click()
    bite.get_by_label("Name").fill("Beak")
    page.get_by_role("button", name="Remove Claws").click()
    page.get_by_text("Add an ability").click()
    page.get_by_label("Search abilities").fill("detec")
    page.get_by_role("button", name="Add Detection +1 CP").click()
    expect(page.locator("#o-price")).to_have_text("15 CP")
    expect(page.locator("#o-air")).to_have_text("8 m")
    expect(page.locator(".ruler [aria-current]")).to_contain_text("Griffin")
    page.get_by_role("link", name="Build one").click()
    page.get_by_role("button", name="Start blank").click()
    expect(page.locator("#cp")).to_contain_text("10 CP")
    expect(page.locator("#sheet")).to_contain_text("Beak")
