"""The play page with its server out of reach."""

import pytest
from playwright.sync_api import expect

from characters.play import copies
from characters.storage.record import amend
from tests.accessibility import EVERY_RULE, faults
from tests.fixtures import open_row, saved
from tests.holders import goods, now
from tests.offline.devices import EVERYTHING, SHELF, keeps, until
from tests.play.test_play_browser import shows


@pytest.fixture
def archer(table, archer_in):
    return archer_in(table.game, owner=table.owner)


def ready(page):
    page.wait_for_selector("#ahead[data-ready]", state="attached")
    return page


def play(visit, character, **more):
    return ready(visit(f"{character.get_absolute_url()}play/", character.owner, **more))


def cut_off(page):
    page.context.set_offline(True)
    expect(page.locator("html")).to_have_attribute("data-away", "")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()


def test_presses_show_at_once_and_land_once_on_top_of_a_game_masters(visit, table, archer):
    page = play(visit, archer, phone=True)
    cut_off(page)
    press(page, *["Take 1 lasting"] * 5, "Undo")
    shows(page, lasting="4", state="Hurt", now_ground="3 m", left="1")
    press(page, "Use Luck", "Use Luck", "Use Luck")
    expect(page.locator("#toast")).to_have_text("Luck has no uses left.")
    expect(page.locator("#o-traits")).to_contain_text("0 of 2 left")
    purse = open_row(page, "Purse")
    for amount in ("3", "3", "5"):
        purse.get_by_label("Money gained or spent").fill(amount)
        press(page, "Spend")
    expect(purse).to_contain_text("There are only 4 coins to be had.")
    open_row(page, "Arrow")
    press(page, "Use one Arrow")
    shows(page, coins_total="4 coins", inventory_1_count="×2")
    page.get_by_label("Notes").fill("Owes the ferryman.")
    page.get_by_text("Position:").click()
    press(page, "On the ground")
    expect(page.locator("#uncounted")).to_contain_text("On the ground")

    amend(archer, table.master, {"lasting": 1, "coins": 20})
    page.context.set_offline(False)
    saved(page)
    shows(page, lasting="5", coins_total="14 coins", inventory_1_count="×2")
    expect(page.locator("#uncounted, [data-unknown]")).to_have_text([""])
    assert now(archer).frozen.notes == "Owes the ferryman."


def test_dice_roll_and_are_not_rolled_or_shown_again(visit, archer):
    page = play(visit, archer, phone=True)
    cut_off(page)
    dialog, faces = page.locator("#roll"), []
    for button, left in (("Short Bow, draw and shoot", 2), ("Roll again", 1)):
        press(page, button)
        expect(dialog).to_contain_text(f"Short Bow: Arrow ×{left}")
        faces.append(dialog.locator(".die").get_attribute("data-face"))
    assert faults(page, EVERY_RULE) == []
    press(page, "Done")
    expect(page.get_by_role("button", name="Short Bow, draw and")).to_contain_text("Arrow ×1")
    press(page, "Stamina +3")
    expect(page.locator("#chances")).to_contain_text("83% success")
    page.get_by_text("Use dice thrown at the table").click()
    page.locator("#check").get_by_label("Your die").fill("1")
    page.get_by_label("Their die").fill("4")
    page.locator("#roll-check").click()
    expect(dialog).to_contain_text("Half success")
    press(page, "Done")

    page.context.set_offline(False)
    saved(page)
    expect(dialog).to_be_hidden()
    assert goods(archer)["Arrow"] == 1
    shots = archer.changes.filter(field="inventory.1.quantity").order_by("pk")
    assert [shot.note.partition("rolled ")[2][0] for shot in shots] == faces


def test_what_waits_shows_after_a_reload_and_in_another_tab(visit, archer):
    page = play(visit, archer, worker=True)
    keeps(page, "Wren")
    cut_off(page)
    press(page, *["Take 1 lasting"] * 4, "End turn")
    page.reload()
    shows(page, lasting="4", state="Hurt")
    press(page, "Start turn")  # It follows on from what waited, so it raises no question.
    other = page.context.new_page()
    other.goto(page.url)
    press(ready(other), "Take 1 stun")
    press(page, "Take 1 lasting")
    shows(page, lasting="5", stun="1")
    press(other, "See what waits")
    other.get_by_role("button", name="Discard Take 1 lasting").last.click()
    press(other, "Keep waiting")
    shows(page, lasting="4", stun="1")
    page.context.set_offline(False)
    saved(other)
    shows(other, lasting="4", stun="1", turn_number="2")


def test_a_copy_shows_what_was_saved_just_before_the_signal_went(visit, archer, monkeypatch):
    page = play(visit, archer, worker=True)
    keeps(page, "Wren")
    described = copies._described
    (kept,) = page.evaluate(SHELF)
    monkeypatch.setattr(copies, "_described", lambda *of: described(*of) | kept)  # never renewed
    press(page, *["Take 1 lasting"] * 4)
    page.get_by_label("Notes").fill("Owes the ferryman.")
    saved(page)
    until(page, lambda: "ferryman" in page.evaluate(EVERYTHING))
    cut_off(page)
    page.reload()
    shows(page, lasting="4", state="Hurt", left="1")
    expect(page.get_by_label("Notes")).to_have_value("Owes the ferryman.")
    press(ready(page), "Take 1 lasting")
    shows(page, lasting="5")
    page.wait_for_selector("[data-explains=left]", state="attached")
    page.locator("#o-left").click()
    expect(page.locator("#explanation")).to_have_class("behind")

    page.context.set_offline(False)
    saved(page)
    assert now(archer).doc["lasting"] == 5


def test_a_press_that_landed_unanswered_is_not_counted_twice(visit, archer):
    page = play(visit, archer)

    def lose_answers(route):
        if route.request.method != "POST":
            return route.continue_()
        route.fetch()
        return route.abort()

    page.route("**/play/", lose_answers)
    press(page, "Take 1 lasting")
    expect(page.locator("#trouble")).to_contain_text("1 edit waits")
    page.reload()
    press(ready(page), "Take 1 stun")
    shows(page, stun="1", lasting="1")
    page.unroute_all(behavior="ignoreErrors")
