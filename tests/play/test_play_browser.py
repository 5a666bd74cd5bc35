import json
import time

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.storage.copier import add_entries
from rules.character import InventoryEntry
from rules.equipment import Weapon
from rules.traits import Trait
from tests.accessibility import EVERY_RULE, faults
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import open_row, saved
from tests.holders import goods

each_screen = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()
    saved(page)


def shows(page, **outputs):
    for key, text in outputs.items():
        expect(page.locator(f"#o-{key.replace('_', '-')}")).to_have_text(text)


@pytest.fixture
def fighting(visit):
    """Wren, with health 6, speed 2 and a sword."""

    def start(preset, phone=True):
        game = GameFactory(rules={"preset": preset})
        wren = CharacterFactory(
            game=game, abilities={"Stamina": 3}, inventory=[("Sword", "primary")]
        )
        page = visit(f"{wren.get_absolute_url()}play/", wren.owner, phone=phone)
        saved(page)
        return page

    return start


def test_a_round_of_basic(fighting):
    page = fighting("basic")
    press(page, "Another powerful action")
    shows(page, left="0")
    press(page, "End turn", *["Take 1 stun"] * 4)
    shows(page, stun="4", state="Well")
    expect(page.get_by_text("you will be hurt")).to_be_visible()
    press(page, "Start turn")
    shows(page, left="1", stun="3", state="Hurt", now_ground="3 m")
    press(page, "Undo")
    shows(page, stun="4", state="Well")


def test_a_round_of_blow_by_blow(fighting):
    page = fighting("blow-by-blow")
    page.get_by_text("Take or heal more at once").click()
    page.get_by_label("Amount").fill("3")
    press(page, "Take lasting", "Take 1 stun", "Another quick action")
    shows(page, left="1", limits_penalty="0")
    press(page, "End turn")
    shows(page, lasting="3", stun="0", left="1", limits_penalty="1", now_ground="3 m")


def test_a_round_of_hack_and_slash(fighting):
    page = fighting("hack-and-slash")
    press(page, "Another quick action")
    shows(page, left="1 s")
    press(page, *["Take 1 stun"] * 4)
    shows(page, state="Hurt", now_ground="3 m")
    press(page, "Pass a turn")
    shows(page, stun="3", state="Well", left="2 s", now_ground="6 m")


@each_screen
def test_an_attack_is_one_press_which_rolls_it_and_pays_for_it(fighting, phone):
    page = fighting("basic", phone)
    press(page, "Sword +4")
    dialog = page.get_by_role("dialog", name="Sword +4")
    expect(dialog.get_by_label("Chat roll")).to_have_value("/roll 1d6+4")
    expect(dialog.get_by_role("row", name="= Damage 10")).to_be_visible()
    shows(page, left="1")
    press(page, "Copy", "Done", "Undo")
    shows(page, left="2")
    page.get_by_text("Other attacks").click()
    press(page, "Sword, flanking +5")
    expect(page.get_by_label("Chat roll")).to_have_value("/roll 1d6+5")
    shows(page, left="0")


def test_a_check_shows_its_chance_before_the_roll_and_its_result_after(fighting):
    page = fighting("basic")
    # The second press falls on the dialog that the first has opened, and chooses nothing.
    page.get_by_role("button", name="Stamina +3").dblclick(position={"x": 5, "y": 5})
    dialog = page.get_by_role("dialog", name="Stamina +3")
    expect(dialog.locator("#chances")).to_contain_text("83% success")
    dialog.get_by_role("radio", name="Very hard").check()
    dialog.get_by_role("group", name="For you").get_by_label("+2").check()
    expect(dialog.locator("#chances")).to_contain_text("42% success 17% half success")
    assert faults(page, EVERY_RULE) == []
    dialog.get_by_text("Use dice thrown at the table").click()
    dialog.get_by_label("Your die").fill("7")
    dialog.get_by_label("Their die").fill("4")
    dialog.get_by_role("button", name="Roll").click()
    saved(page)
    expect(dialog.get_by_text("from 1 to 6, not 7")).to_have_count(1)
    dialog.get_by_label("Your die").fill("4")
    expect(dialog).not_to_contain_text("not 7")
    dialog.get_by_role("button", name="Roll").click()
    expect(page.get_by_role("dialog", name="Stamina, very hard")).to_contain_text("Half success")


@each_screen
def test_a_fall_hurts_until_it_is_undone(fighting, phone):
    page = fighting("basic", phone)
    page.get_by_text("A fall").click()
    page.locator("[data-act=fall]").get_by_label("Your die").fill("6")
    press(page, "Roll the fall")
    expect(page.get_by_role("dialog", name="A fall")).to_contain_text("2 stun")
    shows(page, stun="2", position_name="On the ground")
    press(page, "Done", "Undo")
    shows(page, stun="0", position_name="Standing")


@pytest.fixture
def archer(db):
    """Her pack slows her."""
    return CharacterFactory(
        inventory=[
            ("Short Bow", "primary"),
            ("Arrow", "carried", 2),
            InventoryEntry(item="Backpack", id="pack"),
            InventoryEntry(write_in="Anvil", mass=40, inside="pack"),
        ]
    )


