from playwright.sync_api import expect

from characters.operations.entries import make_entry
from tests.factories import GameFactory, UserFactory, starter_file
from tests.fixtures import saved, step


def test_a_player_makes_a_species_that_sees_in_the_dark(visit):
    player = UserFactory()
    game = GameFactory(players=[player], traits=False)
    made = make_entry(game, starter_file().template["Human"], player)
    page = visit(made.get_absolute_url(), player, phone=True)
    step(page, "Abilities")
    page.get_by_text("Add a trait").click()
    expect(page.get_by_label("Search traits")).to_be_hidden()
    page.get_by_label("New trait").fill("Night Eyes")
    page.get_by_label("What it does").fill("Sees in the dark.")
    page.get_by_label("Price in CP").fill("2")
    page.get_by_role("button", name="Make and add").click()
    expect(page.locator("#o-price")).to_have_text("5 CP")  # A Human costs 3.
    expect(page.get_by_label("New trait")).to_be_empty()

    page.locator("#traits").get_by_role("link", name="Night Eyes").click()
    page.get_by_label("What it changes").select_option(label="Stealth")
    page.get_by_role("button", name="Add an effect").click()
    page.locator("#o-group-effects").get_by_label("What it changes").select_option(
        label="Detection"
    )
    page.get_by_role("button", name="Raise Amount").click()
    saved(page)
    page.locator("#o-givers").get_by_role("link").click()
    expect(page.locator("#o-group-traits")).to_contain_text("Night Eyes Detection +2")
