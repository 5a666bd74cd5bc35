import pytest
from playwright.sync_api import expect

from characters.storage.record import amend
from tests.accessibility import faults
from tests.fixtures import PHONE, saved, start_blank, step

STEPS = ("Species", "Abilities", "Traits", "Equipment", "Body", "Details", "Sheet")


def test_three_taps_make_a_knight_whose_steps_are_short_and_keep_the_figures_in_view(visit):
    page = visit(phone=True)
    page.get_by_role("link", name="Build a character").click()
    page.get_by_role("button", name="Choose Human").click()
    page.get_by_role("button", name="Choose Knight").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Human Knight")
    expect(page.locator("#cp")).to_have_text("Left 0 CP")
    expect(page.locator("#tasks .wrong")).to_have_count(0)
    expect(page.locator(".primary:visible")).to_have_text(["Begin play"])
    expect(page.locator("#sheet")).to_be_visible()
    page.wait_for_load_state()  # Until its scripts come, a step is a plain link, which Back undoes.
    for name in STEPS:
        step(page, name)
        expect(page.locator(".step:visible")).to_have_count(1)
        page.evaluate("scrollTo(0, 0)")
        assert page.locator(".steps").bounding_box()["y"] < PHONE["height"] / 3
        # The verdict follows the sheet, and has a link of its own.
        verdict = page.locator("#odds").evaluate("panel => panel.offsetHeight")
        assert (
            page.evaluate("document.documentElement.scrollHeight") - verdict
            <= 2.5 * PHONE["height"]
        ), name
        page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
        expect(page.locator(".vitals")).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Choose an occupation")


@pytest.mark.parametrize("dark", [False, True])
def test_every_step_passes_axe_on_the_narrowest_phone(visit, table, dark):
    page = visit(table.character.get_absolute_url(), table.master, dark=dark)
    page.set_viewport_size({"width": 320, "height": 640})
    step(page, "Species")
    page.get_by_label("Knight").check()
    step(page, "Equipment")
    page.get_by_text("Add equipment").click()
    expect(page.get_by_role("button", name="Carry Sword", exact=True)).to_be_visible()
    for name in STEPS:
        step(page, name)
        page.evaluate("scrollTo(0, 0)")
        assert faults(page) == []


@pytest.mark.parametrize("phone", [False, True])
def test_a_newcomer_builds_a_knight_by_hand_has_it_explained_and_finds_it_again(visit, phone):
    page = visit(phone=phone)
    page.get_by_role("link", name="Build a character").click()
    start_blank(page)
    page.get_by_label("Knight").check()
    step(page, "Equipment")
    page.get_by_text("Add equipment").click()
    page.get_by_label("Search equipment").fill("sword")
    page.get_by_role("button", name="Wield Sword", exact=True).click()
    saved(page)
    page.get_by_role("button", name="Buy Law 3 and One-handed Weapons 2 (9 CP)").click()
    # Human 3, Law T(3) = 6, and a weapon ability T(2) = 3.
    expect(page.locator("#cp")).to_have_text("Left 13 CP")
    step(page, "Details")
    page.get_by_label("Name", exact=True).fill("Dame Quill")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dame Quill")
    if phone:
        step(page, "Sheet")
    page.locator("#o-melee-defense").click()
    expect(page.get_by_role("dialog")).to_contain_text("One-handed Weapons")
    page.get_by_role("link", name="Read the rule").click()
    expect(page.locator("#defense")).to_be_in_viewport()

    page.get_by_role("banner").get_by_role("link", name="Mano a Mano").click()
    page.get_by_role("link", name="Open Dame Quill").click()
    expect(page.locator(".inventory")).to_contain_text("In hand Sword", use_inner_text=True)


@pytest.mark.parametrize("phone", [False, True])
def test_going_over_budget_says_so_and_leaves_the_stepper_under_the_finger(visit, table, phone):
    amend(table.game, table.master, {"rules.budget": 4})
    page = visit(table.character.get_absolute_url(), table.owner, phone=phone)
    step(page, "Abilities")
    more = page.get_by_role("button", name="Raise Running")
    more.scroll_into_view_if_needed()
    place = more.bounding_box()["y"]
    for words in ("Health 3 → 4", "Health 4 → 5"):
        more.click()
        expect(page.locator("#moved")).to_contain_text(words)
        assert more.bounding_box()["y"] == pytest.approx(place, abs=1)
    expect(page.get_by_role("link", name="1 problem")).to_be_in_viewport()


def test_an_ability_is_a_search_away_and_stays_once_it_is_touched(visit, table):
    page = visit(table.character.get_absolute_url(), table.owner)
    stealth, search = (
        page.get_by_label("Stealth", exact=True),
        page.get_by_label("Search abilities"),
    )
    expect(stealth).to_be_hidden()
    search.fill("stelth")
    page.get_by_role("button", name="Raise Stealth").click()
    search.clear()
    page.get_by_role("button", name="Lower Stealth").click()
    saved(page)
    expect(stealth).to_be_visible()
    expect(page.get_by_label("Music", exact=True)).to_be_hidden()
    page.context.set_offline(True)
    search.fill("music")
    expect(page.get_by_label("Music", exact=True)).to_be_visible()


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
        page.get_by_role("button", name="Start blank"),
    ):
        _tab_to(page, target)
        with page.expect_navigation():
            page.keyboard.press("Enter")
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
    expect(page.locator("#item-offers li")).to_have_count(1)
    _tab_to(page, page.get_by_role("button", name="Wield Dagger"))
    page.keyboard.press("Enter")
    expect(page.locator("#item-offers")).to_contain_text("You have 1")
    _tab_to(page, page.locator("#f-name"))
    page.keyboard.type("Keys")
    expect(page.locator("#o-sheet-name")).to_have_text("Keys")
    expect(page.locator("[aria-live=polite]#cp")).to_have_text("Left 21 CP")
    _tab_to(page, page.get_by_role("button", name="Finish for me"))
    page.keyboard.press("Enter")
    expect(page.locator("#cp")).to_have_text("Left 0 CP")
    expect(page.get_by_role("button", name="Finish for me")).to_be_focused()