def play(visit, character, phone=True):
    return visit(reverse("play:character", args=[character.pk]), character.owner, phone=phone)


@each_screen
def test_an_archer_shoots_until_the_arrows_are_gone_and_undo_gives_one_back(visit, archer, phone):
    page = play(visit, archer, phone)
    dialog = page.locator("#roll")
    open_row(page, "Backpack")
    press(page, "Drop Backpack", "Short Bow, draw and shoot")
    expect(dialog).to_contain_text("Short Bow: Arrow ×1")
    press(page, "Roll again")
    expect(dialog).to_contain_text("Short Bow: no Arrow")
    press(page, "Roll again")
    expect(dialog).to_contain_text("There is no Arrow left.")
    press(page, "Done", "Undo")
    expect(page.get_by_role("button", name="Short Bow, draw")).to_contain_text("Arrow ×1")
    assert goods(archer)["Arrow"] == 1


@each_screen
def test_a_pack_is_dropped_and_picked_up_on_its_row(visit, archer, phone):
    page = play(visit, archer, phone)
    laden = page.locator("#o-now-speed").inner_text()
    assert laden != "2"
    open_row(page, "Backpack")
    press(page, "Drop Backpack")
    shows(page, now_speed="2")
    press(page, "Pick up Backpack")
    shows(page, now_speed=laden)


def test_a_roll_whose_answer_is_lost_is_sent_again_and_uses_one_arrow(visit, archer):
    page = play(visit, archer)
    open_row(page, "Backpack")
    press(page, "Drop Backpack")
    lost = []

    def lose_the_first_answer(route):
        if route.request.method != "POST" or lost:
            return route.continue_()
        lost.append(route.fetch())
        return route.abort()

    page.route("**/play/", lose_the_first_answer)
    press(page, "Short Bow, draw and shoot")
    expect(page.locator("#roll")).to_contain_text("Short Bow: Arrow ×1")
    assert (len(lost), goods(archer)["Arrow"]) == (1, 1)


def test_presses_that_waited_through_an_upgrade_land_or_are_listed(visit, archer):
    page = play(visit, archer)
    waiting = [
        ("", {"act": "wound", "value": "take stun"}, "Take 1 stun"),
        ("", {"act": "pack", "value": "drop"}, "Drop the pack"),
        ("", {"act": "hit", "lasting": "3"}, "Take the harm"),
        ("2/", {"act": "wound", "value": "take lasting"}, None),
    ]
    for order, (copy, values, words) in enumerate(waiting):
        edit = {"id": f"old-{order}", "run": f"old-{order}", "base": 0, "order": order}
        key = f"mano {archer.owner.pk} /characters/{archer.pk}/play/{copy} old-{order}"
        edit["order"] += time.time() * 1000
        kept = json.dumps(edit | {"values": values, "words": words})
        page.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [key, kept])
    page.goto(page.url + "?again")
    unsaved = page.locator("#refused")
    expect(unsaved.get_by_role("listitem")).to_have_count(3)
    for words in (
        "wound take lasting Its page is gone",
        "Drop the pack That cannot be done here.",
        "Take the harm That cannot be done here.",
    ):
        expect(unsaved).to_contain_text(words)
    shows(page, stun="1", lasting="0")
    unsaved.get_by_role("button", name="Dismiss").click()
    expect(unsaved).to_be_hidden()
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("dark", [False, True])
def test_the_play_view_and_its_dialog_are_accessible(db, visit, dark):
    game = GameFactory(rules={"preset": "blow-by-blow", "sprinting": True, "mounted_combat": True})
    thug = CharacterFactory(game=game, npc=True, inventory=["Sword"], lasting=2)
    page = visit(reverse("play:character", args=[thug.pk]), thug.owner, phone=True, dark=dark)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert faults(page, EVERY_RULE) == []
    page.get_by_role("button", name="Hold +").first.click()
    expect(page.get_by_label("Chat roll")).to_be_visible()
    assert faults(page, EVERY_RULE) == []


def test_a_darts_poison_is_told_in_its_roll_and_used_from_there(visit, table):
    poison = Trait(name="Slow Poison", description="1 lasting each turn.", uses=2)
    dart = Weapon(name="Barb", kind="thrown", traits=(poison.name,))
    add_entries(table.game, [poison, dart], table.master)
    ada = CharacterFactory(game=table.game, owner=table.owner, inventory=[("Barb", "primary")])
    page = visit(reverse("play:character", args=[ada.pk]), table.owner, phone=True)
    press(page, "Barb")
    expect(page.locator("#roll")).to_contain_text("Slow Poison 1 lasting each turn. 2 uses left")
    press(page, "Use one of Slow Poison")
    expect(page.locator("#o-traits")).to_contain_text("Barb not at work thrown")
    expect(page.locator("#o-traits")).to_contain_text("1 of 2 left")
    assert faults(page, EVERY_RULE) == []
    press(page, "Restore all uses")
    expect(page.locator("#o-traits")).to_contain_text("2 of 2 left")
