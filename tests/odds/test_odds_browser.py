import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.storage.copier import add_entries
from rules.equipment import Gear
from tests.accessibility import EVERY_RULE, faults
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.fixtures import saved


@pytest.fixture
def hero(db):
    master = UserFactory()
    game = GameFactory(master=master, rules={"preset": "hack-and-slash"})
    return CharacterFactory(game=game, owner=master, inventory=[("Sword", "primary")])


def test_the_verdict_waits_to_be_seen_follows_edits_and_outlasts_a_busy_server(table, visit):
    page = visit(table.character.get_absolute_url(), table.owner, phone=True)
    asked = []

    def busy_at_first(route):
        asked.append(route.request.url)
        if len(asked) == 1:
            route.fulfill(status=429, headers={"Retry-After": "1"})
        else:
            route.continue_()

    page.route("**/verdict/*", busy_at_first)
    page.get_by_role("link", name="Abilities").click()
    page.get_by_role("button", name="Raise One-handed Weapons").click()
    saved(page)
    assert asked == []
    page.get_by_role("link", name="Sheet", exact=True).click()
    page.get_by_role("link", name="Read the verdict").click()
    expect(page.get_by_text("The server is busy.")).to_be_visible()
    # A Human costs 3 CP of the 25, and a first level 1.
    expect(page.locator("#verdict")).to_contain_text("still 21 CP to spend", timeout=20_000)
    expect(page.locator("#verdict-status")).to_be_empty()
    foes = page.locator("[data-foe] b").all_inner_texts()
    page.keyboard.press("Control+z")
    expect(page.locator("#verdict")).to_contain_text("still 22 CP to spend", timeout=20_000)
    assert page.locator("[data-foe] b").all_inner_texts() == foes
    page.locator("[data-foe]").first.click()
    species = foes[0].removeprefix("Untrained ")
    expect(page.get_by_text(f"{species} wins")).to_be_visible()
    page.get_by_label("Distance").fill("50 ft")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Closes 6 m a turn.").first).to_be_visible()


def test_from_the_odds_panel_to_a_duel(table, visit):
    page = visit(table.character.get_absolute_url(), table.owner)
    page.get_by_text("The odds of each attack").click()
    expect(page.locator("#o-odds-0-0-hit")).to_have_text("58%")
    page.get_by_role("button", name="Raise One-handed Weapons").click()
    expect(page.locator("#o-odds-0-0-hit")).to_have_text("72%")
    page.get_by_label("Against", exact=True).select_option(label="Wolf")
    expect(page.get_by_role("heading", name="Wolf attacks")).to_be_visible()
    page.get_by_role("link", name="Who wins?").click()
    expect(page.get_by_text("Wolf wins")).to_be_visible()
    page.wait_for_load_state()  # The text shows before the script that hears the menu has run.
    page.get_by_label("Second side", exact=True).select_option(label="Bear")
    expect(page.get_by_text("Bear wins")).to_be_visible()
    expect(page).to_have_url(re.compile("seed=1"))
    page.reload()
    expect(page.get_by_text("Bear wins")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Wolf attacks")).to_be_visible()
    expect(page.locator("#opponent :checked")).to_have_text("Wolf")


def test_the_opponent_follows_from_the_chart_to_a_duel_and_back(table, visit):
    page = visit(reverse("odds:balance", args=[table.game.pk]), table.owner, phone=True)
    page.set_viewport_size({"width": 320, "height": 640})
    label = page.locator(".scatter:visible text", has_text="Drake")
    assert label.bounding_box()["height"] >= 12
    page.get_by_label("Against", exact=True).select_option(label="Wolf")
    expect(page.get_by_text("harm dealt to Wolf")).to_be_visible()
    page.get_by_role("link", name="Human").click()
    expect(page.get_by_text("Wolf wins")).to_be_visible()
    page.wait_for_load_state()  # The text shows before the script that hears the menu has run.
    page.get_by_label("Second side", exact=True).select_option(label="Bear")
    expect(page.get_by_text("Bear wins")).to_be_visible()
    page.get_by_role("link", name="See how others do").click()
    expect(page.get_by_text("harm dealt to Bear")).to_be_visible()
    page.go_back()
    page.go_back()
    expect(page.get_by_text("harm dealt to Wolf")).to_be_visible()
    expect(page.locator("[name=opponent] :checked")).to_have_text("Wolf")


def test_a_game_master_checks_the_setting_and_merges_a_near_duplicate(table, visit):
    add_entries(table.game, [Gear(name="Tinder Box")], table.master)
    page = visit(reverse("odds:balance", args=[table.game.pk]), table.master, phone=True)
    assert faults(page, EVERY_RULE) == []
    page.get_by_role("link", name="Merge into Tinderbox").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    page.get_by_role("link", name="Check the setting").click()
    expect(page.locator(".findings .panel").first).to_contain_text("None found.")


def test_a_speed_from_animations_is_applied_with_a_button(hero, visit):
    page = visit(hero.get_absolute_url(), hero.owner)
    page.get_by_role("heading", name="Timing").click()
    page.get_by_label("Lengths in seconds").fill("0.7, 0.9")
    page.get_by_role("button", name="Apply this speed").click()
    saved(page)
    expect(page.locator("#f-speed_bonus")).to_have_value("½")
    expect(page.locator("#o-timing-combo")).to_have_text("0.8 s")


@pytest.mark.parametrize("dark", [False, True])
def test_the_panels_the_duel_and_the_chart_are_accessible(hero, visit, dark):
    page = visit(hero.get_absolute_url(), hero.owner, dark=dark)
    page.get_by_text("The odds of each attack").click()
    expect(page.locator("[data-foe]")).to_have_count(3, timeout=20_000)
    page.get_by_role("heading", name="Timing").click()
    expect(page.locator("#o-timing-combo")).to_be_visible()
    assert faults(page, EVERY_RULE, "#odds, #timing") == []
    for name in ("odds:duel", "odds:balance"):
        page.goto(reverse(name, args=[hero.game.pk]))
        assert faults(page, EVERY_RULE) == []
