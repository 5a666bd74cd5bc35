from playwright.sync_api import expect


def test_a_newcomer_designs_a_griffin_and_builds_one(visit):
    page = visit()
    page.get_by_role("link", name="Design a template").click()
    page.get_by_label("Name").fill("Griffin")
    page.get_by_label("Typical mass").fill("250 kg")
    page.get_by_role("button", name="Start designing").click()
    # Power 9 costs 2, absorption 7 costs 9, agility 3 gives 9 back, and no hands 15.
    expect(page.locator("#cp")).to_have_text("Costs −13 CP")
    page.get_by_text("Add an ability").click()
    page.get_by_role("button", name="Add Flight").click()
    page.get_by_label("Flight", exact=True).fill("3")
    page.get_by_role("button", name="Add a natural weapon").click()
    weapons = page.locator("#weapons")
    weapons.get_by_label("Name").fill("Beak")
    weapons.get_by_label("Sharpness").fill("2")
    page.get_by_role("button", name="Add natural armor").click()
    page.locator("#armor").get_by_label("Cover", exact=True).fill("3")
    # Flight T(3) + 5, sharpness 2 costs 6, and cover 3 at absorption 1 costs 3.
    expect(page.locator("#cp")).to_have_text("Costs 7 CP")
    expect(page.locator("#o-air")).to_have_text("6 m")
    page.get_by_role("button", name="Build one").click()
    expect(page.locator("#cp")).to_contain_text("18 CP left")
    expect(page.locator("#sheet")).to_contain_text("Beak")
