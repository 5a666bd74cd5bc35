import pytest
from playwright.sync_api import expect

from characters.storage.record import amend
from characters.web.lists import PAGE_SIZE
from tests.accessibility import faults
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import saved, start_blank, step
from tests.games.helpers import crowd, post, post_offer, private_template, url


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def look_again(page):
    """What a page does by itself every few seconds."""
    page.evaluate("document.dispatchEvent(new Event('live:behind'))")


def test_a_game_master_and_a_player_side_by_side(visit):
    master = visit(url("list"), UserFactory(username="marta"))
    press(master, "Start a game", "link")
    master.get_by_label("Name").fill("The Salt Road")
    press(master, "Start the game")
    party = master.url
    press(master, "Invite your players", "link")
    press(master, "Make an invite link")
    press(master, "Copy the link")
    expect(master.locator("#toast")).to_have_text("Copied.")
    player = visit(master.locator("#invite").inner_text(), phone=True)
    press(master, "Party", "link")

    press(player, "Join the game")
    press(player, "Build a character", "link")
    start_blank(player)
    step(player, "Details")
    player.get_by_label("Name", exact=True).fill("Wren")
    step(player, "Equipment")
    player.get_by_text("Add equipment").click()
    player.get_by_label("Search equipment").fill("sword")
    press(player, "Wield Sword")
    step(player, "Species")
    player.get_by_label("Robber").check()
    saved(player)
    card = master.get_by_role("article", name="Wren")
    expect(card).to_contain_text("Robber needs")
    card.get_by_title("Health: how it is worked out").click()
    expect(master.get_by_role("dialog")).to_contain_text("Read the rule")

    press(master, "World", "link")
    press(master, "Weapons", "link")
    press(master, "Sword", "link")
    master.get_by_label("Mass", exact=True).fill("15")
    expect(master.locator("#impact")).to_contain_text("Encumbrance 0 → 1")
    look_again(player)
    notice = player.get_by_role("region", name="Since you last looked")
    expect(notice).to_contain_text("Sword mass 1 kg → 15 kg")
    step(player, "Details")
    player.get_by_label("Age", exact=True).fill("19")
    saved(player)
    player.reload()
    expect(notice).to_contain_text("Encumbrance 0 → 1")
    press(player, "Dismiss")
    expect(notice).to_be_hidden()

    master.goto(party)
    press(master, "Waive or adjust", "link")
    waiver = master.locator("#master li", has_text="Robber needs")
    waiver.get_by_label("Why it is allowed").fill("Raised by thieves")
    waiver.get_by_role("button", name="Waive").click()
    expect(waiver).to_be_hidden()
    look_again(player)
    expect(player.locator("#sheet")).to_contain_text("Raised by thieves")

    master.goto(party)
    expect(card).not_to_contain_text("Robber needs")
    remaining = card.get_by_title("Remaining: how it is worked out")
    expect(remaining).to_have_text("22 CP")
    press(master, "Award CP", "link")
    master.get_by_label("CP for each").fill("3")
    master.get_by_label("Reason").fill("Crossed the salt")
    press(master, "Award")
    expect(remaining).to_have_text("25 CP")
    press(player, "Journal", "link")
    expect(player.locator("main")).to_contain_text("Crossed the salt")

    player.goto(party)
    press(player, "Players", "link")
    press(player, "Leave the game", "link")
    press(player, "Leave the game")
    expect(player.get_by_role("heading", level=1)).to_have_text("The Salt Road (my copy)")
    expect(player.get_by_role("article", name="Wren")).to_be_visible()
    look_again(master)
    expect(master.get_by_role("region", name="The game master’s")).to_contain_text("Wren")


def test_showing_a_character_and_accepting_a_template_from_the_party_page(visit, table):
    CharacterFactory(game=table.game, owner=table.master, name="Grull", npc=True)
    moth, _ = private_template(table.game, table.owner)
    master = visit(url("game", table.game), table.master)
    player = visit(moth.get_absolute_url(), table.owner)
    press(player, "Offer it to the game master")
    press(player, "The Salt Road", "link")
    press(master, "Show to players")
    expect(master.get_by_role("button", name="Hide from players")).to_be_focused()
    look_again(player)
    expect(player.get_by_role("article", name="Grull")).to_be_visible()
    master.locator(".offers").get_by_role("link", name="Look it over").click()
    press(master, "Accept")
    expect(master.locator("main")).to_contain_text("now in the game, and with it Dust Cloud")


def test_a_crowd_is_paged_and_searched_as_one_types(visit, table):
    crowd(table.game, table.master, PAGE_SIZE)
    page = visit(url("game", table.game), table.master)
    press(page, "Next", "link")
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_label("Search characters").fill("guard 0")
    expect(page.get_by_role("article")).to_have_count(12)  # 00 to 09, 10 and 20


@pytest.mark.parametrize("look", [{}, {"phone": True, "dark": True}], ids=["desk", "phone"])
def test_every_page_is_accessible_and_fits(visit, table, look):
    game, long = table.game, "W" * 100
    CharacterFactory(game=game, owner=table.fellow, name=long, occupations=("Knight",))
    CharacterFactory(game=game, owner=table.master, npc=True)
    amend(CharacterFactory(game=game, owner=table.owner, name=long), None, {"trashed": True})
    moth, _ = private_template(game, table.owner)
    post_offer(table.owner, "offer", moth), post(table.master, "invite", game)

    amend(game, table.master, {"name": long})
    page = visit(moth.get_absolute_url(), table.master, **look)
    assert faults(visit(url("join", game.invite), **look)) == []
    paths = [url(name) for name in ("list", "new", "trash")] + [url("remove", game, table.owner)]
    for path in [*paths, *(url(name, game) for name in ("game", "players", "award"))]:
        assert faults(page) == []
        page.goto(path)
    assert faults(page) == []
