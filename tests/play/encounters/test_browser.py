import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.accessibility import EVERY_RULE, faults
from tests.fixtures import saved

LAPTOP = {"width": 1366, "height": 680}
SET_THE_TABLE = """
import json
from django.conf import settings
from django.test.utils import setup_test_environment
from types import SimpleNamespace
from tests.factories import *
from tests.fixtures import client_for
from tests.play.encounters.seats import Ambush
setup_test_environment()
master, owner, fellow = users = UserFactory.create_batch(3)
game = GameFactory(master=master, players=[owner, fellow])
wren = CharacterFactory(game=game, owner=owner, inventory=[("Sword", "primary")])
CharacterFactory(game=game, owner=fellow, name="Moth", inventory=[("Sword", "primary")])
ambush = Ambush(SimpleNamespace(game=game, master=master, owner=owner, character=wren))
ambush.master.on("Moth", "move", ambush.master.key("Wren"))
ambush.start()
cookies = [client_for(each).cookies[settings.SESSION_COOKIE_NAME].value for each in users]
print(json.dumps([ambush.master.url, settings.SESSION_COOKIE_NAME, cookies]))
"""


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def attack(page, target, dice=None):
    press(page, "Sword +4")
    if target:
        page.get_by_role("radio", name=target).check()
    for label, die in zip(("Own die", "Other die"), dice or (), strict=False):
        page.locator("#order").get_by_label(label).fill(die)
    press(page, "Confirm")


def row(page, name):
    return page.locator(".entrant", has_text=name)


def test_from_preparing_to_the_award(table, visit):
    page = visit(reverse("encounters:list", args=[table.game.pk]), table.master)
    page.set_viewport_size(LAPTOP)
    page.get_by_label("A new encounter’s name").fill("The ford")
    press(page, "Prepare an encounter")
    page.get_by_label("How many").fill("11")
    press(page, "Add Mouse")
    expect(page.get_by_text("The party wins")).to_be_visible()
    press(page, "Start the fight")
    expect(page.locator("#o-turn")).to_contain_text("Round 1")
    expect(page.locator(".entrant")).to_have_count(12)
    expect(page.locator(".entrant").last).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Next").dblclick()
    expect(page.locator(".entrant").nth(1)).to_have_attribute("aria-current", "true")
    page.get_by_role("button", name="Wren", exact=True).click()
    press(page, "Sword +4")
    expect(page.get_by_role("dialog").get_by_text("It is not your turn.")).to_be_visible()
    page.get_by_role("radio", name="Mouse 7").check()
    press(page, "Allow it anyway")
    expect(page.locator("#o-latest")).to_contain_text("Mouse 7 with Sword")
    press(page, "Undo: Wren: Sword")
    expect(page.locator(".undone")).to_be_visible()
    press(page, "End the fight")
    page.get_by_role("link", name="Award CP").click()
    expect(page.get_by_role("heading", name="Award CP")).to_be_visible()


def test_a_second_remove_finds_nobody_until_a_row_is_chosen(ambush, visit):
    page = visit(ambush.master.url, ambush.table.master)
    remove = page.get_by_role("button", name="Remove", exact=True)

    def choose(name):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator("#o-actor h2")).to_contain_text(name)

    choose("Thug 1")
    remove.press("Enter")
    expect(page.locator(".entrant")).to_have_count(2)
    expect(remove).to_be_hidden()
    choose("Thug 2")
    remove.click()
    expect(page.locator(".entrant")).to_have_count(1)


