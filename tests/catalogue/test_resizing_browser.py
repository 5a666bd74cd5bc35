import pytest
from playwright.sync_api import expect

from characters.models import Weapon
from tests.accessibility import faults
from tests.admin.pages import change_url, named, url
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_game_master_arms_the_goblins_on_a_phone(visit, table):
    spear = named(table.game, "weapons", "Spear")
    page = visit(spear.get_absolute_url(), table.master, phone=True)
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Resize").click()
    page.get_by_role("button", name="Ogre").click()
    page.get_by_label("Spear becomes").fill("Pigsticker")

    page.get_by_text("Which?").click()
    for name in ("Mace", "Goblin Dart"):
        page.get_by_role("searchbox").fill(name)
        expect(page.get_by_role("checkbox", name="Halberd")).to_have_count(0)
        page.get_by_role("checkbox", name=name).check()
    expect(page.get_by_label("Mace becomes")).to_have_value("Ogre Mace")
    page.get_by_label("Who is it for?").fill("17")
    expect(page.get_by_text("Enter a number from 0 to 16, not 17.")).to_be_visible()
    page.get_by_role("button", name="Goblin size 6").click()
    expect(page.get_by_text("It is size 6 already.")).to_be_visible()
    assert faults(page) == []

    page.get_by_role("button", name="Leave out Goblin Dart").press("Enter")
    expect(page.get_by_role("button", name="Add 2 weapons")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added Goblin Mace and Pigsticker.")).to_be_visible()
    assert named(table.game, "weapons", "Pigsticker").size == 6


def test_staff_watch_a_weapons_price_and_then_resize_it(visit, starter):
    page = visit(change_url(named(starter, "weapons", "Spear")), UserFactory(is_staff=True))
    panel = page.get_by_role("complementary")
    expect(panel).to_contain_text("Costs 21 CP")
    page.context.set_offline(True)
    page.get_by_label("Reach").fill("3")
    expect(panel.get_by_role("alert")).to_be_visible()
    page.context.set_offline(False)
    expect(panel).to_contain_text("Costs 23 CP")
    expect(panel.get_by_role("alert")).to_be_hidden()
    page.get_by_label("Size").fill("11")
    expect(panel.locator(".too_big")).to_contain_text("Human")

    page.goto(url(Weapon))
    page.get_by_role("row", name="Halberd").get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option("resize")
    page.get_by_role("button", name="Go", exact=True).click()
    page.get_by_role("button", name="Sprite").click()
    page.get_by_role("button", name="Add the weapon").click()
    expect(page.get_by_label("Sprite Halberd: Mass")).to_have_value("0.25")
