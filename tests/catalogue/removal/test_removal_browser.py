import pytest
from playwright.sync_api import expect

from tests.accessibility import faults
from tests.catalogue.removal.pages import entry

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_game_master_cannot_delete_a_sword_in_use_and_merges_it_instead(visit, table):
    address = entry(table.game, "weapons", "Sword").get_absolute_url()
    left_open, page = visit(address, table.master), visit(address, table.master, phone=True)
    page.locator(".heading").get_by_text("More").click()
    page.get_by_role("link", name="Delete…").click()
    expect(page.get_by_role("heading", name="Sword is in use")).to_be_visible()
    page.get_by_role("link", name="Merge into…").click()
    page.get_by_role("searchbox").fill("rapier")
    expect(page.locator("#results li")).to_have_count(1)
    page.get_by_role("link", name="Rapier").click()
    expect(page.get_by_role("region", name="What would change")).to_contain_text("Wren")
    assert faults(page) == []
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.get_by_text("Merged Sword into Rapier.")).to_be_visible()

    expect(left_open.get_by_text("it was deleted")).to_be_visible()
    player = visit(table.character.get_absolute_url(), table.owner)
    expect(player.locator("#notices")).to_contain_text("Item Sword → Rapier")
