from playwright.sync_api import expect

from tests.accessibility import faults, overflow


def test_a_player_compares_a_character_with_a_template_on_a_phone(visit, table):
    page = visit(table.character.get_absolute_url(), table.owner, phone=True)
    page.locator("summary", has_text="More").first.click()
    page.get_by_role("link", name="Compare").click()
    page.wait_for_load_state()
    page.get_by_role("searchbox").fill("halfling")
    expect(page.locator(".candidates a")).to_have_count(1)
    page.get_by_role("link", name="Halfling").click()
    page.wait_for_load_state()
    power = page.get_by_role("row").filter(
        has=page.get_by_role("rowheader", name="Power", exact=True)
    )
    expect(power.locator(".gap")).to_contain_text("−1")
    assert not overflow(page)
    assert not faults(page)

    power.get_by_role("button", name="7").click()
    expect(page.get_by_role("dialog", name="What it means")).to_contain_text("Halfling")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Swap sides").click()
    expect(power.locator(".gap")).to_contain_text("+1")
    page.get_by_role("link", name="Change Halfling").click()
    page.get_by_role("link", name="Drake").click()
    expect(page).to_have_title("Drake and Wren · Mano a Mano")