def test_a_player_attacks_from_the_first_screen_in_three_presses_and_then_two(fight, visit):
    page = visit(reverse("play:character", args=[fight.wren.pk]), fight.table.owner, phone=True)
    for first in (
        page.get_by_text("Your turn", exact=True),
        page.locator("#o-tiles-attacks button").last,
    ):
        expect(first).to_be_in_viewport(ratio=1)
    attack(page, "Thug 2")
    expect(page.locator("#o-actor-left")).to_have_text("1")
    attack(page, None)
    expect(page.locator("#o-actor-left")).to_have_text("0")
    expect(page.locator("#o-log summary", has_text="Thug 2 with Sword")).to_have_count(2)
    press(page, "End my turn")
    expect(page.get_by_role("button", name="End my turn")).to_be_hidden()
    saved(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_second_tap_does_not_fall_through_confirm_onto_an_action(fight, visit):
    page = visit(fight.master.url, fight.table.owner, phone=True)
    press(page, "Sword +4")
    page.get_by_role("radio", name="Thug 2").check()
    evade = page.get_by_role("button", name="Evade", include_hidden=True).first.bounding_box()
    # Where Confirm lies depends on the screen, so it is put over Evade.
    page.locator("#confirm").evaluate(
        "(button, style) => Object.assign(button.style, style)",
        {"position": "fixed", "left": f"{evade['x']}px", "top": f"{evade['y']}px"},
    )
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    press(page, "Confirm")
    expect(page.locator("#o-actor-left")).to_have_text("1")
    page.clock.run_for(500)
    page.mouse.click(evade["x"] + 40, evade["y"] + 20)
    page.clock.resume()
    saved(page)
    assert fight.master.row("Wren").endswith("1 left")


def test_a_counterattack_is_approved_and_a_result_overruled(fight, visit):
    fight.master.set("approval", "yes")
    wren = visit(fight.master.url, fight.table.owner, phone=True)
    master = visit(fight.master.url, fight.table.master)
    press(wren, "Counterattack")
    saved(wren)
    press(wren, "End my turn")
    expect(master.locator("#o-turn")).to_contain_text("Thug 1")
    attack(master, "Wren", "16")
    master.get_by_text("Overrule", exact=True).click()
    press(master, "Make it a half success")
    expect(row(wren, "Wren")).to_contain_text("0 lasting, 2 stun")
    answer = wren.get_by_role("button", name="Wren: Counterattack Thug 1")
    expect(answer).to_be_in_viewport(ratio=1)
    assert answer.bounding_box()["y"] < wren.locator("#o-tiles-attacks").bounding_box()["y"]
    answer.click()
    wren.get_by_label("Own die").fill("6")
    wren.get_by_label("Other die").fill("1")
    press(wren, "Confirm")
    press(master, "Approve")
    expect(row(wren, "Thug 1")).to_contain_text("Out soon")
    press(master, "End the fight")
    press(master, "Loot the fallen")
    press(master, "Open the party stash")
    expect(master.locator(".inventory")).to_contain_text("Sword")


@pytest.mark.parametrize("dark", [False, True])
def test_a_refusal_keeps_what_was_typed_and_all_is_accessible(fight, visit, dark):
    page = visit(fight.master.url, fight.table.master, phone=True, dark=dark)
    attack(page, "Thug 1", ("7", "2"))
    expect(page.get_by_role("dialog").get_by_text("from 1 to 6, not 7")).to_be_visible()
    expect(page.get_by_label("Other die")).to_have_value("2")
    expect(page.get_by_label("Shot from above")).to_be_hidden()
    assert faults(page, EVERY_RULE) == []
    page.get_by_label("Own die").fill("6")
    press(page, "Confirm")
    expect(row(page, "Thug 1")).to_contain_text("Out soon")
    page.evaluate("document.querySelectorAll('details:not(.menu)').forEach((d) => (d.open = true))")
    assert faults(page, EVERY_RULE) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.django_db(transaction=True)
def test_a_fight_in_three_browsers_survives_a_killed_server(site, visit):
    path, name, cookies = json.loads(site.python(SET_THE_TABLE))
    with site.serving() as server:
        origin, pages = f"http://127.0.0.1:{server.port}", []
        for cookie in cookies:
            page = visit("/health", url=origin, phone=bool(pages))
            session = {"name": name, "value": cookie, "url": origin}
            page.context.add_cookies([session])
            page.goto(path)
            pages.append(page)
        master, wren, moth = pages
        attack(wren, "Thug 1", "61")
        expect(row(moth, "Thug 1")).to_contain_text("Out soon")
        server.process.kill()
        server.process.wait()
        attack(wren, "Thug 2", "61")
        expect(wren.locator("#trouble")).to_contain_text("1 edit waits")
        master.context.set_offline(True)
        press(master, "Next")
    with site.serving(port=server.port):
        saved(wren)
        press(wren, "End my turn")
        expect(moth.get_by_text("Your turn", exact=True)).to_be_visible()
        master.context.set_offline(False)
        expect(master.locator("#toast")).to_have_text("That turn had already ended.")
        for page in pages:
            expect(page.locator("#o-log :is(p, summary)", has_text="Wren hits")).to_have_count(2)
        expect(row(master, "Thug 2")).to_contain_text("4 of 3")
        expect(master.locator("#o-turn")).to_have_text("Round 1 Moth’s turn")
