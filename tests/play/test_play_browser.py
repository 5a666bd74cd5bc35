import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.accessibility import EVERY_RULE, faults
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import saved


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.click()
    saved(page)


def shows(page, **outputs):
    for key, text in outputs.items():
        expect(page.locator(f"#o-{key.replace('_', '-')}")).to_have_text(text)


@pytest.fixture
def fighting(visit):
    """Wren, with health 6, speed 2 and a sword, on a phone."""

    def start(preset):
        game = GameFactory(rules={"preset": preset})
        wren = CharacterFactory(
            game=game, abilities={"Stamina": 3}, inventory=[("Sword", "primary")]
        )
        page = visit(wren.get_absolute_url(), wren.owner, phone=True)
        page.get_by_role("link", name="Play", exact=True).click()
        saved(page)
        return page

    return start


def test_a_round_of_basic(fighting):
    page = fighting("basic")
    press(page, "Powerful action", "End turn", *["Take 1 stun"] * 4)
    shows(page, left="0", stun="4", state="Well")
    expect(page.get_by_text("you will be hurt")).to_be_visible()
    press(page, "Start turn")
    shows(page, left="1", stun="3", state="Hurt", now_ground="3 m")
    press(page, "Undo")
    shows(page, stun="4", state="Well")


def test_a_round_of_blow_by_blow(fighting):
    page = fighting("blow-by-blow")
    page.get_by_text("Take or heal more at once").click()
    page.get_by_label("Amount").fill("3")
    press(page, "Take lasting", "Take 1 stun", "Quick action")
    shows(page, left="1", limits_penalty="0")
    press(page, "End turn")
    shows(page, lasting="3", stun="0", left="1", limits_penalty="1", now_ground="3 m")


def test_a_round_of_hack_and_slash(fighting):
    page = fighting("hack-and-slash")
    press(page, "Combo action")
    shows(page, left="1 s")
    press(page, *["Take 1 stun"] * 4)
    shows(page, state="Hurt", now_ground="3 m")
    press(page, "Pass a turn")
    shows(page, stun="3", state="Well", left="2 s", now_ground="6 m")


def test_a_lone_player_rolls_an_attack_and_takes_a_fall(fighting):
    page = fighting("basic")
    press(page, "Aimed or flanking", "Sword +5")
    dialog = page.get_by_role("dialog", name="Sword")
    expect(dialog.get_by_label("Chat roll")).to_have_value("/roll 1d6+5")
    press(page, "Copy", "Done")
    expect(page.get_by_role("button", name="Sword +4")).to_be_visible()
    page.get_by_text("A fall").click()
    page.get_by_label("Your die").fill("6")
    press(page, "Roll the fall", "Take the harm")
    shows(page, stun="2")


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
